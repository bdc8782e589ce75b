"""One card's side of a comparison: the records that it holds, and how each is cited."""

from collections.abc import Iterable
from datetime import date

import numpy as np

from agents.benefits.answer import Flag
from agents.benefits.card_comparison.table import Cell, CitedSource, Statement
from agents.catalogue.cards.card import Card
from agents.catalogue.cards.facts import Fact
from agents.catalogue.cards.record import CardRecord
from agents.catalogue.cards.wording.grammar import Words, heading
from agents.catalogue.catalogue import Catalogue
from agents.catalogue.earning import in_force
from agents.catalogue.eligibility import Eligibility, Holder
from agents.catalogue.record import Record
from agents.catalogue.sources import source_flags, source_note
from services.language import Language, _, show


class CardColumn:
    def __init__(
        self, card: Card, catalogue: Catalogue, city: str | None, as_of: date, language: Language
    ) -> None:
        self.card, self.as_of, self.language = card, as_of, language
        holder = Holder(card.tier, card.market, None, None, None, city, as_of)
        side = Eligibility(catalogue, holder.of_card(card).as_spelt_in(catalogue))
        mask = (side.eligible | side.may_apply | side.good_to_know) & ~side.awaits_tier
        held = [catalogue.records[at] for at in np.flatnonzero(mask)]
        own = [record for record in held if isinstance(record, CardRecord)]

        self._by_fact: dict[Fact, Record] = {each.fact: each for each in own if each.fact}
        for benefit in card.benefits():
            if benefit.told_by in catalogue.position and in_force(benefit, as_of):
                self._by_fact[benefit] = catalogue.records[catalogue.position[benefit.told_by]]
        told = {record.id for record in self._by_fact.values()}
        self.other_records = [record for record in held if record.id not in told]
        """What no fact of the card's file tells: its notes, and its bank's and Visa's records."""

        each_ones = [self._flags(record) for record in own]
        self.flags = [
            flag
            for flag in next(iter(each_ones), [])
            if flag.kind != "disputed" and all(flag in flags for flags in each_ones)
        ]
        self.cited: dict[str, Record] = {}

    def record_of(self, fact: Fact) -> Record | None:
        """None for a fact that has lapsed, or has yet to begin."""
        return self._by_fact.get(fact)

    def say(
        self, text: Words, record: Record | None, notes: Iterable[Words | None] = ()
    ) -> Statement:
        """A few words, over the whole of the record that they are taken from."""
        statement = Statement(
            id=record.id if record else None,
            text=heading(text, self.language),
            notes=[heading(note, self.language) for note in notes if note],
        )
        if record is None:
            return statement
        self.cited[record.id] = record
        wording = record.wording(self.language)
        whole = statement.text == wording.title
        terms = [
            record.detail(self.language) if whole else wording.description,
            *(heading(condition, self.language) for condition in wording.conditions),
            wording.caveat,
        ]
        if end := record.ends_on(self.as_of):
            statement.notes.append(show(_("Until {day}", day=end), self.language))
        statement.terms = [term for term in terms if term and term not in statement.notes]
        statement.flags = [flag for flag in self._flags(record) if flag not in self.flags]
        statement.source = self.source_of(record)
        return statement

    def gap(self, why: Words | None = None) -> Cell:
        return Cell(standing="unknown", gap=show(why or _("Not known"), self.language))

    def source_of(self, record: Record) -> CitedSource | None:
        if not record.source_url and record.source_kind != "document":
            return None
        return CitedSource(source_url=record.source_url, note=source_note(record, self.language))

    def _flags(self, record: Record) -> list[Flag]:
        return [
            Flag(kind=kind, label=show(label, self.language), reason=show(reason, self.language))
            for kind, label, reason in source_flags(record, self.as_of)
        ]
