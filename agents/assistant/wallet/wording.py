"""The wallet's answers as paragraphs of a chat reply, which must stand without the page."""

from collections.abc import Iterable, Iterator, Set
from decimal import Decimal
from urllib.parse import urlsplit

from agents.assistant.wallet.on_offer import Shortlist
from agents.catalogue.cards.card import Card
from agents.catalogue.cards.files import all_cards
from agents.catalogue.cards.wording import merchant_name
from agents.catalogue.cards.wording.grammar import Listed, Words, render, sentences
from agents.catalogue.cards.wording.terms import tell_fees
from agents.wallet.answer import Sourced
from agents.wallet.purchase.answer import PurchaseAnswer, RankedCard
from agents.wallet.year.answer import YearAnswer
from services import bounds
from services.amounts.money import format_money
from services.language import Language, Text, _
from services.safety.compliance import AWARENESS_ONLY, TERMS_APPLY

Paragraph = Iterable[Words]


def joined(paragraphs: Iterable[Paragraph], language: Language) -> str:
    texts = (" ".join(render(part, language) for part in each) for each in paragraphs)
    return "\n\n".join(filter(None, texts))


def purchase(answer: PurchaseAnswer, doubted: Set[str], language: Language) -> Iterator[Paragraph]:
    """`doubted` has the cards that the person may not hold."""
    yield [answer.understood, *answer.warnings]
    best = [card for card in answer.ranked if card.best and len(answer.ranked) > 1]
    if held := [card.name for card in best if card.card_id not in doubted]:
        yield [_("Pay with {cards}.", cards=Listed(held, "or"))]
    elif best:
        yield [_("Which is best depends on which of these cards you have.")]
    for card in answer.ranked:
        yield [_gives(card, language), card.why, *card.conditions[:1], _source(card)]
    yield answer.assumptions


def offers(answer: PurchaseAnswer, offered: Shortlist, language: Language) -> Iterator[Paragraph]:
    yield [answer.understood, *answer.warnings]
    yield [_("Of the real cards that I know to be on offer, these give most before their fees.")]
    for card in answer.ranked:
        fee = _fee(all_cards()[card.card_id], language)
        terms = card.conditions[:1]
        if names := [merchant_name(each) for each in offered.left_out.get(card.card_id, ())]:
            left_out = _("this rate does not apply to {names}", names=Listed(names, "or"))
            terms = [sentences([left_out], language)]
        yield [_gives(card, language), card.why, *terms, fee, _source(card)]
    yield [
        *answer.assumptions,
        _("This is not advice to apply. Interest on an unpaid balance outweighs any reward."),
    ]


def year(answer: YearAnswer, *, together: bool) -> Iterator[Paragraph]:
    for card in answer.cards:
        yield [f"{card.name}:", card.verdict, *map(_source, card.sums[:1])]
    if together and sum(card.currency == answer.currency for card in answer.cards) > 1:
        yield [_("With all of them together:"), answer.together.summary]
    if any(card.could_change for card in answer.cards):
        yield [_("To count the perks that you use, or your choice of points, open “My wallet”.")]


def spend_assumed(answer: YearAnswer, *, shared_out: bool) -> Text:
    lines = answer.monthly_spend
    total = format_money(sum((line.monthly for line in lines), Decimal(0)), answer.currency)
    if answer.typical:
        return _(
            "This assumes a typical spend of {total} a month. "
            "Tell me yours, such as “8,000 a month online and 3,000 on fuel”.",
            total=total,
        )
    if shared_out:
        return _("This takes your {total} a month, shared out as a typical spend is.", total=total)
    each = [f"{line.label} {format_money(line.monthly, answer.currency)}" for line in lines]
    return _("This counts only the monthly spend that you gave: {spend}.", spend="; ".join(each))


def disclaimers(language: Language) -> list[str]:
    """The wallet's own promise to store nothing does not hold in a chat."""
    kept = _(
        "This conversation, with the card names and amounts in it, is kept on the server until "
        "you erase it or leave it for {hours} hours. It cannot see the cards in “My wallet”.",
        hours=bounds.CONVERSATION_HOURS,
    )
    return [each.render(language) for each in (TERMS_APPLY, AWARENESS_ONLY, kept)]


def _gives(card: RankedCard, language: Language) -> str:
    return sentences([f"{card.name}: {card.headline}"], language)


def _fee(card: Card, language: Language) -> str:
    if card.fees is None:
        return sentences([_("our source does not give the annual fee")], language)
    told = tell_fees(card, card.fees)
    return sentences([told.title, *told.details], language)


def _source(fact: Sourced) -> Text:
    if fact.source_url is None:
        return Text("{note}", {"note": fact.source_note})
    return _("Source: {site}.", site=urlsplit(fact.source_url).netloc.removeprefix("www."))
