"""Finding the amounts in a message, and deciding whether it names exactly one."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Literal

import regex

from services.amounts.context import is_doubtful, is_something_else, is_verb
from services.amounts.figures import Figure
from services.amounts.grammar import read_number
from services.amounts.lexicon import currency_of, is_in
from services.amounts.tokens import Tokens, tokenise

_PAISA = Decimal("0.01")
# Room for "500 in Swiss francs".
_WORDS_BEFORE_CURRENCY = 3
_US_SIGN = regex.compile(r"(?i)\bUS ?\$")
_CLOSINGS = ("/", "-", "=", ".", "only")


@dataclass(frozen=True)
class Amount:
    value: Decimal
    start: int
    end: int
    currency: str | None


@dataclass(frozen=True)
class Unclear:
    reason: Literal["range", "several", "negative", "foreign", "too_precise"]


@dataclass(frozen=True)
class _Phrase:
    """An amount, placed by token."""

    value: Decimal
    start: int
    end: int
    currency: str | None
    doubtful: bool


def find_amounts(text: str) -> list[Amount]:
    """Every amount that can be read with confidence. A span includes its currency."""
    tokens = tokenise(text)
    return [
        Amount(
            phrase.value, tokens[phrase.start].start, tokens[phrase.end - 1].end, phrase.currency
        )
        for phrase in _phrases(tokens)
        if not phrase.doubtful
    ]


def read_amount(text: str, ignore: Iterable[str] = ()) -> Decimal | Unclear | None:
    """The one amount in rupees that a message names. `ignore` holds names, such as payees."""
    tokens = tokenise(text, ignore)
    phrases = _phrases(tokens)
    if not phrases or any(phrase.doubtful for phrase in phrases):
        return None
    if any(_is_foreign(tokens, phrase) for phrase in phrases):
        return Unclear("foreign")
    if len(phrases) > 1:
        # Even equal amounts: "500 to Meena and 500 to Ravi" is not one payment of 500.
        return Unclear("range" if _is_range(tokens, phrases[0], phrases[1]) else "several")
    value = phrases[0].value
    if value < 0:
        return Unclear("negative")
    # Three written decimals may be a European thousand: "1.500".
    if value.compare_total(value.quantize(_PAISA)) < 0 or value % _PAISA:
        return Unclear("too_precise")
    return value


def read_typed_amount(text: str) -> Figure | None:
    """The amount that a box holds and nothing else, so that even "2026" is no year."""
    tokens = tokenise(_US_SIGN.sub("$", text))
    while tokens and tokens[-1].text in _CLOSINGS:
        tokens.pop()
    match _phrases(tokens, is_an_amount=True):
        case [phrase] if not phrase.doubtful and (phrase.start, phrase.end) == (0, len(tokens)):
            return Figure(phrase.value, phrase.currency or "")
    return None


def _phrases(tokens: Tokens, *, is_an_amount: bool = False) -> list[_Phrase]:
    found: list[_Phrase] = []
    for value, start, end in _numbers(tokens):
        previous = found[-1] if found else None
        doubtful = is_doubtful(tokens, start, end)
        if currency := currency_of(tokens.at(end).text, "hundredths"):
            # पैसे also means "money", so "500 पैसे" may well be ₹500.
            phrase = _Phrase(value / 100, start, end + 1, currency, doubtful or value >= 100)
            if previous and _continues(tokens, previous, phrase):
                found.pop()
                phrase = _with_hundredths(previous, phrase)
            found.append(phrase)
            continue
        phrase = _with_currency(tokens, _Phrase(value, start, end, None, doubtful), previous)
        if is_an_amount or phrase.currency or not is_something_else(tokens, start, end, value):
            found.append(_with_sign(tokens, phrase, start, previous))
    return found


def _numbers(tokens: Tokens) -> Iterator[tuple[Decimal, int, int]]:
    index = 0
    while index < len(tokens):
        if not is_verb(tokens, index) and (number := read_number(tokens, index)):
            value, end = number
            yield value, index, end
            index = end
        else:
            index += 1


def _continues(tokens: Tokens, whole: _Phrase, part: _Phrase) -> bool:
    between = tokens[whole.end : part.start]
    return bool(whole.currency) and all(is_in(t.text, "and") or t.text in ".," for t in between)


def _with_hundredths(whole: _Phrase, part: _Phrase) -> _Phrase:
    value = whole.value + part.value.copy_sign(whole.value)
    return replace(whole, value=value, end=part.end, doubtful=whole.doubtful or part.doubtful)


def _with_currency(tokens: Tokens, phrase: _Phrase, previous: _Phrase | None) -> _Phrase:
    before = phrase.start - 1
    while tokens.at(before).text in (".", "-", ":") and phrase.start - before < 3:
        before -= 1
    is_free = previous is None or previous.end <= before
    if is_free and (currency := currency_of(tokens.at(before).text)):
        # A word before a spelt-out number closes an earlier clause: "रुपये दो" is "give rupees".
        if is_in(tokens[phrase.start].text, "two_or_give") and phrase.end - phrase.start == 1:
            return phrase
        phrase = replace(phrase, start=before, currency=currency)
    after = tokens.at(phrase.end)
    opens_next = len(after.text) == 1 and after.end == tokens.at(phrase.end + 1).start
    opens_next = opens_next and tokens.at(phrase.end + 1).numeral is not None
    if not opens_next and (currency := currency_of(after.text)):
        foreign = phrase.currency if phrase.currency != "INR" else None
        return replace(phrase, end=phrase.end + 1, currency=foreign or currency)
    if phrase.currency is None and (length := _country_length(tokens, phrase.end)):
        currency = currency_of(tokens[phrase.end + length].text)
        return replace(phrase, end=phrase.end + length + 1, currency=currency)
    if after.text == "/" and tokens.at(phrase.end + 1).text == "-":
        return replace(phrase, end=phrase.end + 2, currency=phrase.currency or "INR")
    return phrase


def _country_length(tokens: Tokens, start: int) -> int:
    """How many words of a country's name lead up to a currency: "4 united states dollars"."""
    length = 0
    while is_in(tokens.at(start + length).text, "countries"):
        length += 1
    return length if currency_of(tokens.at(start + length).text) else 0


def _with_sign(tokens: Tokens, phrase: _Phrase, number: int, previous: _Phrase | None) -> _Phrase:
    if phrase.start < number and tokens[number - 1].text == "-":
        return replace(phrase, value=-phrase.value)
    index = phrase.start - 1
    sign = tokens.at(index)
    # A dash between words or amounts is punctuation: "Meena - 500", "500-600".
    touches = sign.end == tokens[phrase.start].start and tokens.at(index - 1).end != sign.start
    is_dash = sign.text in ("-", "–") and (index == 0 or touches)
    if (is_dash or is_in(sign.text, "minus")) and (previous is None or previous.end < index):
        return replace(phrase, value=-phrase.value, start=index)
    return phrase


def _is_foreign(tokens: Tokens, phrase: _Phrase) -> bool:
    if phrase.currency:
        return phrase.currency != "INR"
    nearby = tokens[phrase.end : phrase.end + _WORDS_BEFORE_CURRENCY + 1]
    return any(currency_of(token.text) not in (None, "INR") for token in nearby)


def _is_range(tokens: Tokens, low: _Phrase, high: _Phrase) -> bool:
    between = [token.text for token in tokens[low.end : high.start]]
    if is_in(tokens.at(low.start - 1).text, "between"):
        return True
    return len(between) <= 1 and all(is_in(word, "range") for word in between)
