"""The parts of a request that nothing has used, such as "for NRIs" or "no lock-in"."""

from collections.abc import Collection, Iterator, Mapping
from itertools import groupby, pairwise
from typing import get_args

from agents.advisor.parsing.marks import NUMBER, STOP, WORD, Mark, marks_in, pieces_of
from agents.advisor.parsing.request import INTENT_CUES, Wish
from agents.advisor.parsing.terms_wanted import count_of
from agents.advisor.product import Category, Market, ProductType
from agents.advisor.profile import OLDEST, Employment
from agents.banking_guides.guides import Circumstance
from services.text.words import spaced_words

Kinds = Mapping[str, Collection[str]]
"""Kinds of mark, by the section of the word lists that they belong to."""

ALWAYS_USED: Kinds = {
    "request": {
        *(*INTENT_CUES, *ProductType, *get_args(Category), *get_args(Wish), *get_args(Market)),
        *("loan", "islamic", "conventional", "no_fee", "no_interest", STOP),
        *("holds", "anything", "able", "what_to_do"),
    },
    "profile": {"no_income", "no_deposit", "refusal", "why", "correction"},
    "circumstances": set(get_args(Circumstance)) - {"girl_child"},
    # A faith is never repeated, whether or not it changed anything.
    "shariah": {"muslim", "faith", "faith_or_name"},
}
USED_WITH_A_FIGURE: Kinds = {
    "request": {NUMBER, "scale", *map(str, range(1, 21))},
    "profile": {
        "age",
        "old",
        "years",
        "monthly",
        "yearly",
        "income",
        "package",
        "deposit",
        "score",
        "have",
    },
    "leftovers": {"unit"},
}
USED_WITH_SAFETY: Kinds = {"request": {"safe", "no_risk"}}
USED_WITH_TAX: Kinds = {"request": {"saves_tax"}}
USED_WITH_WORK: Kinds = {"profile": {*get_args(Employment), "job", "trade"}}
USED_WITH_A_PERSON: Kinds = {"people": {"other", "girl", "boy", "they", "months_old"}}
USED_WITH_A_PREFERENCE: Kinds = {
    "shariah": {"shariah", "conventional", "filler", "on", "on_after", "off"}
}

_QUALIFYING: Kinds = {"request": {"except", "except_after"}, "leftovers": {"binding"}}
_BINDING: Kinds = {**_QUALIFYING, "request": {*_QUALIFYING["request"], "not", "not_after"}}
_QUALIFIER_WORDS = 6
_IDLE: Kinds = {"leftovers": {"idle", "filler", "me", "i_am", "am", "past"}}
_TIME_UNITS = ("years", "for_years", "for_months", "days")
_LONGEST = 60
_MOST = 3


def leftovers(
    text: str, used: list[Kinds], name_words: Collection[str], ages: Collection[int | None] = ()
) -> list[str]:
    """Each stretch as it was typed, with a "not" or a "for" that belongs to it."""
    taken = [mark for kinds in (ALWAYS_USED, *used) for mark in _marks(text, kinds)]
    binding, idle = list(_marks(text, _BINDING)), list(_marks(text, _IDLE))
    pieces = pieces_of(text)
    rates = {a for a, b in pairwise(pieces) if text[b.start : b.end] == "%"}
    unmet = [*_marks(text, {"leftovers": {"unmet"}}), *_durations(text, ages)]

    def role(piece: Mark) -> str:
        if _within(piece, unmet):
            return "loose"
        if piece not in rates and _within(piece, taken):
            return "used"
        if _within(piece, binding):
            return "binding"
        if _within(piece, idle):
            return "idle"
        is_name = piece.kind == WORD and spaced_words(text[piece.start : piece.end]) in name_words
        return "used" if is_name else "loose"

    roles = {piece: role(piece) for piece in pieces}
    found = []
    for _is_used, group in groupby(pieces, key=lambda piece: roles[piece] == "used"):
        stretch = [piece for piece in group if roles[piece] != "idle"]
        if any(roles[piece] == "loose" for piece in stretch):
            found.append(_shortened(text[stretch[0].start : stretch[-1].end]))
    return list(dict.fromkeys(found))[:_MOST]


def is_a_qualifier(text: str) -> bool:
    """Whether a short message only adds a condition, as "except the monthly one" does."""
    pieces = [piece for piece in pieces_of(text) if piece.kind != STOP]
    cues = list(_marks(text, _QUALIFYING))
    return 1 < len(pieces) <= _QUALIFIER_WORDS and any(_within(pieces[at], cues) for at in (0, -1))


def _durations(text: str, ages: Collection[int | None]) -> Iterator[Mark]:
    """A length of time that is still in the text was not taken for the term."""
    marks = marks_in(text, "request")
    for at, (count, unit) in enumerate(pairwise(marks)):
        length = count_of(text, count)
        if length and length <= OLDEST and unit.kind in _TIME_UNITS and length not in ages:
            is_range = at > 1 and marks[at - 1].kind == "to" and marks[at - 2].kind == NUMBER
            yield Mark(WORD, marks[at - 2].start if is_range else count.start, unit.end)


def _marks(text: str, kinds: Kinds) -> Iterator[Mark]:
    for section, wanted in kinds.items():
        yield from (mark for mark in marks_in(text, section) if mark.kind in wanted)


def _within(piece: Mark, marks: list[Mark]) -> bool:
    return any(mark.start <= piece.start < mark.end for mark in marks)


def _shortened(stretch: str) -> str:
    stretch = " ".join(stretch.split())
    return stretch if len(stretch) <= _LONGEST else f"{stretch[:_LONGEST].rsplit(' ', 1)[0]}…"
