"""Quotes the words of an enquiry that were not understood, and writes it without them."""

from collections.abc import Sequence

from agents.assistant.enquiries.signals import Signals
from agents.assistant.reading.sentence import Sentence

_LONGEST_QUOTE = 80
_SMALL_WORDS = {"filler", "my", "and", "joins", "lead", "narrows", "now"}


def quoted(sentence: Sentence, signals: Signals, places: Sequence[int]) -> str:
    return shortened(" … ".join(map(sentence.typed, _stretches(sentence, signals, places))))


def shortened(quote: str) -> str:
    return quote if len(quote) <= _LONGEST_QUOTE else f"{quote[:_LONGEST_QUOTE]}…"


def without(sentence: Sentence, signals: Signals, places: Sequence[int]) -> str:
    """The small words that belong to them go too: the "on my" of "on my dog", or a पर after."""
    text = sentence.text
    for stretch in reversed(_stretches(sentence, signals, places)):
        start, stop = stretch.start, stretch.stop
        while _is_small(sentence, signals, start - 1) and sentence.words[start - 1].isascii():
            start -= 1
        while _is_small(sentence, signals, stop) and not sentence.words[stop].isascii():
            stop += 1
        text = text[: sentence.spans[start][0]].rstrip() + text[sentence.spans[stop - 1][1] :]
    return text.strip(" ,")


def _stretches(sentence: Sentence, signals: Signals, places: Sequence[int]) -> list[range]:
    found: list[range] = []
    for at in places:
        if found and all(_is_small(sentence, signals, n) for n in range(found[-1].stop, at)):
            found[-1] = range(found[-1].start, at + 1)
        else:
            found.append(range(at, at + 1))
    return found


def _is_small(sentence: Sentence, signals: Signals, at: int) -> bool:
    known = signals.at(at)
    return bool(known) and known <= _SMALL_WORDS and bool(sentence.free[at])
