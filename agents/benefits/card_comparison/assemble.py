"""Puts the rows together, with each card's sources and what the reader must be warned of."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from urllib.parse import urlsplit

from agents.benefits.card_comparison.column import CardColumn
from agents.benefits.card_comparison.cost_rows import cost_section
from agents.benefits.card_comparison.earn_rows import earn_sections
from agents.benefits.card_comparison.perk_rows import perk_sections
from agents.benefits.card_comparison.table import CardComparison, ComparedCard
from agents.benefits.comparison import MOST_CARDS
from agents.benefits.notices import ONLY_WHAT_WAS_CONFIRMED
from agents.catalogue.cards.card import Card
from agents.catalogue.catalogue import Catalogue
from services.errors import InvalidRequestError
from services.language import Language, Text, _
from services.safety.compliance import IDENTIFIERS, ComplianceRejectedError, approve


def compare_cards(
    cards: Sequence[Card],
    catalogue: Catalogue,
    language: Language,
    as_of: date,
    disclaimers: Iterable[Text],
    city: str | None = None,
) -> CardComparison:
    """The catalogue holds the cards' own records, and those of their banks and of Visa."""
    if len(set(cards)) != len(cards) or not 2 <= len(cards) <= MOST_CARDS:
        raise InvalidRequestError(_("Choose two or three different cards."))
    columns = [CardColumn(card, catalogue, city, as_of, language) for card in cards]
    sections = [cost_section(columns), *earn_sections(columns), *perk_sections(columns)]
    draft = CardComparison(
        cards=[_with_sources(column) for column in columns],
        warnings=[warning.render(language) for warning in _warnings(cards)],
        sections=[section for section in sections if section.rows],
        notices=[notice.render(language) for notice in _notices(columns)],
        disclaimers=[disclaimer.render(language) for disclaimer in disclaimers],
    )
    if comparison := approve(draft, verbatim=IDENTIFIERS | {"name"}):
        return comparison
    raise ComplianceRejectedError


def _with_sources(column: CardColumn) -> ComparedCard:
    """Visa's own pages are cited where they are used, and are no source for the card."""
    cited = [column.source_of(record) for record in column.cited.values() if record.issuer]
    # Each entry links to its own page, so pages of one site and date are listed once.
    sources = {
        (urlsplit(each.source_url or "").hostname, each.note): each for each in cited if each
    }
    card = column.card
    return ComparedCard(
        id=card.id,
        name=card.name,
        from_document=card.from_document,
        flags=column.flags,
        sources=list(sources.values()),
    )


def _warnings(cards: Sequence[Card]) -> Iterator[Text]:
    if len({card.market for card in cards}) > 1:
        yield _(
            "These cards are issued in different countries. Rupees and dollars are not alike, "
            "and nothing here is converted, so compare only the percentages."
        )
    for card in cards:
        if card.status == "closed":
            yield _("{card} is no longer offered to new customers.", card=card.name)


def _notices(columns: Sequence[CardColumn]) -> Iterator[Text]:
    yield _(
        "This shows only what our sources state. A card may have perks, caps or exclusions "
        "that are missing here. Check with the bank before you apply."
    )
    if any(column.card.from_document for column in columns):
        yield ONLY_WHAT_WAS_CONFIRMED
    if not all(r.is_translated(c.language) for c in columns for r in c.cited.values()):
        yield _("Some text has no stored translation, so it is shown in English.")
