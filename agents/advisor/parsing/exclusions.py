"""The products that a message rules out, as in "except FD and RD" or "FD के अलावा"."""

from collections.abc import Iterator, Sequence
from typing import get_args

from agents.advisor.limits import Limits
from agents.advisor.parsing.marks import STOP, Mark, marks_in
from agents.advisor.parsing.request import read_request
from agents.advisor.product import Category, Market, ProductType
from agents.advisor.products import ProductCatalogue, words_of_names
from services.text.words import spaced_words, words

_SUBJECTS = {*ProductType, *get_args(Category), "loan"}
_STEPS = {"not": 1, "except": 1, "not_after": -1, "except_after": -1}
_JOINS = frozenset(words("and or nor और या aur ya மற்றும் அல்லது"))
_PASSED_OVER = ("filler", "any")


def read_exclusions(
    text: str, catalogue: ProductCatalogue, market: Market
) -> tuple[Limits, list[Mark]]:
    """What is ruled out, and the marks that say so, which must not be read as a wish for it."""
    marks, limits = marks_in(text, "request"), Limits()
    used: list[Mark] = []
    for at, cue in enumerate(marks):
        step = _STEPS.get(cue.kind)
        if not step or (step < 0 and [m.kind for m in marks[at + 1 : at + 2]] == ["eligibility"]):
            continue
        onward = marks[at + 1 :] if step > 0 else marks[:at][::-1]
        name_words = words_of_names(catalogue.of(market))
        for item in _items(text, onward, name_words, cue.kind == "except"):
            item.sort(key=lambda mark: mark.start)
            found = _ruled_out(_name_of(text, item, marks), item, catalogue, market)
            if {mark.kind for mark in item} == {"islamic"} and not _is_outright(text, cue):
                break
            if not found:
                break
            limits = limits.and_also(found)
            # "No premium cards" still asks for cards.
            is_a_manner = found.no_premium or found.no_islamic
            used += [cue, *(m for m in item if not (is_a_manner and m.kind in _SUBJECTS))]
    kinds = {mark.kind for mark in marks if mark not in used}
    if "conventional" in kinds and kinds.isdisjoint({"islamic", "too", "compare", "off", *_STEPS}):
        limits = limits.and_also(Limits(no_islamic=True))
    return limits, used


def _items(
    text: str, marks: Sequence[Mark], name_words: set[str], over_commas: bool
) -> Iterator[list[Mark]]:
    """The products listed next to the cue. Each is one subject with the words of its name."""
    item: list[Mark] = []
    for mark in marks:
        said = spaced_words(text[mark.start : mark.end])
        if said in _JOINS or (over_commas and text[mark.start : mark.end] == ","):
            if item:
                yield item
            item = []
        elif mark.kind in _PASSED_OVER:
            continue
        elif mark.kind in _SUBJECTS:
            if any(one.kind in _SUBJECTS for one in item):
                break
            item.append(mark)
        elif mark.kind in ("premium", "islamic") or (said in name_words and mark.kind != STOP):
            item.append(mark)
        else:
            break
    if item:
        yield item


def _is_outright(text: str, cue: Mark) -> bool:
    """Unlike "not Islamic", "I don't need Shariah" only lifts the preference."""
    said = spaced_words(text[cue.start : cue.end])
    return cue.kind.startswith("except") or said in ("not", "non")


def _name_of(text: str, item: list[Mark], marks: list[Mark]) -> str:
    """The "gold" of "cards except gold" is a tier, and that of "a loan without gold" is not."""
    said = text[item[0].start : item[-1].end]
    subjects = {mark.kind for mark in marks} & _SUBJECTS
    is_bare = not any(mark.kind in _SUBJECTS for mark in item)
    return f"{said} card" if is_bare and subjects <= {"credit_card"} else said


def _ruled_out(said: str, item: list[Mark], catalogue: ProductCatalogue, market: Market) -> Limits:
    kinds = {mark.kind for mark in item}
    named = catalogue.named_in(said, market)
    if not named and "premium" in kinds:
        return Limits(no_premium=True)
    if not named and "islamic" in kinds:
        return Limits(no_islamic=True)
    if not (named or kinds & _SUBJECTS):
        return Limits()
    request = read_request(said)
    # "PPF" is one scheme of several, whereas "FD" is every fixed deposit.
    is_particular = any(not p.guide for p in named) or request.types == ("savings_scheme",)
    types = () if named and is_particular else request.types
    categories = (request.category,) if request.category and not (types or named) else ()
    return Limits(types=types, categories=categories, ids=tuple(p.id for p in named))
