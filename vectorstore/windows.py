"""A passage's sentences, each with the context that it needs to be judged alone."""

from dataclasses import dataclass

from vectorstore.chunks import Passage
from vectorstore.sentences import Span, sentence_spans

_LONGEST_SENTENCE = 450
_LONGEST_LEAD = 150


@dataclass(frozen=True)
class Window:
    span: Span
    """Where the sentence stands in its passage."""
    text: str
    """The sentence after its heading, and after the label of its table or list."""


def windows_of(passage: Passage) -> list[Window]:
    windows = []
    label = introduction = ""
    for start, end in sentence_spans(passage.text, _LONGEST_SENTENCE):
        sentence = passage.text[start:end]
        indented = sentence.startswith("\t")
        lead = label if indented else introduction
        if sentence not in passage.heading:
            parts = (passage.heading, lead[:_LONGEST_LEAD], sentence.strip())
            text = ": ".join(part.rstrip(":") for part in parts if part)
            windows.append(Window((start + indented, end), text))
            if sentence.endswith(":"):
                introduction = sentence
            elif sentence[0].isupper() and sentence.endswith("."):
                introduction = ""
        label = label if indented else sentence
    return windows or [Window((0, len(passage.text)), passage.text)]
