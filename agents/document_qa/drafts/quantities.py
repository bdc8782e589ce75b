"""Reads amounts, periods, caps and spend conditions from tidied text."""

from decimal import Decimal

from agents.catalogue.cards.facts import Cap, QualifyingSpend, Window
from agents.catalogue.vocabulary import Period
from agents.document_qa.drafts.vocabulary import find, has
from services.amounts.figures import find_figures

_ONE_TO_TEN = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
SPELT_NUMBERS = {word: n for n, word in enumerate(_ONE_TO_TEN, 1)} | {"twelve": 12, "sixteen": 16}
_TOO_LARGE = 10**12
_PERIODS = {
    "statement quarter": Period.STATEMENT_QUARTER,
    "quarter": Period.QUARTER,
    "half[ -]year": Period.HALF_YEAR,
    "statement|billing|cycle": Period.STATEMENT_CYCLE,
    "month": Period.MONTH,
    "year|annu": Period.YEAR,
}
_BEFORE = r"(?:previous|preceding|prior|last) (?:\w+ )?"
_WINDOWS = {
    _BEFORE + r"(?:3|three) (?:\w+ )?months": Window.PREVIOUS_3_MONTHS,
    _BEFORE + r"quarter|quarter.{0,80}(?:next|following|subsequent) (?:\w+ )?quarter": (
        Window.PREVIOUS_QUARTER
    ),
    _BEFORE + "(?:statement|billing|cycle)": Window.PREVIOUS_CYCLE,
    _BEFORE + "month": Window.PREVIOUS_MONTH,
    "first year": Window.FIRST_YEAR,
    "quarter": Window.QUARTER,
    "statement cycle|billing cycle": Window.STATEMENT_CYCLE,
    r"month(?:ly)?\b": Window.MONTH,
    r"year|annual(?! fee)|annum": Window.YEAR,
}
_CAP = (
    r"{ceiling}(?:(?!transaction (?:of|size|value|amount))[^₹$\d;]|\d+(?:%|X)){0,90}?"
    r"(?P<size>{money}|{number}(?![%X]| ?(?:days|months|years|st|nd|rd|th)\b))"
    r"(?P<unit> (?:\w+ ){0,2}?(?:{points}|rewards))?(?P<rest>[^;]{0,130})"
)
_RANGE = r"(?:between|from|of|ranging) (?P<low>{money}) ?(?:and|to|&|-|–) ?(?P<high>{money})"
_LEAST_AND_MOST = (
    r"min(?:imum)?\b[^₹$;]{0,60}(?P<low>{money}) (?:and|&) (?:a |the )?max(?:imum)?(?: amount)? "
    r"(?:is|of) (?P<high>{money})(?![\d,]| {period})"
)
_PAYMENT = (
    r"(?:\w+ )?(?:transactions?|txn|purchases?|spends?)(?: (?:size|value|amount))? (?:of |is )?"
)


def amount_in(text: str) -> Decimal:
    """Its first figure. "Nil" is 0, and so is a figure too large to be an amount."""
    spelt = Decimal(SPELT_NUMBERS.get(text.lower(), 0))
    amount = next((figure.amount for figure, _start, _end in find_figures(text)), spelt)
    return amount if amount < _TOO_LARGE else Decimal(0)


def first_amount(template: str, text: str) -> Decimal | None:
    """The figure in the first match, or in its group `it`."""
    found = find(template, text)
    return amount_in(found.groupdict().get("it") or found[0]) if found else None


def period_in(text: str) -> Period | None:
    found = find("{period}", text)
    return next((p for said, p in _PERIODS.items() if found and has(said, found[0])), None)


def spend_amount(text: str) -> Decimal | None:
    spend = find("{spend}", text)
    return first_amount("{money}", spend[0]) if spend else None


def qualifying_spend(text: str) -> QualifyingSpend | None:
    """None too when it does not say over what time the spend is counted."""
    spend = find("{spend}", text)
    if not spend or not (amount := spend_amount(text)):
        return None
    if days := first_amount(r"(?:within|in) (?:the )?(?:first )?(?P<it>\d{2,3}) days", text):
        return QualifyingSpend(amount=amount, within=Window.FIRST_DAYS, days=int(days))
    # "2 visits a quarter on spends in the previous month" names two times.
    for part in (text[max(spend.start() - 12, 0) :], text):
        if within := next((window for said, window in _WINDOWS.items() if has(said, part)), None):
            return QualifyingSpend(amount=amount, within=within)
    return None


def cap_in(text: str) -> Cap | None:
    """The most that is given in a period, as in "capped at 500 points a month"."""
    if not (found := find(_CAP, text)):
        return None
    amount, is_money = amount_in(found["size"]), found["size"][0] in "₹$"
    after, before = found["rest"], text[: found.start("size")]
    if has(r"^(?: \w+)? ?(?:per|a|each|/) ?(?:transaction|txn|ticket|booking|order|day)", after):
        return None
    period = period_in(after) or period_in(before)
    of_points = has(r"{points} that can be earned.* is $", before)
    if not amount or not (is_money or found["unit"] or of_points or has("^ ?{period}", after)):
        return None
    if not is_money:
        return Cap(amount=amount, unit="points", period=period)
    on_spend = has(r"(?:spends?|purchases) (?:of )?(?:up to|capped at) $", before) or has(
        r"^ (?:of |in )?(?:\w+ )?(?:spen[dt]|purchases)", after
    )
    return Cap(amount=amount, unit="spend" if on_spend else "cashback", period=period)


def payment_range(text: str) -> tuple[Decimal | None, Decimal | None]:
    """The smallest and the largest payment that count."""
    if found := find(_RANGE, text) or find(_LEAST_AND_MOST, text):
        return amount_in(found["low"]), amount_in(found["high"])
    low = first_amount(rf"min(?:imum)?\.? {_PAYMENT}(?P<it>{{money}})", text)
    high = first_amount(rf"max(?:imum)?\.? {_PAYMENT}(?P<it>{{money}})", text) or first_amount(
        r"(?:transactions?|purchases?) (?:of )?up to (?P<it>{money})", text
    )
    return low, high
