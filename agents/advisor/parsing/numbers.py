"""The numbers of a message, placed among its marks. `services.amounts` adds them up."""

from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal

import regex

from agents.advisor.parsing.marks import NUMBER, WORD, Clause, Mark, clauses_of, marks_in
from services.amounts.grammar import read_number
from services.amounts.lexicon import Kind, currency_of, is_in, looks_misspelt
from services.amounts.tokens import Tokens, tokenise
from services.text.words import fold

_HOME_CURRENCIES = (None, "INR", "BDT")
_RESPELLINGS = [
    (regex.compile(pattern), replacement)
    for pattern, replacement in (
        (r"(?<=^|\s)([1-9]\d) ?/?[mf]\b", r"\1 yo"),
        (r"(?<=\d)(?=\p{L})|(?<=[\p{L}\p{M}])(?=\d)", " "),
        (r"\bp\. ?([am])\b\.?", r"p\1"),
        (r"\b(rs|tk|approx|govt|pvt|yrs|रु|ரூ)\.", r"\1 "),
        (r"\b([lk])(p[am])\b", r"\1 \2"),
        (r"(?<![\d,])(\d\d),(?=\d{4}|\d\d ?k\b)", r"\1, "),
    )
]


@dataclass(frozen=True)
class Number(Mark):
    value: Decimal
    is_money: bool
    """Whether it came with a currency or a scale, as no age does."""
    is_doubtful: bool
    """Part of a range, misspelt, badly grouped or in a foreign currency."""


def clauses_with_numbers(text: str) -> list[Clause]:
    text = fold(text)
    for pattern, replacement in _RESPELLINGS:
        text = pattern.sub(replacement, text)
    marks = marks_in(text, "profile")
    for number in _numbers(tokenise(text)):
        covered = [mark for mark in marks if mark.start < number.end and number.start < mark.end]
        if any(mark.kind in (WORD, NUMBER) for mark in covered):
            marks = [*(mark for mark in marks if mark not in covered), number]
    return clauses_of(sorted(marks, key=lambda mark: mark.start))


def _numbers(tokens: Tokens) -> Iterator[Number]:
    index = 0
    while index < len(tokens):
        read = _read(tokens, index)
        if read is None:
            index += 1
            continue
        start, (value, index) = index, read
        upper = _read(tokens, index + 1) if _joins_range(tokens, start, index) else None
        if upper:
            index = upper[1]
        yield _placed(tokens, start, index, value, is_range=upper is not None)


def _read(tokens: Tokens, start: int) -> tuple[Decimal, int] | None:
    read = read_number(tokens, start)
    if read is None:
        return None
    end = read[1]
    last = tokens[end - 1]
    if end - start > 2 and last.has(Kind.FIGURE) and len(last.text) <= 2:
        return read_number(Tokens(tokens[: end - 1]), start)  # "45k 28 years old"
    is_ordinary_word = tokens[start].start == last.start and is_in(last.text, "weak")
    if is_ordinary_word and (read[0] < 20 or (len(tokens) > 1 and last.text in ("saath", "sath"))):
        return None
    return read


def _joins_range(tokens: Tokens, start: int, end: int) -> bool:
    word = tokens.at(end).text
    opened = is_in(tokens.at(start - 1).text, "between")
    return is_in(word, "range") or (opened and is_in(word, "and"))


def _placed(tokens: Tokens, start: int, end: int, value: Decimal, *, is_range: bool) -> Number:
    own, following = tokens[start:end], tokens.at(end)
    before, after = currency_of(tokens.at(start - 1).text), currency_of(following.text)
    # The ₹ of "28 ₹45,000" belongs to the second number.
    if after and tokens.at(end + 1).has(Kind.FIGURE):
        after = None
    misspelt = not following.numeral and looks_misspelt(following.text, scales_only=True)
    first = start - 1 if before else start
    if tokens.at(start - 1).text == "-" and currency_of(tokens.at(start - 2).text):
        first, value = start - 2, -value
    elif _is_minus(tokens, first - 1):
        first, value = first - 1, -value
    return Number(
        NUMBER,
        tokens[first].start,
        tokens[end if after or misspelt else end - 1].end,
        value,
        is_money=bool(before or after) or any(token.has(Kind.SCALE) for token in own[1:]),
        is_doubtful=is_range
        or any(token.malformed for token in own)
        or any(currency not in _HOME_CURRENCIES for currency in (before, after))
        or misspelt,
    )


def _is_minus(tokens: Tokens, index: int) -> bool:
    """The dashes of "age-28" and "age - 28" are punctuation."""
    sign = tokens.at(index)
    leads = sign.end == tokens.at(index + 1).start and tokens.at(index - 1).end != sign.start
    return is_in(sign.text, "minus") or (sign.text == "-" and leads)
