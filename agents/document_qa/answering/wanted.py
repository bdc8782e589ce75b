"""What kind of thing a question asks for, and whether a line holds one."""

import re
from enum import StrEnum, auto


class Wanted(StrEnum):
    AMOUNT = auto()
    RATE = auto()
    EARNING = auto()
    WORTH = auto()
    COUNT = auto()
    TIME = auto()
    PHONE = auto()
    EMAIL = auto()
    STEPS = auto()
    YES_OR_NO = auto()
    ANYTHING = auto()

    def is_in(self, text: str) -> bool:
        text = _NO_COUNT.sub("", text) if self is Wanted.COUNT else text
        return self not in _HOLDS or bool(_HOLDS[self].search(text))

    @property
    def is_figure(self) -> bool:
        return self in _HOLDS and self is not Wanted.STEPS


_NUMBER = (
    r"(?:\d[\d,.]*|\b(?:one|two|three|four|five|six|seven|eight|nine|ten|twelve|fifteen|twenty"
    r"|thirty|sixty|ninety)\b)"
)
_MONEY = r"(?:₹|\$|\bRs\b\.?|\bRe\b\.?|\bINR|\bUSD) ?<?\d|\d ?(?:/-|lakh|lac|crore|rupee|dollar)"
_PERCENT = r"\d>? ?(?:%|per ?cent)"
_POINTS = rf"\dX\b|{_NUMBER} (?:\w+ ){{0,2}}?\w*(?:points?|coins?|miles|RPs?)\b"
_NOTHING = (
    r"\b(?:nil|zero|free of|is free|waived|unlimited|uncapped)\b"
    r"|\bno (?:\w+ ){0,2}(?:fees?|charges?|limit|cap\w*|cost)\b"
)
_BARE_CELL = r"(?:^|[|:] )\d[\d,.]*[*#^]*(?:$| \||;)"
_UNIT = r"(?:hours?|hrs|days?|weeks?|months?|years?|cycles?|quarters?)\b"
_PER_SPEND = r"(?: \w+){0,3}? ?(?:per|for|on|/) ?(?:\w+ ){0,3}?(?:every|each|₹|\$|Rs|INR|dollar|\d)"
_NO_COUNT = re.compile(
    r"(?i)(?:₹|\$|\bRs\b\.?|\bINR|\bUSD) ?[\d,.]+|[\d.]+ ?%|\b20\d\d\b|\d+(?:st|nd|rd|th)\b"
    rf"|\b(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)\w* \d+|{_NUMBER}\W*(?:\w+ )?{_UNIT}"
)
_HOLDS = {
    wanted: re.compile(pattern, re.IGNORECASE)
    for wanted, pattern in {
        Wanted.AMOUNT: "|".join((_MONEY, _PERCENT, _POINTS, _NOTHING, _BARE_CELL)),
        Wanted.RATE: _PERCENT,
        Wanted.EARNING: rf"{_PERCENT}|\dX\b|(?:{_POINTS}){_PER_SPEND}|(?:point|mile)s?[^|]*: \d\d?\b(?!,)",
        Wanted.WORTH: (
            r"(?:\b(?:1|one|each|a|per)\b (?:\w+ ){0,3}?\w*(?:point|coin|mile|RP)s? ?"
            r"(?:=|:|(?:\w+ ){0,3}?(?:worth|equals?|equivalent|valued?)\b)).{0,30}\d"
            r"|\d ?(?:paise|cents?)? (?:per|a|each) (?:\w+ )?\w*(?:point|coin|mile)\b"
        ),
        Wanted.COUNT: rf"{_NUMBER}|\b(?:unlimited|once|twice|no limit)\b",
        Wanted.TIME: (
            rf"{_NUMBER}\W*(?:\w+\W+){{0,3}}?{_UNIT}|\b(?:next|same|following|subsequent|every) "
            rf"(?:\w+ ){{0,2}}{_UNIT}|\b\d\d?(?:st|nd|rd|th)\b|\b20\d\d\b"
            r"|\b(?:immediately|instantly|never|lifetime|once the|not expire|no expiry)\b"
        ),
        Wanted.PHONE: r"(?<![\d,])\d(?:[ )-]{0,2}\d){6,}",
        Wanted.EMAIL: r"\w@\w",
        Wanted.STEPS: (
            r"\b(?:call\w*|visit\w*|log ?(?:in|on)\w*|click\w*|writ(?:e|ing)|send\w*|sms|e-?mail"
            r"|app|imobile|net ?banking|internet banking|portal|website|contact\w*|submit\w*"
            r"|present\w*|swip\w+|notify\w*|via|(?:through|by) (?:the|our|your|its))\b|www\.|https?:"
        ),
    }.items()
}
_ASKS = [
    (wanted, re.compile(pattern))
    for wanted, pattern in (
        (Wanted.TIME, r"\bhow (?:long|soon|often|early|many (?:\w+ ){0,2}?(?:hour|day|month|year)s)"),
        (Wanted.TIME, r"^(?:by |till |until |from )?when\b|\b(?:last date|deadline|time limit)\b"),
        (Wanted.AMOUNT, r"\bhow many (?:\w+ )?\w*(?:points|coins|miles|rewards)\b"),
        (Wanted.TIME, r"\bhow much (?:\w+ )?(?:time|longer|notice|warranty)\b"),
        (Wanted.COUNT, r"\bhow many\b|\bnumber of\b"),
        (Wanted.AMOUNT, r"\bhow much\b|\bwhat (?:percent\w*|amount|rate)\b"),
        (Wanted.AMOUNT, r"\bwhat (?:do|will|can|would) i (?:get|earn|pay|claim|save)\b"),
        (Wanted.STEPS, r"^how (?:do|can|to|should)\b|\bwhat (?:should|do|must) i do\b|^where\b"),
        (
            Wanted.YES_OR_NO,
            r"^(?:is|are|am|do|does|did|can|could|will|would|has|have|must|should|any)\b",
        ),
    )
]
_REFUSAL = re.compile(
    r"(?i)\b(?:not|no|never|none|nothing|exclu\w+|ineligible|cannot|won['’]t|except\w*)\b"
)


def wanted_by(spaced_words: str) -> Wanted | None:
    """From the question's form alone. None if that does not tell."""
    return next((wanted for wanted, form in _ASKS if form.search(spaced_words)), None)


def refuses(text: str) -> bool:
    return bool(_REFUSAL.search(text))
