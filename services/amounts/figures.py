"""The figures that written text states in digits: a benefit's conditions, or a model's words."""

from collections.abc import Iterator
from decimal import Decimal
from typing import NamedTuple

import regex

from services.amounts.lexicon import OTHER_CURRENCY, currency_of, is_in
from services.amounts.tokens import scale_of
from services.text.words import ascii_digits, fold

_DIGITS = r"\d+(?:,\d{2,3})*(?:\.\d+)?"
_WORD = r"[\p{L}\p{M}\p{Cf}]++"
_NUMBER = regex.compile(_DIGITS)
_BEFORE = regex.compile(
    rf"(?r)(?:(?<sign>\p{{Sc}})|(?<!\w['’])(?<word>{_WORD})(?<dot>\.)?)\s{{0,2}}"
)
_SCALE = regex.compile(rf"(?<gap>\s)?(?<word>{_WORD})")
_SMALLER_PART = regex.compile(rf"\s(?<number>{_DIGITS})")
_PER_CENT = regex.compile(r"(?i)\s?(?:%|per ?cent\b|(?:சதவீத|प्रतिशत)[\p{L}\p{M}]*)")
_AFTER = regex.compile(rf"\s?(?:(?i:US) (?=(?i:dollar)))?(?<word>\p{{Sc}}|{_WORD})")
_NAME_GOES_ON = regex.compile(r"[&'’-]\p{L}|\.? \p{Lu}\p{Ll}| & \p{Lu}")
_BETWEEN = regex.compile(r"(?ir)between ")
_LONGEST_ABBREVIATION = 3
_LONGEST_RANGE = 40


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
    while (found := _SCALE.match(text, end)) and (scale := scale_of(word := fold(found["word"]))):
        is_letter, is_word = len(word) == 1, is_in(word, "weak")
        # "₹500 M&S voucher", "₹500 Grand Hotel voucher", "₹5,000 grand prize".
        is_name = found["gap"] and _NAME_GOES_ON.match(text, found.end())
        if scale <= size or ((is_letter or is_word) and is_name) or (is_word and count >= 1000):
            break
        size, end = size * scale, found.end()
    return size, end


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
