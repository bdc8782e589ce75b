"""Where a sum's facts come from."""

from datetime import date

from agents.catalogue.cards.card import Card
from agents.catalogue.cards.facts import Fact, Source
from agents.catalogue.cards.wording import bare_record, source_record
from agents.catalogue.sources import source_flags, source_note
from agents.wallet.answer import Sourced
from services.language import Language


def sourced(card: Card, fact: Fact | None, as_of: date, language: Language) -> Sourced:
    """With no fact, the card's first source."""
    record = source_record(card, fact)
    warnings = (reason.render(language) for _kind, _label, reason in source_flags(record, as_of))
    return Sourced(
        source_url=card.source_of(fact or Fact()).url,
        source_date=record.source_date,
        source_note=" ".join([source_note(record, language), *warnings]),
    )


def cited(source: Source, language: Language) -> Sourced:
    """For a fact that is no card's, such as a tax."""
    note = source_note(bare_record(source), language)
    return Sourced(source_url=source.url, source_date=source.date, source_note=note)
