"""A sentence's main verb, and whether it is ordered, forbidden, asked about or merely mentioned."""

from dataclasses import dataclass
from enum import StrEnum, auto

from agents.assistant.reading.sentence import Sentence
from agents.assistant.reading.vocabulary import names_in, phrases
from services.guardrails import detect_language
from services.language import Language

_FORMS = ("verbs", "closing_verbs", "other_forms")
_INFINITIVE = ("ना", "नी", "ने", "na", "ni", "ne")


class Mood(StrEnum):
    ORDER = auto()
    LEAVE = auto()
    """ "Can I…?", or an order with a question mark."""
    QUESTION = auto()
    NEGATED = auto()
    UNSURE = auto()
    """It hangs on a condition, or the verb is in a form that gives no order."""


@dataclass(frozen=True)
class Verb:
    name: str
    places: range
    orders: bool
    closes: bool
    """Whether it follows its object, as in Hindi and Tamil."""


def main_verb(sentence: Sentence) -> Verb | None:
    """English leads with it: "remind me to cancel Netflix". Hindi and Tamil end with it."""
    found = _verbs(sentence)
    if not found:
        return None
    name, places, form = found[-1]
    helped = any(at.start >= places.stop for at in sentence.find(phrases("verb_parts", "helping")))
    closes = form == "closing_verbs" or helped or is_verb_final(sentence.text)
    if not closes:
        name, places, form = next((one for one in found if one[2] != "other_forms"), found[0])
    is_a_state = not sentence.words[places[-1]].endswith(_INFINITIVE) and any(
        at.start == places.stop for at in sentence.find(phrases("verb_parts", "being"))
    )
    return Verb(name, places, form != "other_forms" and not is_a_state, closes)


def take_mood(sentence: Sentence, verb: Verb | None, *, dictates: bool = False) -> Mood:
    """Takes the verb too. With `dictates`, its object is the customer's text and sets no mood."""
    before = negating = beside = around = range(len(sentence.words))
    if verb:
        clause = sentence.clause(verb.places)
        before = range(0 if dictates and verb.closes else verb.places.start)
        negating = range(clause.start, before.stop)
        # In English, a yoga mat forbids nothing.
        beside = range(max(clause.start, verb.places.start - 1), clause.stop if verb.closes else 0)
        around = beside if dictates or not verb.closes else around
        _take(sentence, "verb_parts", "ordering", beside)
    is_taken_back = verb is not None and not dictates and _take_second_thoughts(sentence, verb)

    requested = _take(sentence, "moods", "request", before)
    leave = _take(sentence, "moods", "leave_before", before)
    if verb and verb.orders and verb.places.stop == len(sentence.words) - 1:
        leave |= _take(sentence, "moods", "coaxing", range(verb.places.stop, len(sentence.words)))
    leave |= _take(sentence, "moods", "leave_beside", around)
    negated = _take(sentence, "moods", "negation_before", negating)
    negated |= _take(sentence, "moods", "negation_beside", beside)
    asked = _take(sentence, "moods", "question_before", before)
    asked |= _take(sentence, "moods", "question_beside", around)
    # A condition is not taken, since it is a part that cannot be done.
    hangs = not dictates and bool(sentence.find(phrases("moods", "condition")))
    sentence.take_places(verb.places if verb else ())
    if verb and verb.closes and (asked or negated or leave):
        _take(sentence, "verb_parts", "helping", beside)

    if asked:
        return Mood.QUESTION
    if negated or is_taken_back:
        return Mood.NEGATED
    if leave or (sentence.text.rstrip().endswith("?") and not requested):
        return Mood.UNSURE if hangs else Mood.LEAVE
    return Mood.UNSURE if hangs or (verb and not verb.orders) else Mood.ORDER


def _take_second_thoughts(sentence: Sentence, verb: Verb) -> bool:
    """True for "cancel it, no wait", and False for "no wait, cancel it"."""
    found, end = sentence.find(phrases("moods", "second_thought")), len(sentence.words)
    if sentence.clause(verb.places).start > 0:
        take_opening_aside(sentence)
    for places in reversed(found):
        end = places.start if places.stop == end and places.start >= verb.places.stop else end
    sentence.take_places(range(end, len(sentence.words)))
    return end < len(sentence.words)


def take_opening_aside(sentence: Sentence) -> None:
    """The "no, wait" of "no, wait, Sunday" answers the last reply, and negates nothing after it."""
    start = 0
    for places in sentence.find(phrases("moods", "aside")):
        start = places.stop if places.start == start else start
    sentence.take_places(range(start))


def _verbs(sentence: Sentence) -> list[tuple[str, range, str]]:
    """Left to right. Of two that overlap, the earlier and then the longer is kept."""
    found = [
        (name, places, form)
        for form in _FORMS
        for name in names_in(form)
        for places in sentence.find(phrases(form, name))
    ]
    kept: list[tuple[str, range, str]] = []
    for one in sorted(found, key=lambda one: (one[1].start, -len(one[1]))):
        if not (kept and (one[1].start < kept[-1][1].stop or _completes(sentence, kept[-1], one))):
            kept.append(one)
    return kept


def _completes(
    sentence: Sentence, first: tuple[str, range, str], second: tuple[str, range, str]
) -> bool:
    """The "de" of "hata de" is no verb of its own."""
    follows = second[1].start - first[1].stop <= 1
    return follows and phrases("verb_parts", "ordering").holds(sentence.typed(second[1]))


def is_verb_final(text: str) -> bool:
    return detect_language(text) not in (None, Language.ENGLISH)


def _take(sentence: Sentence, section: str, name: str, within: range) -> bool:
    found = [places for places in sentence.find(phrases(section, name)) if places.start in within]
    sentence.take_places(at for places in found for at in places)
    return bool(found)
