"""Text as words, figures and signs, with IDs, dates and times set aside."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache

import regex

from services.amounts.lexicon import Kind, Numeral, currency_of, is_in, look_up, short_scale
from services.amounts.tamil import split_tamil
from services.text.words import ascii_digits, fold

_BLANK = "\ufffc"
_NEVER_AMOUNTS = regex.compile(
    r"""(?<!\w)\w+://\S+ | (?<![\w.-])[\w.-]+@[a-z][\w.-]*
    | \d{1,2}:\d\d(?::\d\d)? | (?<=\bat\ )\d\d?\ (?:(?:to|past)\ )?\d\d?(?![\d,]|\.\d)
    | (?<!\d)\d{1,4}([-/.])\d{1,2}\1\d{1,4}(?!\d) | (?<!\d)\d+/\d+
    | [*•]{2,}\ ?\d+ | (?<![\d.])\d{13,}""",
    regex.VERBOSE | regex.IGNORECASE,
)
_TOKEN = regex.compile(
    r"(?<figure>\d+(?:[.,]\d+)*|(?<![\w.])\.\d+)|(?<word>[\p{L}\p{M}][\p{L}\p{M}\p{Cf}]*)|\S"
)
_WELL_GROUPED = regex.compile(r"(\d{0,15}|\d{1,3}(,\d\d){0,5}(,\d{3}){1,4})(\.\d{1,12})?")
_JOINING_HYPHEN = regex.compile(
    r"(?<=ty|hundred|thousand)-(?=\p{L})|-(?=hundred|thousand)", regex.I
)


@dataclass(frozen=True)
class Token:
    text: str
    start: int
    end: int
    numeral: Numeral | None = None
    malformed: bool = False

    def has(self, *kinds: Kind) -> bool:
        return self.numeral is not None and self.numeral.kind in kinds


class Tokens(list[Token]):
    def at(self, index: int) -> Token:
        """The token there, or an empty one beyond either end."""
        return self[index] if 0 <= index < len(self) else Token("", -1, -1)


def tokenise(text: str, ignore: Iterable[str] = ()) -> Tokens:
    text = _JOINING_HYPHEN.sub(" ", _NEVER_AMOUNTS.sub(_blanks, text))
    for name in sorted(filter(str.strip, ignore), key=len, reverse=True):
        whole = rf"(?<!\w){regex.escape(name)}(?!\w)"
        text = regex.sub(whole, _blanks, text, flags=regex.IGNORECASE)
    tokens = Tokens()
    for match in _TOKEN.finditer(text):
        if match["figure"]:
            tokens.append(_figure(match, text))
        elif match["word"]:
            tokens.extend(_word(match, tokens.at(len(tokens) - 1), text))
        else:
            sign = fold(match[0]) if currency_of(match[0]) else match[0].replace("−", "-")
            tokens.append(Token(sign, *match.span()))
    return tokens


def scale_of(word: str) -> Decimal | None:
    """What a folded word multiplies the digits before it by: "lakhs", "k", "हजार", "லட்சத்திற்கு"."""
    numerals = [short_scale(word)] if len(word) == 1 else _numerals(word)
    match numerals:
        case [Numeral(Kind.SCALE, value)]:
            return value
    return None


def _blanks(match: regex.Match[str]) -> str:
    return _BLANK * len(match[0])


def _figure(match: regex.Match[str], text: str) -> Token:
    digits = ascii_digits(match[0])
    before = _touching(r"(?r)[\p{L}\p{M}_]*$", text[: match.start()])
    after = _touching(r"^[\p{L}\p{M}_]*", text[match.end() :])
    hyphened = _touching(r"\b\p{Lu}{2,}(?=-$)", text[: match.start()])
    if any(word and not currency_of(word) for word in (before, hyphened)) or not _is_unit(after):
        return Token(_BLANK, *match.span())
    if not _WELL_GROUPED.fullmatch(digits):
        return Token(digits, *match.span(), Numeral(Kind.FIGURE, Decimal(0)), malformed=True)
    return Token(digits, *match.span(), Numeral(Kind.FIGURE, Decimal(digits.replace(",", ""))))


def _touching(pattern: str, text: str) -> str:
    match = regex.search(pattern, text)
    return fold(match[0]) if match else ""


def _is_unit(word: str) -> bool:
    return bool(
        not word
        or currency_of(word)
        or currency_of(word, "hundredths")
        or short_scale(word)
        or is_in(word, "particles")
        or _numerals(word)
    )


def _word(match: regex.Match[str], previous: Token, text: str) -> Iterator[Token]:
    word, (start, end) = fold(match[0]), match.span()
    scale = short_scale(word) if previous.has(Kind.FIGURE, Kind.NUMBER) else None
    if scale and word == "so":
        # Hindi for a hundred in "paanch so", but not in "send five so that ...".
        is_hindi = regex.match(r"\s*($|rs|rup|bhej|ka\b|de\b)", text[end:], regex.IGNORECASE)
        yield Token(word, start, end, scale if is_hindi and previous.has(Kind.NUMBER) else None)
    elif scale:
        may_be_initial = word == "m" or regex.match(r"\.? ?\p{Lu}\p{Ll}{2}", text[end:])
        yield Token(word, start, end, scale, bool(may_be_initial) and previous.end < start)
    elif text[end : end + 1].isdecimal() and not previous.has(Kind.FIGURE):
        yield Token(word, start, end)
    elif rupees := regex.fullmatch(r"(.{3,})(ரூபா.*)", word):
        yield from (Token(word, start, end, numeral) for numeral in _numerals(rupees[1]))
        yield Token(rupees[2], start, end)
    else:
        yield from (Token(word, start, end, numeral) for numeral in _numerals(word) or [None])


@lru_cache(maxsize=4096)
def _numerals(word: str) -> tuple[Numeral, ...]:
    return tuple(look_up(word) or split_tamil(word))
