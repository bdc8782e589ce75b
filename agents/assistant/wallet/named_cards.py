"""Every card that a message names: those that we know, those that we do not, and those denied."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import takewhile

import regex

from agents.assistant.cues import has_cue
from agents.assistant.wallet.phrases import WORD, says, without, words_beside
from agents.catalogue.cards.card import Card
from agents.catalogue.cards.mentions import BETWEEN_NAMES, Place, find_places
from agents.catalogue.cards.search import identify
from agents.catalogue.wishes import read_need
from services.names import words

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
    bank_only: bool
    denied: bool


@dataclass(frozen=True)
class NamedCards:
    cards: Sequence[Named]
    rest: str
    """The message without the names, and without the words that deny them."""


def named_cards(text: str) -> NamedCards:
    places = [each for each in find_places(text) if not _is_membership(text, each)]
    while more := next(_listed_beside(text, places), None):
        places = sorted([*places, more], key=lambda place: place.start)
    edges = [0, *(edge for place in places for edge in (place.start, place.end)), len(text)]
    gaps = [text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True)]
    cards: list[Named] = []
    for at, place in enumerate(places):
        goes_on = bool(cards) and cards[-1].denied and not without(gaps[at], "or")
        denied = goes_on or _take_denial(gaps, at)
        cards.append(_identified(text, place, denied=denied))
    return NamedCards(cards, " ".join(" ".join(gaps).split()))


def _identified(text: str, place: Place, *, denied: bool) -> Named:
    found = identify(place.name, market="IN")
    own = (word for word in text[place.start : place.end].split() if not has_cue(word, "filler"))
    typed = regex.sub(r"\d{4,}", "…", " ".join(own)) or place.name
    fits = (found.card,) if found.card else found.choices
    return Named(typed, fits, bool(found.card) and not place.bank_only, place.bank_only, denied)


def _is_membership(text: str, place: Place) -> bool:
    """Amazon Prime is also the name of an American card."""
    return [word for word in words(place.name) if word not in ("and", "my", "a")] in _MEMBERSHIP


def _take_denial(gaps: list[str], at: int) -> bool:
    """Whether the name between two gaps is denied. If so, the denial is taken out of its gap."""
    before, after = BETWEEN_NAMES.split(gaps[at])[-1], BETWEEN_NAMES.split(gaps[at + 1])[0]
    for word in reversed(list(WORD.finditer(before))):
        tail = before[word.start() :]
        if says(tail, "not_before") and not words_beside(tail, "not_before"):
            if not says(tail, "asides"):
                gaps[at] = gaps[at].removesuffix(tail)
                return True
    # In Tamil, "A illa B" is "A or B".
    is_or = at + 2 < len(gaps) and not without(gaps[at + 1], "or")
    for word in () if is_or else WORD.finditer(after):
        head = after[: word.end()]
        if says(head, "not_after") and not words_beside(head, "not_after"):
            gaps[at + 1] = gaps[at + 1].removeprefix(head)
            return True
    return False


def _listed_beside(text: str, places: Sequence[Place]) -> Iterator[Place]:
    """ACE and Zorblax are cards only by the company that they keep: "Infinia, ACE and Zorblax"."""
    free = [w for w in WORD.finditer(text) if not any(p.start <= w.start() < p.end for p in places)]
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
    is_idle = not words_beside(word, *_QUESTION_WORDS) or has_cue(word, "wondering", "correction")
    return not (is_idle or word[0].isdigit())


def _is_a_card(text: str, item: Place, between: str) -> bool:
    reading, found = read_need(item.name, "IN"), identify(item.name, market="IN")
    if reading.wanted and not reading.unread:
        return False
    if found.card or found.choices:
        return True
    # A comma may only end a clause, as in "Quick question, Infinia or Magnus?".
    follows_have = says(" ".join(text[: item.start].split()[-1:]), "have")
    list_goes_on = text[: item.start].rstrip().endswith(",") and words(text[item.end :])[:1] in (
        ["and"],
        ["or"],
    )
    return bool(reading.unread) and (between.strip() != "," or follows_have or list_goes_on)
