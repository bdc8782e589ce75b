"""The figures that written text states in digits: a benefit's conditions, or a model's words."""

from collections.abc import Iterator
from decimal import Decimal
from typing import NamedTuple

import regex

from services.amounts.lexicon import (
    OTHER_CURRENCY,
    Kind,
    currency_of,
    is_in,
    look_up,
    looks_misspelt,
)
from services.amounts.tokens import scale_of
from services.text.words import ascii_digits, fold

_DIGITS = r"\d+(?:,\d{2,3})*(?:\.\d+)?"
_WORD = r"[\p{L}\p{M}\p{Cf}]++"
_NUMBER = regex.compile(_DIGITS)
_BEFORE = regex.compile(
    rf"(?r)(?:(?<sign>\p{{Sc}})|(?<!\w['’])(?<word>{_WORD})(?<dot>\.)?)\s{{0,2}}"
)
_SCALE = regex.compile(rf"(?<gap>\s{{1,3}}|-(?=\p{{L}}\S))?(?<word>{_WORD})")
_SMALLER_PART = regex.compile(rf"\s(?<number>{_DIGITS})")
_PER_CENT = regex.compile(r"(?i)\s?(?:%|per ?cent\b|(?:சதவீத|प्रतिशत)[\p{L}\p{M}]*)")
_AFTER = regex.compile(rf"\s?(?:(?i:US) (?=(?i:dollar)))?(?<word>\p{{Sc}}|{_WORD})")
_AFTER_AN_INITIAL = regex.compile(r"[&'’-]\p{L}| & \p{Lu}")
_NEXT_WORD = regex.compile(rf"[\s-]{{1,3}}({_WORD})")
_MORE_DIGITS = regex.compile(r"\s{0,3}\p{N}|[.,]\d")
_OTHER_DOLLAR = regex.compile(r"(?<=\p{L})(?<!US)\$")
_BETWEEN = regex.compile(r"(?ir)between ")
_LONGEST_ABBREVIATION = 3
_LONGEST_RANGE = 40
_CRORE = 10**7


class Figure(NamedTuple):
    amount: Decimal
    unit: str
    """A currency code, `%`, or empty for a plain number."""

    @property
    def is_money(self) -> bool:
        return self.unit not in ("", "%")

    def __str__(self) -> str:
        return f"{self.amount.normalize():f} {self.unit}".strip()


def find_figures(text: str) -> Iterator[tuple[Figure, int, int]]:
    """Each figure with its start and end. "Rs 1.5 lakh" and "₹1,50,000" are the same figure."""
    text, end = ascii_digits(text), 0
    while number := _NUMBER.search(text, end):
        unit, start = _unit_before(text, end, number.start())
        amount, end = _scaled(text, _value(number[0]), number.end())
        if end == number.end():
            amount *= _scale_of_range(text, start, end, amount)
        unit, end = _unit_after(text, end, unit)
        yield Figure(amount, unit), start, end


def figures(text: str) -> set[Figure]:
    return {figure for figure, _start, _end in find_figures(text)}


def is_whole(text: str, start: int, end: int) -> bool:
    """Whether a figure is all of its amount. "₹50 000", "₹5 thousnd" and "सवा 2 लाख" hold more."""
    before, after = _BEFORE.match(text, 0, start), _NEXT_WORD.match(text, end)
    shifts = look_up(fold(before["word"] or "")) if before else []
    word = fold(after[1]) if after else ""
    return not (
        _MORE_DIGITS.match(text, end)
        or _OTHER_DOLLAR.match(text, start)
        or any(numeral.kind is Kind.SHIFT for numeral in shifts)
        or (not is_in(word, "weak") and (look_up(word) or looks_misspelt(word, scales_only=True)))
    )


def _value(digits: str) -> Decimal:
    return Decimal(digits.replace(",", ""))


def _scaled(text: str, amount: Decimal, end: int) -> tuple[Decimal, int]:
    """With the scales that follow, and the smaller parts, as in "2 lakh 50 thousand"."""
    size, end = _scales_at(text, end, amount)
    amount *= size
    while size > 1 and (part := _SMALLER_PART.match(text, end)):
        count = _value(part["number"])
        smaller, after = _scales_at(text, part.end(), count)
        if smaller == 1 or count * smaller >= size:
            break
        amount, size, end = amount + count * smaller, smaller, after
    return amount, end


def _scale_of_range(text: str, start: int, end: int, low: Decimal) -> Decimal:
    """The lakh of "₹1-2 lakh" is also the 1's. That of "₹500 to 1 lakh" is not the 500's."""
    if not (high := _NUMBER.search(text, end, end + _LONGEST_RANGE)):
        return Decimal(1)
    _unit, high_start = _unit_before(text, end, high.start())
    joiner, count = fold(text[end:high_start].strip()), _value(high[0])
    is_between = is_in(joiner, "and") and _BETWEEN.match(text, 0, start)
    if low < count and (is_in(joiner, "range") or is_between):
        return _scales_at(text, high.end(), count)[0]
    return Decimal(1)


def _scales_at(text: str, end: int, count: Decimal) -> tuple[Decimal, int]:
    """Their product, as "5 hundred thousand" has two, and where they end."""
    size = Decimal(1)
    while (found := _SCALE.match(text, end)) and (scale := scale_of(fold(found["word"]))):
        if scale <= size or _is_another_word(found, count, scale):
            break
        size, end = size * scale, found.end()
    return size, end


def _is_another_word(found: regex.Match[str], count: Decimal, scale: Decimal) -> bool:
    """As in "₹500 M&S voucher", "₹100 L size", "4K TV" and "₹5,000 grand prize"."""
    word, following = fold(found["word"]), _NEXT_WORD.match(found.string, found.end())
    if len(word) > 1:
        return bool(following and is_in(word, "weak") and (following[1].istitle() or count >= 1000))
    if following and is_in(fold(following[1]), "screens"):
        return True
    is_too_large = following and count * scale >= _CRORE
    return bool(
        found["gap"] and (is_too_large or _AFTER_AN_INITIAL.match(found.string, found.end()))
    )


def _unit_before(text: str, earliest: int, start: int) -> tuple[str, int]:
    if found := _BEFORE.match(text, earliest, start):
        word = found["sign"] or found["word"]
        ends_sentence = found["dot"] and len(word) > _LONGEST_ABBREVIATION
        if not ends_sentence and (code := _currency(word)):
            return code, found.start()
    return "", start


def _unit_after(text: str, end: int, before: str) -> tuple[str, int]:
    if per_cent := _PER_CENT.match(text, end):
        return "%", per_cent.end()
    found = _AFTER.match(text, end)
    if found and (code := _currency(found["word"])):
        # The sign of "2 ₹500 vouchers" belongs to the second number.
        following = _NUMBER.search(text, found.end(), found.end() + 4)
        if not (following and _unit_before(text, found.start(), following.start())[0]):
            return code, found.end()
    return before, end


def _currency(word: str) -> str | None:
    """RuPay is a card network, though "rupay" is also how people type rupees."""
    code = None if word == "RuPay" else currency_of(fold(word))
    return None if code == OTHER_CURRENCY else code
