"""A customer's own words, for a reminder or a note, without what led into and out of them."""

import regex

from agents.assistant.reading.sentence import Sentence
from agents.assistant.reading.vocabulary import phrases

_EDGES = " ,;:.!?।-–/'\"“”"
# What a date leaves behind when its words are taken out: the slash of 15/01, a comma.
_STRANDED = regex.compile(r"(?<=\s\s)[,;:/.-]+(?=\s)|(?<=\s)[,;:/.-]+(?=\s\s)")


def own_words(text: str) -> str:
    sentence = Sentence(text)
    first, last = 0, len(sentence.words)
    for places in sentence.find(phrases("wording", "opening")):
        first = places.stop if places.start == first else first
    for places in reversed(sentence.find(phrases("wording", "closing"))):
        last = places.start if places.stop == last else last
    if first >= last:
        return ""
    start = sentence.spans[first - 1][1] if first else 0
    end = sentence.spans[last][0] if last < len(sentence.words) else len(text)
    return " ".join(_STRANDED.sub("", text[start:end]).split()).strip(_EDGES)
