"""Writes the ranking for one purchase in the language that was asked for."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date

from agents.catalogue.cards.card import Card
from agents.catalogue.cards.facts import Cap, Fact
from agents.catalogue.cards.wording.grammar import Listed, Words, heading, render, sentences
from agents.catalogue.earning import Purchase
from agents.wallet.contents import Reply
from agents.wallet.purchase.answer import Option, PurchaseAnswer, Question, RankedCard
from agents.wallet.purchase.conditions import could_get_more, terms
from agents.wallet.purchase.explanation import described, headline, why
from agents.wallet.purchase.questions import Doubt
from agents.wallet.purchase.quote import Quote
from agents.wallet.purchase.reading import Bought
from agents.wallet.sourcing import sourced
from services.amounts.money import format_money
from services.language import Language, Text, _


@dataclass(frozen=True)
class Ranking:
    purchase: Purchase
    """With the replies applied."""
    quotes: Sequence[Quote]
    doubts: Sequence[Doubt]
    """Those whose reply changes some card's reward."""
    replies: Mapping[str, Reply]
    other_currency: Sequence[Card]


def present(bought: Bought, ranking: Ranking, as_of: date, language: Language) -> PurchaseAnswer:
    best = best_of(ranking.quotes) if bought.recognised else []
    cautions = [*bought.warnings, *_not_compared(ranking, bought.currency)]
    warnings = [each.render(language) for each in cautions]
    assumptions = [each.render(language) for each in _assumptions(ranking.quotes, bought)]
    return PurchaseAnswer(
        understood=_understood(bought, ranking.purchase).render(language),
        amount=bought.amount,
        currency=bought.currency,
        warnings=warnings,
        ranked=[
            *(_row(quote, quote in best, as_of, language) for quote in ranking.quotes),
            *(_other_currency_row(card, as_of, language) for card in ranking.other_currency),
        ],
        questions=[_question(doubt, ranking.replies, language) for doubt in ranking.doubts],
        assumptions=assumptions,
        notices=[*warnings, *assumptions],
    )


def best_of(quotes: Sequence[Quote]) -> list[Quote]:
    """Of quotes in order. None is best where none gains and all are alike."""
    nets = [quote.net for quote in quotes if quote.net is not None]
    if not nets or (nets[0] <= 0 and nets[0] == nets[-1]):
        return []
    return [quote for quote in quotes if quote.net == nets[0]]


def _understood(bought: Bought, purchase: Purchase) -> Text:
    if bought.amount is None:
        return _("We read this as {purchase}, with no amount.", purchase=described(purchase))
    amount = format_money(bought.amount, bought.currency)
    return _("We read this as {amount} on {purchase}.", amount=amount, purchase=described(purchase))


def _row(quote: Quote, best: bool, as_of: date, language: Language) -> RankedCard:
    amount, net = quote.amount, quote.net
    return RankedCard(
        card_id=quote.card.id,
        name=quote.card.name,
        currency=quote.card.currency,
        # With no amount the figures are rates, and only nothing is still a sum of money.
        reward=quote.reward if amount or quote.reward == 0 else None,
        net=net if amount or net == 0 else None,
        net_percent=net * 100 / amount if net and amount else net,
        headline=heading(headline(quote), language),
        why=sentences(why(quote), language),
        conditions=_each_a_sentence([*could_get_more(quote, as_of), *terms(quote)], language),
        best=best,
        **dict(sourced(quote.card, _deciding_fact(quote), as_of, language)),
    )


def _deciding_fact(quote: Quote) -> Fact | None:
    excluded = quote.card.exclusions if quote.reward == 0 else None
    return quote.rule or quote.missed or quote.waiver or excluded


def _each_a_sentence(parts: Iterable[Words], language: Language) -> list[str]:
    return list(dict.fromkeys(sentences([part], language) for part in parts))


def _other_currency_row(card: Card, as_of: date, language: Language) -> RankedCard:
    reason = _(
        "This card is billed in {currency}. To see what it gives, write the price in {currency}.",
        currency=card.currency,
    )
    return RankedCard(
        card_id=card.id,
        name=card.name,
        currency=card.currency,
        reward=None,
        net=None,
        net_percent=None,
        headline=_("Not compared").render(language),
        why=reason.render(language),
        conditions=[],
        best=False,
        **dict(sourced(card, None, as_of, language)),
    )


def _question(doubt: Doubt, replies: Mapping[str, Reply], language: Language) -> Question:
    reply = replies.get(doubt.id)
    return Question(
        id=doubt.id,
        text=doubt.text.render(language),
        options=[
            Option(reply=r, label=render(text, language)) for r, text in doubt.options.items()
        ],
        reply=reply if reply in doubt.options else None,
    )


def _not_compared(ranking: Ranking, currency: str) -> Iterator[Text]:
    unknown = [quote.card.name for quote in ranking.quotes if quote.net is None]
    if unknown and len(ranking.quotes) > 1:
        yield _("We know too little to compare {cards} on this purchase.", cards=Listed(unknown))
    if ranking.other_currency:
        yield _(
            "Only the cards that are billed in {currency} are compared. "
            "We never add one currency to another.",
            currency=currency,
        )


def _assumptions(quotes: Sequence[Quote], bought: Bought) -> Iterator[Text]:
    rules = [quote.rule for quote in quotes if quote.rule]
    if bought.amount is None:
        yield _("With no amount the cards are in order of their rates. A cap may change the order.")
    elif any(isinstance(rule.cap, Cap) or rule.steps for rule in rules):
        yield _(
            "The sums take this as the first purchase of its period, with none of a cap used. "
            "Your bank decides how a merchant is classed."
        )
    if any(quote.markup and quote.card.market == "IN" for quote in quotes):
        yield _("The markup is shown before tax, which adds to the cost.")
    if bought.purchase.emi or bought.purchase.category in ("emi", "cash_advances"):
        yield _("Interest and fees on instalments or cash are not counted.")
