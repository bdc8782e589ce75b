"""Scores two names by pairing their words. Every difference takes something from 1."""

from collections.abc import Iterator, Sequence

from rapidfuzz.distance import OSA

from agents.sentinel.sanctions.names import Name
from agents.sentinel.sanctions.spelling import sound, word_cost

THRESHOLD = 0.8

_RESPACED = 0.02
_RESPACED_WITH_SLIP = 0.12
_OTHER_LEGAL_FORM = 0.04
_OMITTED_WORD = 0.04
_ADDED_WORD = 0.09
_UNSHARED_BUSINESS_WORDS = 0.7
"""Multiplied by their share of the name."""
_LONE_WORD_FACTOR = 1.6
_LONG_NAME_FACTOR = 0.8
_ENOUGH_LETTERS = 10
_LONGEST_JOIN = 3


def score(given: Name, listed: Name, *, is_person: bool) -> float:
    cost = min(
        _spacing_cost(given, listed),
        *(_words_cost(given, listed, *words, is_person) for words in _readings(given, listed)),
    )
    if given.legal_forms and listed.legal_forms and given.legal_forms != listed.legal_forms:
        cost += _OTHER_LEGAL_FORM
    return max(0.0, 1 - cost)


def _spacing_cost(given: Name, listed: Name) -> float:
    """For names that differ in where their spaces fall."""
    one, other = given.letters, listed.letters
    if one + "".join(given.legal_forms) == other + "".join(listed.legal_forms) or one == other:
        return _RESPACED
    if min(len(one), len(other)) >= _ENOUGH_LETTERS and OSA.distance(one, other) == 1:
        return _RESPACED_WITH_SLIP
    return 1.0


def _readings(given: Name, listed: Name) -> Iterator[tuple[Sequence[str], Sequence[str]]]:
    yield given.core, listed.core
    joined = _joined(given, listed), _joined(listed, given)
    if joined != (given.core, listed.core):
        yield joined


def _joined(name: Name, other: Name) -> tuple[str, ...]:
    """The core words, with neighbours joined where the other name has them as one: Abd al Aziz."""
    targets = [word for word in other.core if word not in name.words]
    words = []
    position = 0
    while position < len(name.words):
        for length in range(min(_LONGEST_JOIN, len(name.words) - position), 1, -1):
            parts = name.words[position : position + length]
            if any(_spells(parts, target) for target in targets):
                words.append("".join(parts))
                position += length
                break
        else:
            if name.words[position] in name.core:
                words.append(name.words[position])
            position += 1
    return tuple(words)


def _spells(parts: Sequence[str], word: str) -> bool:
    whole = "".join(parts)
    if abs(len(whole) - len(word)) > 2 or len(word) <= max(map(len, parts)):
        return whole == word
    return sound(whole) == sound(word) or (len(word) > 5 and word_cost(whole, word) is not None)


def _words_cost(
    given: Name, listed: Name, ours: Sequence[str], theirs: Sequence[str], is_person: bool
) -> float:
    pairs = _pair(ours, theirs)
    added = [word for i, word in enumerate(ours) if all(i != pair[1] for pair in pairs)]
    omitted = [word for j, word in enumerate(theirs) if all(j != pair[2] for pair in pairs)]
    # A particle with a slip in it is no longer known for one, but still has its counterpart.
    added = _without_particles(added, listed)
    omitted = _without_particles(omitted, given)
    if not pairs or (added and omitted):
        return 1.0
    cost = sum(pair[0] for pair in pairs)
    spelt_out = sum(min(len(ours[i]), len(theirs[j])) > 1 for _, i, j in pairs)
    if len(pairs) == 1:
        shares_particle = (set(given.words) - set(given.core)) & set(listed.words)
        cost *= 1 if shares_particle else _LONE_WORD_FACTOR
    elif spelt_out > 2:
        cost *= _LONG_NAME_FACTOR
    if not added and not omitted:
        return cost if spelt_out or not cost else 1.0
    if spelt_out < 2:
        return 1.0
    if given.is_business or listed.is_business or (added and not is_person):
        unshared = len(added) + len(omitted)
        return cost + _UNSHARED_BUSINESS_WORDS * unshared / (unshared + len(pairs))
    # Two words out of a longer name are thin evidence, so their spelling counts for more.
    if len(pairs) == 2:
        cost *= _LONE_WORD_FACTOR
    return cost + _ADDED_WORD * len(added) + _OMITTED_WORD * len(omitted)


def _without_particles(words: list[str], other: Name) -> list[str]:
    particles = [word for word in other.words if word not in other.core]
    return [word for word in words if all(OSA.distance(word, p) > 1 for p in particles)]


def _pair(ours: Sequence[str], theirs: Sequence[str]) -> list[tuple[float, int, int]]:
    """Each word with at most one of the other name's, closest first, as (cost, ours, theirs)."""
    options = sorted(
        (cost, i, j)
        for i, one in enumerate(ours)
        for j, other in enumerate(theirs)
        if (cost := word_cost(one, other)) is not None
    )
    pairs: list[tuple[float, int, int]] = []
    for cost, i, j in options:
        if all(i != pair[1] and j != pair[2] for pair in pairs):
            pairs.append((cost, i, j))
    return pairs
