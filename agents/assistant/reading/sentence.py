"""Keeps account of a message's words, so that none is dropped without the customer being told.

Each reader takes the words that it explains. Whatever is left at the end was not understood.
"""

from collections.abc import Iterable

import regex

from agents.assistant.reading.vocabulary import names_in, phrases
from services.text.phrases import PhraseList
from services.text.words import words

_TYPED_WORD = regex.compile(r"[\p{L}\p{M}\p{N}\p{Cf}'’]+")
_PAUSE = regex.compile(r"[,;.!?।](?!\d)")
_TAKEN = ""


class Sentence:
    def __init__(self, text: str) -> None:
        self.text = text
        found = [(w, typed.span()) for typed in _TYPED_WORD.finditer(text) for w in words(typed[0])]
        self.words = [word for word, _span in found]
        """Folded, as `services.text.words` gives them. A place is an index into these."""
        self.spans = [span for _word, span in found]
        """Where each word stands in the text."""
        self.free = list(self.words)
        """The words, with an empty string in the place of each that has been taken."""

    def find(self, wanted: PhraseList) -> list[range]:
        """The places of the phrases, among the words not yet taken."""
        return list(wanted.places(self.free))

    def take(self, wanted: PhraseList) -> list[range]:
        found = self.find(wanted)
        self.take_places(at for places in found for at in places)
        return found

    def take_places(self, places: Iterable[int]) -> None:
        for at in places:
            self.free[at] = _TAKEN

    def take_characters(self, start: int, end: int) -> None:
        """For a reader that works on the text itself, as the one for amounts does."""
        self.take_places(
            at for at, (first, last) in enumerate(self.spans) if first < end and start < last
        )

    def typed(self, places: range) -> str:
        return self.text[self.spans[places[0]][0] : self.spans[places[-1]][1]]

    def clause(self, places: range) -> range:
        """The stretch between two commas or stops that holds these places."""
        breaks = [
            at
            for at in range(1, len(self.spans))
            if _PAUSE.search(self.text, self.spans[at - 1][1], self.spans[at][0] + 1)
        ]
        start = max((at for at in breaks if at <= places.start), default=0)
        return range(
            start, min((at for at in breaks if at >= places.stop), default=len(self.spans))
        )

    def remainder(self) -> str:
        """The text with spaces over what has been taken, so that positions in it still hold."""
        letters = list(self.text)
        for word, (start, end) in zip(self.free, self.spans, strict=True):
            if word == _TAKEN:
                letters[start:end] = " " * (end - start)
        return "".join(letters)

    def left(self) -> list[int]:
        """The places of the words that are neither taken nor mere grammar."""
        grammar = {
            at
            for name in names_in("grammar")
            for places in self.find(phrases("grammar", name))
            for at in places
        }
        return [at for at, word in enumerate(self.free) if word and at not in grammar]

    def unexplained(self) -> str:
        """What is left, as it was typed, for quoting back. Empty when all was understood."""
        stretches: list[range] = []
        for at in self.left():
            if stretches and all(self.free[stretches[-1].stop : at]):
                stretches[-1] = range(stretches[-1].start, at + 1)
            else:
                stretches.append(range(at, at + 1))
        return " … ".join(map(self.typed, stretches))
