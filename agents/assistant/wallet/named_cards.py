"""Every card that a message names: those that we know, those that we do not, and those denied."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import takewhile

import regex

from agents.assistant.cues import has_cue
from agents.assistant.wallet.phrases import WORD, says, states, without, words_beside
from agents.catalogue.cards.card import Card
from agents.catalogue.cards.mentions import BETWEEN_NAMES, Place, find_places
from agents.catalogue.cards.search import identify
from agents.catalogue.wishes import read_need
from services.text.words import words

_NAME_WORDS = 4
_LISTING = regex.compile(r"(?i)[\s,&/]*(?:and|or|nor|vs\.?|versus|aur|ya|और|या|மற்றும்|அல்லது)?\s*")
_MEMBERSHIP = (["prime"], ["amazon", "prime"])
_QUESTION_WORDS = ("which", "best", "worth", "gain", "fee", "not_before", "not_after", "prime")


@dataclass(frozen=True)
class Named:
    typed: str
    fits: tuple[Card, ...]
    """Empty for a name that is like none of ours."""
    sure: bool
    near: tuple[Card, ...] = ()
    bank_only: bool = False
    denied: bool = False
    cap_used: bool = False


def named_cards(text: str, *, expected: bool = False) -> tuple[list[Named], str]:
    """The cards, and the message without their names or the words that deny them.

    Args:
        expected: A name was asked for, so words that mean nothing else are one.
    """
    places = [each for each in find_places(text) if not _is_membership(each)]
    while more := next(_unknown_places(text, places, expected=expected), None):
        places = sorted([*places, more], key=lambda place: place.start)
    edges = [0, *(edge for place in places for edge in (place.start, place.end)), len(text)]
    gaps = [text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True)]
    cards: list[Named] = []
    for at, place in enumerate(places):
        goes_on = bool(cards) and cards[-1].denied and not without(gaps[at], "or")
        denied = goes_on or _take_denial(gaps, at)
        cards.append(_identified(text, place, denied=denied))
    if cards and states(text, "cap", "used_up"):
        at = _whose_cap(gaps)
        cards[at] = replace(cards[at], cap_used=True, denied=False)
        gaps = [without(gap, "cap_of", "cap", "used_up", "this_month") for gap in gaps]
    return cards, " ".join(" ".join(gaps).split())


def _whose_cap(gaps: Sequence[str]) -> int:
    """The name before the word, unless it is "the cap on" the next."""
    at = next((at for at, gap in enumerate(gaps) if says(gap, "cap")), 0)
    is_of_the_next = at < len(gaps) - 1 and says(" ".join(gaps[at].split()[-3:]), "cap_of")
    return at if is_of_the_next else max(at - 1, 0)


def _identified(text: str, place: Place, *, denied: bool) -> Named:
    found = identify(place.name, market="IN")
    own = (word for word in text[place.start : place.end].split() if not has_cue(word, "filler"))
    typed = regex.sub(r"\d{4,}", "…", " ".join(own)) or place.name
    fits = (found.card,) if found.card else found.choices
    sure = bool(found.card) and not place.bank_only
    near = () if has_cue(place.name, "other_network") else found.near
    return Named(typed, fits, sure, near, place.bank_only, denied)


def _is_membership(place: Place) -> bool:
    """Amazon Prime is also the name of an American card."""
    return [word for word in words(place.name) if word not in ("and", "my", "a")] in _MEMBERSHIP


def _take_denial(gaps: list[str], at: int) -> bool:
    """Whether the name between two gaps is denied. If so, the denial is taken out of its gap."""
    before, after = BETWEEN_NAMES.split(gaps[at])[-1], BETWEEN_NAMES.split(gaps[at + 1])[0]
    for word in reversed(list(WORD.finditer(before))):
        tail = before[word.start() :]
        if _says_only(tail, "not_before") and not says(tail, "small_talk"):
            gaps[at] = gaps[at].removesuffix(tail)
            return True
    # In Tamil, "A illa B" is "A or B".
    is_or = at + 2 < len(gaps) and not without(gaps[at + 1], "or")
    for word in () if is_or else WORD.finditer(after):
        head = after[: word.end()]
        if _says_only(head, "not_after"):
            gaps[at + 1] = gaps[at + 1].removeprefix(head)
            return True
    return False


def _says_only(text: str, kind: str) -> bool:
    return says(text, kind) and not words_beside(text, kind)


def _unknown_places(text: str, places: Sequence[Place], *, expected: bool) -> Iterator[Place]:
    """Names that `find_places` cannot know to be cards."""
    free = [w for w in WORD.finditer(text) if not any(p.start <= w.start() < p.end for p in places)]
    for at, word in enumerate(free):
        if has_cue(word[0], "other_network") and (item := _item(text, free[at:])):
            yield item
    yield from _listed_beside(text, places, free)
    if not places:
        yield from _introduced(text, free, expected=expected)


def _introduced(text: str, free: list[regex.Match[str]], *, expected: bool) -> Iterator[Place]:
    """As in "I have Zorblax", but not "I have doubts" or "I also have a loan"."""
    at = next((at for at, word in enumerate(free) if _could_be_in_a_name(word[0])), len(free))
    if not (item := _item(text, free[at:])):
        return
    before, after = text[: item.start], text[item.end :]
    is_own = says(before, "have") or (says(before, "my") and says(after, "card", "fee"))
    is_held = is_own and all(word[0].isupper() for word in item.name.split())
    is_a_thing = words(before)[-1:] in (["a"], ["an"]) and not says(after, "card")
    is_the_answer = expected and not (is_a_thing or words_beside(after))
    if (is_held or is_the_answer) and _is_a_name(item):
        yield item


def _listed_beside(
    text: str, places: Sequence[Place], free: list[regex.Match[str]]
) -> Iterator[Place]:
    """ACE and Zorblax are cards only by the company that they keep: "Infinia, ACE and Zorblax"."""
    for place in places:
        later = [word for word in free if word.start() >= place.end]
        earlier = [word for word in reversed(free) if word.end() <= place.start]
        for outwards in (later, earlier):
            if not (item := _item(text, outwards)):
                continue
            between = text[place.end : item.start] or text[item.end : place.start]
            if between.strip() and _LISTING.fullmatch(between) and _is_a_card(text, item, between):
                yield item


def _item(text: str, outwards: list[regex.Match[str]]) -> Place | None:
    """The nearest words that could be a name, past one "and" and one "my"."""
    while outwards and _LISTING.fullmatch(outwards[0][0]):
        outwards = outwards[1:]
    taken = list(takewhile(lambda word: _could_be_in_a_name(word[0]), outwards[: _NAME_WORDS + 1]))
    while taken:
        start, end = min(w.start() for w in taken), max(w.end() for w in taken)
        if not BETWEEN_NAMES.search(text[start:end]):
            return Place(text[start:end], start, end, bank_only=False)
        taken.pop()
    return None


def _could_be_in_a_name(word: str) -> bool:
    is_idle = has_cue(word, "wondering", "correction", "banking_task") or word[0].isdigit()
    return not is_idle and bool(words_beside(word, *_QUESTION_WORDS))


def _is_a_card(text: str, item: Place, between: str) -> bool:
    found = identify(item.name, market="IN")
    # A comma may only end a clause, as in "Quick question, Infinia or Magnus?".
    before, after = text[: item.start].rstrip(), words(text[item.end :])
    follows_have = says(before.rpartition(" ")[2], "have")
    list_goes_on = before.endswith(",") and after[:1] in (["and"], ["or"])
    is_listed = between.strip() != "," or follows_have or list_goes_on
    return _is_a_name(item) and (is_listed or bool(found.card or found.choices))


def _is_a_name(item: Place) -> bool:
    """Not a purchase, nor words that say nothing."""
    reading, found = read_need(item.name, "IN"), identify(item.name, market="IN")
    return bool(reading.unread or (not reading.wanted and (found.card or found.choices)))
