"""Adding up a run of numerals: "साढ़े तीन लाख पचास हज़ार", "two and a half lakh", "1.5 Cr"."""

from dataclasses import dataclass, field
from decimal import Decimal

from services.amounts.lexicon import Kind, Numeral, is_english_number, is_in
from services.amounts.tokens import Tokens


@dataclass
class _Sum:
    """Finished groups as (value, scale), largest first, and the group still being read."""

    groups: list[tuple[Decimal, Decimal]] = field(default_factory=list)
    current: Decimal | None = None
    shift: Decimal = Decimal(0)
    # The next word may be added only if it is below this: 10 after "twenty", 0 after a figure.
    room: Decimal = Decimal(0)

    def take(self, numeral: Numeral) -> bool:
        """Take the numeral in, unless it cannot continue this number."""
        value = numeral.value
        if numeral.kind is Kind.SCALE:
            return self._multiply(value, implies_one=numeral.implies_one)
        if numeral.kind is Kind.SHIFT:
            if self.current is not None or self.shift:
                return False
            self.shift = value
        elif self.current is None:
            if self.groups and value >= self.groups[-1][1]:
                return False
            self.current, self.shift = value + self.shift, Decimal(0)
            self.room = _room_after(numeral)
        elif numeral.kind is not Kind.FIGURE and 0 < value < max(self.room, Decimal(1)):
            self.current += value
            self.room = _room_after(numeral)
        else:
            return False
        return True

    def total(self) -> Decimal:
        rest = self._open_value(Decimal(0))
        if self.groups and 0 < rest < 1 and self.room < 0:
            rest *= self.groups[-1][1]  # "a lakh and a half"
        return sum((value for value, _ in self.groups), rest) if self.groups else rest

    def _open_value(self, default: Decimal) -> Decimal:
        if self.current is not None:
            return self.current
        return 1 + self.shift if self.shift else default

    def _multiply(self, scale: Decimal, *, implies_one: bool) -> bool:
        is_counted = implies_one or self.current is not None or self.shift
        if self.groups and not is_counted and scale <= self.groups[-1][1]:
            return False
        smaller = [value for value, size in self.groups if size < scale]
        kept = self.groups[: len(self.groups) - len(smaller)]
        value = sum(smaller, self._open_value(Decimal(0 if smaller else 1))) * scale
        if (kept and value >= kept[-1][1]) or value >= 10**18:
            return False
        whole = value.to_integral_value()
        self.groups = [*kept, (whole if whole == value else value.normalize(), scale)]
        self.current, self.shift = None, Decimal(0)
        return True


def _room_after(numeral: Numeral) -> Decimal:
    if numeral.kind is Kind.FRACTION:
        return Decimal(-1)
    if numeral.kind is Kind.FIGURE or numeral.value < 20 or numeral.value % 10:
        return Decimal(0)
    return Decimal(10 if numeral.value % 100 else 100)


def read_number(tokens: Tokens, start: int) -> tuple[Decimal, int] | None:
    """The number that starts at a token, and the index after its last token."""
    number, index = _Sum(), start
    while True:
        numeral = tokens.at(index).numeral
        if numeral and number.take(numeral):
            index += 1
        elif number.current and number.current < 10 and _is_spoken_hundreds(tokens, start, index):
            number.current, number.room = number.current * 100, Decimal(100)
        elif decimals := _decimals(tokens, index):
            number.current = (number.current or 0) + Decimal(f"0.{''.join(decimals)}")
            number.room = Decimal(0)
            index += 1 + len(decimals)
        elif index > start and (skipped := _connectives(tokens, start, index, number)):
            index += skipped
        else:
            return (number.total(), index) if index > start else None


def _is_spoken_hundreds(tokens: Tokens, start: int, index: int) -> bool:
    """Whether the run so far is the "two" of "two fifty"."""
    first, second = tokens[start], tokens.at(index)
    if index != start + 1 or not (first.numeral and second.numeral):
        return False
    in_english = is_english_number(first.text) and is_english_number(second.text)
    return in_english and 0 < first.numeral.value < 10 <= second.numeral.value


def _decimals(tokens: Tokens, index: int) -> list[str]:
    """The digits spoken after "point"."""
    digits: list[str] = []
    if not is_in(tokens.at(index).text, "point"):
        return digits
    for token in tokens[index + 1 : index + 7]:
        if not (token.numeral and token.has(Kind.NUMBER, Kind.FIGURE)) or token.numeral.value % 1:
            break
        if digits and digits[-1][1:] == "0" and token.numeral.value < 10:
            digits[-1] = digits[-1][0]  # "point twenty five"
        digits.append(token.text if token.text.isdecimal() else str(int(token.numeral.value)))
    return digits


def _connectives(tokens: Tokens, start: int, index: int, number: _Sum) -> int:
    """How many words, such as "and a", stand between two parts of one number."""
    word, following = tokens.at(index).text, tokens.at(index + 1)
    if word in ("a", "of") and tokens[index - 1].has(Kind.FRACTION):
        length = 2 if following.text == "a" else 1
        return length if tokens.at(index + length).has(Kind.SCALE) else 0
    if not is_in(word, "and") or is_in(tokens.at(start - 1).text, "between"):
        return 0
    length = 2 if following.text == "a" else 1
    if tokens.at(index + length).has(Kind.FRACTION):
        return length
    after_scale = number.groups and number.current is None
    return 1 if after_scale and following.has(Kind.NUMBER) else 0
