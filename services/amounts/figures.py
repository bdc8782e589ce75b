"""The figures that a text states, so that two texts can be compared."""

from collections.abc import Iterator
from decimal import Decimal
from typing import NamedTuple

import regex

from services.text.words import ascii_digits

SCALES = {
    "k": 10**3,
    "thousand": 10**3,
    "lakh": 10**5,
    "lac": 10**5,
    "million": 10**6,
    "crore": 10**7,
    "cr": 10**7,
    "லட்சம்": 10**5,
    "கோடி": 10**7,
    "लाख": 10**5,
    "करोड़": 10**7,
}
_UNITS = {
    "INR": r"₹|\brs\b\.?|\brs(?=\d)|\binr|\brupees?\b|ரூபாய|ரூ\.|रुप[यए]|रु\.",
    "USD": r"\$|\busd|\b(?:US\ )?dollars?\b|டாலர|डॉलर",
    "BDT": r"৳|\bbdt|\btk\b\.?|\btk(?=\d)|\btaka\b",
    "EUR": r"€|\beur(?:os?)?\b",
    "GBP": r"£|\bgbp|\bpounds?\b",
    "%": r"%|\bper\ ?cent\b|சதவீத|प्रतिशत",
}
_CURRENCY = "|".join(pattern for unit, pattern in _UNITS.items() if unit != "%")
_FIGURE = regex.compile(
    rf"(?:(?P<unit>{_CURRENCY})\s?)?(?P<number>\d+(?:,\d{{2,3}})*(?:\.\d+)?)"
    rf"(?:\s?(?P<scale>{'|'.join(SCALES)})s?\b)?"
    rf"(?:\s?(?P<unit>{_UNITS['%']}|(?:{_CURRENCY})(?!\s?\d)))?",
    regex.IGNORECASE,
)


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
    for match in _FIGURE.finditer(ascii_digits(text)):
        amount = Decimal(match["number"].replace(",", ""))
        scale = SCALES.get((match["scale"] or "").lower(), 1)
        yield Figure(amount * scale, _unit(match["unit"] or "")), *match.span()


def figures(text: str) -> set[Figure]:
    return {figure for figure, _start, _end in find_figures(text)}


def _unit(written: str) -> str:
    for unit, pattern in _UNITS.items():
        if written and regex.fullmatch(pattern, written, regex.IGNORECASE):
            return unit
    return ""
