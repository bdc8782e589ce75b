"""What the classifier sees of a message: its meaning, and its spelling."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
import regex

from services.text.words import words
from vectorstore.embedder import Embedder, Vectors

_NUMBER = regex.compile(r"\d+(?:[.,]\d+)*")
_UPI_ID = regex.compile(r"upi://\S*|(?<![\w.-])[\w.-]+@[a-z]+\b(?!\.\w)", regex.IGNORECASE)
_LATIN = regex.compile(r"\p{Latin}")
_OTHER_SCRIPT = regex.compile(r"[^\P{L}\p{Latin}]")
_GRAM_LENGTHS = range(3, 6)


def plain_words(text: str) -> list[str]:
    """The words, less what never decides a route: which number, which UPI ID, and case."""
    return words(_NUMBER.sub("500", _UPI_ID.sub(" upi id ", text).replace("₹", " rs ")))


def grams(text: str) -> set[str]:
    """Words, word pairs and character n-grams, which outlast typos and case endings."""
    said = plain_words(text)
    found = {f"{first}+{second}" for first, second in pairwise(["^", *said, "$"])}
    for word in said:
        padded = f"<{word}>"
        found.add(f"={word}")
        found.update(
            padded[start : start + length]
            for length in _GRAM_LENGTHS
            for start in range(len(padded) - length + 1)
        )
    return found


def meanings(texts: Sequence[str], embedder: Embedder) -> Vectors:
    """Embeddings, with zeros for text mostly in another script, which the model cannot read."""
    plain = [" ".join(plain_words(text)) for text in texts]
    readable = [row for row, text in enumerate(plain) if _mostly_latin(text)]
    embedded = embedder.embed([plain[row] for row in readable])
    vectors = np.zeros((len(texts), embedded.shape[1]), dtype=np.float32)
    vectors[readable] = embedded
    return vectors


def _mostly_latin(text: str) -> bool:
    return len(_LATIN.findall(text)) >= 2 * len(_OTHER_SCRIPT.findall(text))
