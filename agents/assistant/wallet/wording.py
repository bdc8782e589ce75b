"""The wallet's answers as paragraphs of a chat reply, which must stand without the page."""

from collections.abc import Iterable, Iterator
from urllib.parse import urlsplit

from agents.catalogue.cards.card import Card
from agents.catalogue.cards.files import all_cards
from agents.catalogue.cards.wording.grammar import Listed, Words, render, sentences
from agents.catalogue.cards.wording.terms import tell_fees
from agents.wallet.answer import Sourced
from agents.wallet.purchase.answer import PurchaseAnswer, RankedCard
from agents.wallet.year.answer import YearAnswer
from services.language import Language, Text, _
from services.money import format_money

Paragraph = Iterable[Words]


def joined(paragraphs: Iterable[Paragraph], language: Language) -> str:
    texts = (" ".join(render(part, language) for part in each) for each in paragraphs)
    return "\n\n".join(filter(None, texts))


def purchase_paragraphs(answer: PurchaseAnswer, language: Language) -> Iterator[Paragraph]:
    yield [answer.understood, *answer.warnings]
    best = [card for card in answer.ranked if card.best]
    if len(best) > 1:
        yield [_("{cards} give the same.", cards=Listed([card.name for card in best]))]
    explained = best[:2] or answer.ranked[:1]
    for card in explained:
        is_the_one = len(best) == 1 and len(answer.ranked) > 1
        opening = _("Pay with {card}: {gives}.", card=card.name, gives=card.headline)
        yield [opening if is_the_one else _gives(card, language), card.why, _source(card)]
    yield ["\n".join(_gives(card, language) for card in answer.ranked if card not in explained)]


def offer_paragraphs(answer: PurchaseAnswer, language: Language) -> Iterator[Paragraph]:
    yield [answer.understood, *answer.warnings]
    yield [
        _("Of the real cards on offer that I know, these give most. This is not advice to apply.")
    ]
    for card in answer.ranked:
        fee = _fee(all_cards()[card.card_id], language)
        yield [_gives(card, language), card.why, fee, _source(card)]
    yield [_("Interest on an unpaid balance costs more than any reward gives.")]


def year_paragraphs(
    answer: YearAnswer, language: Language, *, together: bool
) -> Iterator[Paragraph]:
    for card in answer.cards:
        yield [f"{card.name}:", card.verdict, *map(_source, card.sums[:1])]
    if together and len(answer.cards) > 1:
        yield [answer.together.summary]


def spend_assumed(answer: YearAnswer, *, shared_out: bool) -> Text:
    lines = answer.monthly_spend
    total = format_money(sum(line.monthly for line in lines), answer.currency)
    if answer.typical:
        return _(
            "This assumes a typical spend of {total} a month, all on one card. "
            "Tell me yours, such as “8,000 a month online and 3,000 on fuel”.",
            total=total,
        )
    if shared_out:
        return _("This takes your {total} a month, shared out as a typical spend is.", total=total)
    each = [f"{line.label} {format_money(line.monthly, answer.currency)}" for line in lines]
    return _("This counts only the monthly spend that you gave: {spend}.", spend="; ".join(each))


def _gives(card: RankedCard, language: Language) -> str:
    return sentences([f"{card.name}: {card.headline}"], language)


def _fee(card: Card, language: Language) -> str:
    if card.fees is None:
        return sentences([_("our source does not give the annual fee")], language)
    told = tell_fees(card, card.fees)
    return sentences([told.title, *told.details], language)


def _source(fact: Sourced) -> Text:
    site = urlsplit(fact.source_url).netloc.removeprefix("www.")
    return Text(
        "{site} {note}", {"site": _("Source: {site}.", site=site), "note": fact.source_note}
    )
