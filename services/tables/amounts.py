"""Amounts as people write them: "Rs. 1,50,000/-", "2 lakh", "1.234,50 €"."""

import re
from collections.abc import Sequence
from decimal import Decimal
from typing import Literal, NamedTuple

import regex
from babel.numbers import is_currency

from services.amounts import lexicon
from services.amounts.tokens import scale_of
from services.bounds import TABLE_VALUE_CHARS
from services.language import _
from services.tables.cells import Number, all_match, plain
from services.tables.errors import CellError

DecimalMark = Literal[".", ","]

_SIMPLE = re.compile(r"-?[0-9]{1,30}(?:\.(?:[0-9]{1,2}|[0-9]{4,30}))?")
_SCIENTIFIC = re.compile(r"[-+]?\d(?:[.,]\d{1,30})?e[-+]?\d{1,2}")
_WRITTEN = regex.compile(
    r"(?P<sign>[-+]?) ?(?P<before>[^\d,+-]*?) ?(?P<inner>-?)"
    # The dot of "Rs.500" or "ரூ.500" is no decimal point.
    r"(?P<digits>\d(?:[\d.,' ]*\d)?|(?<![\p{L}\p{M}])[.,]\d+)"
    r"(?P<rest>\D*)"
)
_FIRST_WORD = regex.compile(r" ?([\p{L}\p{M}]+)\.?")
_ENDING = re.compile(r"(?: ?/[-=]|[.,]-)? ?(?P<after>[^+-]*?)(?: ?/-)?(?: ?only)?(?P<trailing>-?)")
# Western and Indian grouping, by the mark that would then begin the decimals.
_SHAPES: dict[DecimalMark, re.Pattern[str]] = {
    ".": re.compile(
        r"(\d*|[1-9]\d{0,2}(?:[, ']\d{3})+|[1-9]\d?(?:[, ]\d\d)+[, ]\d{3})(?:\.(\d+))?"
    ),
    ",": re.compile(r"(\d*|[1-9]\d{0,2}(?:[. ']\d{3})+)(?:,(\d+))?"),
}
_US_DOLLARS = re.compile(r"^us ?(?=\$|dollar)")
_POINT_CURRENCIES = frozenset({"INR", "USD", "GBP"})
_SHARED_SIGNS = frozenset("¥")
"""Yen or yuan. A conversation says which it took, and a table cannot."""


class Amount(NamedTuple):
    number: Decimal
    currency: str | None = None
    """If the cell names one."""


class Amounts:
    """Observe every cell first: one that is plain settles those that could be read two ways."""

    def __init__(self, mark: DecimalMark | None = None, *, semicolons: bool = False) -> None:
        self._given = mark
        self._semicolons = semicolons
        self._seen: set[DecimalMark] = set()

    def observe(self, cell: str) -> None:
        if isinstance(cell, Number):
            return
        if _SIMPLE.fullmatch(cell):
            if "." in cell:
                self._seen.add(".")
        elif len(readings := _readings(cell)) == 1:
            self._seen.update(readings)

    def observe_column(self, cells: Sequence[str]) -> None:
        # Simple cells can only show a decimal point, so once one has, they add nothing.
        if "." not in self._seen or not all_match(_SIMPLE, cells):
            for cell in set(cells):
                self.observe(cell)

    def parse(self, cell: str) -> Amount:
        if _SIMPLE.fullmatch(cell):
            return Amount(Decimal(cell))
        readings = _readings(cell)
        if not readings:
            raise CellError(_("This is not an amount. Write a number, such as 1500."))
        if len(set(readings.values())) == 1:
            return next(iter(readings.values()))
        if mark := self._mark(cell, readings["."].currency):
            return readings[mark]
        raise CellError(
            _(
                "This amount could be {one} or {other}. Write it with no thousands separator,"
                " and with two decimals or none.",
                one=f"{readings['.'].number.normalize():f}",
                other=f"{readings[','].number.normalize():f}",
            )
        )

    def _mark(self, cell: str, currency: str | None) -> DecimalMark | None:
        if self._given:
            return self._given
        if self._seen:
            return next(iter(self._seen)) if len(self._seen) == 1 else None
        # 1,500 is thousands, unless semicolons hint at a spreadsheet with decimal commas.
        if "," in cell and (currency in _POINT_CURRENCIES or not self._semicolons):
            return "."
        return None


def _readings(cell: str) -> dict[DecimalMark, Amount]:
    """What the cell means under each decimal mark that fits it."""
    if len(cell.strip()) > TABLE_VALUE_CHARS:
        return {}
    text = plain(cell).replace("−", "-").replace("–", "-").replace("’", "'").lstrip("'")
    if _SCIENTIFIC.fullmatch(text):
        return dict.fromkeys(_SHAPES, Amount(Decimal(text.replace(",", "."))))
    if text.startswith("(") and text.endswith(")"):
        text = f"-{text[1:-1]}"
    if not (match := _WRITTEN.fullmatch(text)):
        return {}
    scale, rest = _split_scale(match["rest"])
    if not (ending := _ENDING.fullmatch(rest)):
        return {}
    currencies = {currency_of(unit) for unit in (match["before"], ending["after"]) if unit}
    minuses = (match["sign"], match["inner"], ending["trailing"]).count("-")
    if None in currencies or len(currencies) > 1 or minuses > 1:
        return {}
    currency = next(iter(currencies), None)
    factor = (scale or 1) * (-1 if minuses else 1)
    readings = {}
    for mark, shape in _SHAPES.items():
        if parts := shape.fullmatch(match["digits"]):
            number = Decimal(f"{re.sub('[^0-9]', '', parts[1]) or 0}.{parts[2] or ''}")
            readings[mark] = Amount(number * factor, currency)
    is_exact = isinstance(cell, Number) or (scale and "." in match["digits"])
    return dict.fromkeys(_SHAPES, readings["."]) if is_exact and "." in readings else readings


def _split_scale(text: str) -> tuple[Decimal | None, str]:
    word = _FIRST_WORD.match(text)
    if word and (scale := scale_of(word[1])):
        return scale, text[word.end() :]
    return None, text


def currency_of(written: str) -> str | None:
    """The ISO code for a code in any case, a symbol or a name: "usd", "₹", "Rs.", "rupees"."""
    unit = plain(written).removesuffix(".")
    if is_currency(unit.upper()):
        return unit.upper()
    name = _US_DOLLARS.sub("", unit)
    code = None if " " in name or name in _SHARED_SIGNS else lexicon.currency_of(name)
    return None if code == lexicon.OTHER_CURRENCY else code
