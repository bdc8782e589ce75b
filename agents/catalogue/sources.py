"""Says where a record comes from, and warns when its source is old, weak or disputed."""

from collections.abc import Iterator
from datetime import date
from functools import lru_cache
from typing import Literal

import regex
from babel.dates import format_date

from agents.catalogue.cards.card import Card
from agents.catalogue.cards.facts import Dispute, Fact, PointValue
from agents.catalogue.cards.record import CardRecord
from agents.catalogue.cards.wording import source_record
from agents.catalogue.phrases import Wordings
from agents.catalogue.record import Record, first_day
from services.language import Language, Text, _

SourceFlag = tuple[Literal["old", "weak", "disputed"], Text, Text]
"""Its kind, a short label, and the reason as a sentence."""

_VIA = regex.compile(r"\bvia ([^;]+)")
_DATE_PATTERNS = ("y", "MMMM y", "d MMMM y")


def source_note(record: Record, language: Language) -> str:
    """What kind of source it is, and its date."""
    return " ".join(part.render(language) for part in _note(record))


def document_note(card: Card, language: Language) -> str:
    """Which document a person's card was made from, and its date."""
    key = next(key for key, source in card.sources.items() if source is card.document)
    return source_note(source_record(card, Fact(source=key)), language)


def source_day(record: Record) -> date | None:
    return first_day(record.source_date)


def source_flags(record: Record, as_of: date) -> list[SourceFlag]:
    flags: list[SourceFlag] = []
    day = source_day(record)
    # Compared in parts, since 29 February has no date a year on.
    if day and (day.year + 1, day.month, day.day) < (as_of.year, as_of.month, as_of.day):
        reason = _(
            "The source is over a year old ({date}), so the terms may have changed.",
            date=date_in_words(record.source_date),
        )
        flags.append(("old", _("Old source"), reason))
    if not isinstance(record, CardRecord):
        return flags
    if record.card.grade == "C" and record.source_kind != "document":
        reason = _("Our sources for this card are old, undated or partial. Check with your bank.")
        flags.append(("weak", _("Weak source"), reason))
    flags += [
        ("disputed", _("Sources disagree"), _disagreement(record.card, dispute))
        for fact in _facts_told(record)
        for dispute in fact.disputes
    ]
    return flags


def _note(record: Record) -> Iterator[Text]:
    if record.sample:
        yield _("A fictional offer, written for the demo.")
        return
    if isinstance(record, CardRecord) and record.source_kind == "document":
        yield from _document_note(record)
        return
    if not record.source_url:
        yield _("The catalogue gives no source for this.")
        return
    match record.source_kind:
        case "official":
            yield _("From the bank's or Visa's own page.")
        case "copy":
            yield _("From a copy of the bank's document, kept by someone else.")
        case "relayed" if via := _relayed_by(record):
            yield _("Second-hand: relayed by {via}, and not checked against this page.", via=via)
        case "relayed":
            yield _("Second-hand: another list cites this page, which we have not seen.")
        case "secondary":
            yield _("From a news site, blog or copy, not from the bank.")
    dated = date_in_words(record.source_date)
    yield _("Source dated {date}.", date=dated) if dated else _("The source has no date.")


def _document_note(record: CardRecord) -> Iterator[Text]:
    if record.page:
        yield _(
            "From your document, {file}, page {page}.",
            file=record.source_ref,
            page=str(record.page),
        )
    else:
        yield _("From your document, {file}.", file=record.source_ref)
    dated = date_in_words(record.source_date)
    yield _("It is dated {date}.", date=dated) if dated else _("Its date is not known.")
    if record.edited:
        yield _("You changed this, so the document may say otherwise.")


def _relayed_by(record: Record) -> str | None:
    credit = _VIA.search(record.source_ref or "")
    return credit[1] if credit else None


def _facts_told(record: CardRecord) -> tuple[Fact, ...]:
    """One record tells all of a card's point values."""
    if isinstance(record.fact, PointValue):
        return record.card.point_values
    return (record.fact,) if record.fact else ()


def _disagreement(card: Card, dispute: Dispute) -> Text:
    if dated := date_in_words(card.sources[dispute.source].date):
        return _("Another source ({date}) says: {says}.", date=dated, says=dispute.says)
    return _("Another source, with no date, says: {says}.", says=dispute.says)


@lru_cache(maxsize=512)
def date_in_words(written: str | None) -> Wordings | None:
    """As precise as the source is: "2024", "April 2024" or "1 April 2024"."""
    day = first_day(written)
    if written is None or day is None:
        return None
    pattern = _DATE_PATTERNS[written.count("-")]
    return Wordings({each: format_date(day, pattern, locale=each.locale) for each in Language})
