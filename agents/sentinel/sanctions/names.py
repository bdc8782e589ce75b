"""Reduces a name, in any script, to the words that identify its bearer."""

import re
import unicodedata
from dataclasses import dataclass

from anyascii import anyascii

from agents.sentinel.sanctions import vocabulary

_APOSTROPHES = re.compile(r"['`]")
_DOTTED = re.compile(r"\b(?:[a-z]\.){1,}[a-z]\b")
_WORD = re.compile(r"[a-z0-9]+")
_ORDINAL = re.compile(r"\b(\d+)(?:st|nd|rd|th)\b")
_LONG_FORM = re.compile(
    rf"\b({'|'.join(sorted(vocabulary.SHORT_FORMS, key=len, reverse=True))})\b",
)
_SYLLABLE = re.compile(r"([\u3400-\u9fff\uac00-\ud7a3])")


@dataclass(frozen=True, slots=True)
class Name:
    words: tuple[str, ...]
    """Without titles and legal forms."""
    core: tuple[str, ...]
    """The words without particles such as "al" and "van"."""
    legal_forms: tuple[str, ...]
    is_business: bool

    @property
    def letters(self) -> str:
        return "".join(self.words)


def parse(text: str) -> Name:
    every = _words(text)
    forms = [
        word
        for position, word in enumerate(every, start=1)
        if word in vocabulary.LEGAL_FORMS
        and (word not in vocabulary.NAME_LIKE_FORMS or position == len(every))
    ]
    words = [word for word in every if word not in forms and word not in vocabulary.TITLES] or every
    core = [word for word in words if word not in vocabulary.PARTICLES] or words
    is_business = bool(forms) or not vocabulary.BUSINESS_WORDS.isdisjoint(words)
    return Name(tuple(words), tuple(core), tuple(forms), is_business)


def _words(text: str) -> list[str]:
    # Chinese and Korean names are written without spaces, and romanised with them.
    spaced = _SYLLABLE.sub(r" \1 ", unicodedata.normalize("NFKC", text))
    plain = _APOSTROPHES.sub("", anyascii(spaced).lower())
    plain = _DOTTED.sub(lambda letters: letters[0].replace(".", ""), plain)
    plain = _ORDINAL.sub(r"\1", " ".join(_WORD.findall(plain)))
    plain = _LONG_FORM.sub(lambda form: vocabulary.SHORT_FORMS[form[0]], plain)
    return [vocabulary.NUMBERS.get(word, word) for word in plain.split()]
