"""Finds a guide's English, which is all that the search models can read.

Names, codes and figures belong to no language, and never count against a guide.
"""

from collections import Counter
from dataclasses import replace
from enum import Enum, auto

import regex

from services.language import Text, _
from services.text.words import fold
from vectorstore.chunks import Page
from vectorstore.document_errors import NotEnglishError
from vectorstore.pipe_tables import cells_of

# Left out are those that other languages use as much, such as "a", "in", "no" and "was".
_COMMON = """the and for you your are with this that from will not any all can has have per each
    been which shall should would must only when where what how than then there their they these
    such other upon within after before above below under over into also but its our get gets out
    if it or by up be year years month months day days card cards fee fees charge charges annual
    monthly payment payments amount purchase purchases spend spends reward rewards points cashback
    interest late cash fuel lounge airport travel insurance cover waived waiver free offer offers
    benefit benefits terms store stores shop shops customer account statement foreign food
    forex markup minimum maximum due tax claim claims limit lost nil dining bank"""
_ENGLISH_WORDS = frozenset(_COMMON.split())
_SHARED_WORDS = frozenset({"of", "to", "is", "on", "at", "as", "in", "an"})
# Spanish, Portuguese, French, Italian, German, Dutch, Indonesian, and Hindi in Latin letters.
_FOREIGN = """de la el los las en es por para con una que se do da em uma com não le les des du et
    est pour sur vous il di che della der die das und für ist mit von wird den het een van voor
    dan yang ini untuk pada adalah dengan ka ki ke hai hain aur mein ko par aap"""
_FOREIGN_WORDS = frozenset(_FOREIGN.split())
_ENGLISH_ENDING = regex.compile(r"(?:[aeiou][a-z]{1,6}(?:ed|ly|ness|ship|ity|ies|ful|ous))$")

_ADDRESS_OR_CODE = regex.compile(r"[@_]|://|www\.|\.(?:com|in|org|net)\b|\d.*\d")
_OTHER_SCRIPT = regex.compile(r"[^\P{L}\p{Latin}\p{Common}]|[\ufffd\p{Co}]")
_UNSPACED = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}]{1,3}")
_LETTER = regex.compile(r"[\p{L}\ufffd\p{Co}]")
_SENTENCE_END = regex.compile(r"(?<=[।。?!]|\w{3}\.)\s+")

_SUBSTANTIAL_SHARE, _SUBSTANTIAL_WORDS = 0.25, 1000
_NEGLIGIBLE_SHARE = 0.05
_LONG_SENTENCE = 10
_LONGEST_WORD = 30


class _Kind(Enum):
    ENGLISH = auto()
    OTHER = auto()
    NEITHER = auto()


def english_part(pages: list[Page]) -> tuple[list[Page], list[Text]]:
    """The pages without their other languages, and a notice if they had any.

    Raises:
        NotEnglishError: If little but another language, or garbled text, is there.
    """
    counts: Counter[_Kind] = Counter()
    english = [
        replace(page, text="\n".join(_english_of(line, counts) for line in page.text.split("\n")))
        for page in pages
    ]
    if counts[_Kind.OTHER] <= _NEGLIGIBLE_SHARE * counts.total():
        return pages, []
    enough = min(_SUBSTANTIAL_SHARE * counts.total(), _SUBSTANTIAL_WORDS)
    if counts[_Kind.ENGLISH] < enough and counts[_Kind.OTHER] > counts[_Kind.NEITHER]:
        raise NotEnglishError
    notice = _(
        "Part of this document is not in English, or comes out garbled. "
        "Only its English is searched."
    )
    return english, [notice]


def _english_of(line: str, counts: Counter[_Kind]) -> str:
    """Also counts the line's words of each kind. A row is kept whole, or not at all."""
    is_row = line.startswith("|")
    parts = cells_of(line) if is_row else _SENTENCE_END.split(line)
    kinds = []
    for part in parts:
        words = _words(part)
        kinds.append(_kind_of(words))
        foreign = sum(1 for word in words if _OTHER_SCRIPT.search(word))
        counts[_Kind.OTHER] += foreign
        counts[kinds[-1]] += len(words) - foreign
    if _Kind.OTHER not in kinds or (is_row and _Kind.ENGLISH in kinds):
        return line
    return " ".join(part for part, kind in zip(parts, kinds, strict=True) if kind is _Kind.ENGLISH)


def _words(text: str) -> list[str]:
    tokens = _UNSPACED.sub(r"\g<0> ", text).split()
    return [
        token for token in tokens if _LETTER.search(token) and not _ADDRESS_OR_CODE.search(token)
    ]


def _kind_of(words: list[str]) -> _Kind:
    latin = [word for word in words if not _OTHER_SCRIPT.search(word)]
    bare = [word.strip(".,:;!?()*\"'“”‘’").lower() for word in latin]
    english = sum(word in _ENGLISH_WORDS or bool(_ENGLISH_ENDING.search(word)) for word in bare)
    if len(latin) < 0.4 * len(words) or (len(latin) < len(words) and not english):
        return _Kind.OTHER if 2 * len(latin) <= len(words) else _Kind.NEITHER
    shared = len(_SHARED_WORDS.intersection(bare))
    if (english and english + shared / 2 >= len(latin) / 8) or shared >= max(2, len(latin) / 4):
        return _Kind.ENGLISH
    return _Kind.OTHER if _is_other_prose(latin) or _is_garbled(latin) else _Kind.NEITHER


def _is_other_prose(words: list[str]) -> bool:
    """Of words with no English among them. Names have capitals, or commas between them."""
    lower = [word for word in words if word[0].islower() and not word.endswith(",")]
    if len(lower) < max(3, len(words) / 2):
        return False
    small = {word for word in lower if len(word) <= 3}
    long_sentence = len(lower) >= _LONG_SENTENCE and len(small) >= 2
    return len(_FOREIGN_WORDS.intersection(lower)) >= 2 or (
        long_sentence and _SHARED_WORDS.isdisjoint(small)
    )


def _is_garbled(words: list[str]) -> bool:
    """Old Indian fonts, and fonts with no map to Unicode, give letters without vowels or sense."""
    text = "".join(words)
    letters = _LETTER.findall(text)
    # Codes have no vowels either, but they are in capitals, and are of much the same length.
    coded = sum(map(str.isupper, letters)) > len(letters) / 2
    varied = len({len(word) for word in words}) >= (5 if coded else 2)
    if len(letters) < 12 or not (varied or max(map(len, words)) > _LONGEST_WORD):
        return False
    # Two in five English letters are vowels, though a few words can have far fewer.
    vowels = sum(letter in "aeiouy" for letter in fold(text)) / len(letters)
    accented = sum(not letter.isascii() for letter in letters) / len(letters)
    return vowels < (0.26 if len(letters) >= 40 else 0.2) or accented > 0.5
