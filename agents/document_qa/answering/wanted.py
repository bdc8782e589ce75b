"""What kind of thing a question asks for, and whether a line holds one."""

import re
from enum import StrEnum, auto

from services.text.words import spaced_words


class Wanted(StrEnum):
    AMOUNT = auto()
    RATE = auto()
    EARNING = auto()
    WORTH = auto()
    COUNT = auto()
    DURATION = auto()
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
    r"(?:\b\d[\d,.]{0,14}|\b(?:one|two|three|four|five|six|seven|eight|nine|ten|twelve|fifteen"
    r"|twenty|thirty|sixty|ninety)\b)"
)
_CURRENCY = r"(?:₹|\$|\b(?:Rs|Re|INR|USD)\.?)"
_MONEY = rf"{_CURRENCY} ?<?\d|\d ?(?:/-|lakh|lac|crore|rupee|dollar)|\b\d{{1,3}}(?:,\d\d)*,\d00\b"
_PERCENT = r"\d>? ?(?:%|per ?cent)"
_POINT = r"\w*(?:point|coin|mile|RP)s?\b"
_POINTS = rf"{_NUMBER} (?:\w+ ){{0,3}}?{_POINT}"
_CAPPED = r"\b(?:capped|limited|maximum|up ?to)\b\D{0,20}\d"
_NOTHING = (
    r"\b(?:nil|zero|free of|is free|waived|unlimited|uncapped)\b"
    r"|\bno (?:\w+ ){0,2}(?:fees?|charges?|limit|cap\w*|cost)\b"
)
_BARE_CELL = r"(?:^|[|:] )\d[\d,.]*[*#^]*(?:$| \||;)"
_UNIT = r"(?:minutes?|mins|hours?|hrs|days?|weeks?|months?|years?|cycles?|quarters?)\b"
_DURATION = (
    rf"{_NUMBER}\W*(?:\w+\W+){{0,3}}?{_UNIT}"
    rf"|\b(?:next|same|following|subsequent|every|end of|first day of) (?:\w+ ){{0,2}}{_UNIT}"
    r"|\b(?:immediately|instantly|never|lifetime|not expire|no expiry|valid (?:till|until))\b"
)
_DATE = r"\b\d\d?(?:st|nd|rd|th)\b|\b20\d\d\b"
_PER_SPEND = (
    rf"(?: \w+){{0,4}}? ?(?:\b(?:per|for|on)\b|/)(?! ?(?:\w+ )?{_UNIT}| annum) ?(?:\w+ ){{0,3}}?"
    rf"(?:every|each|dollar|{_CURRENCY}|\d)"
)
_NO_COUNT = re.compile(
    rf"(?i){_CURRENCY} ?[\d,.]+|[\d.]+ ?%|{_DATE}|\bone[- ]time"
    r"|\b(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)\w* \d+"
    rf"|{_NUMBER}(?: ?\(\w+\))?\W*(?:(?!per |a |each |every )\w+ )?{_UNIT}"
)
_HOLDS = {
    wanted: re.compile("|".join(patterns), re.IGNORECASE)
    for wanted, patterns in {
        Wanted.AMOUNT: (_MONEY, _PERCENT, _POINTS, r"\dX\b", _CAPPED, _NOTHING, _BARE_CELL),
        Wanted.RATE: (_PERCENT,),
        Wanted.EARNING: (
            _PERCENT,
            rf"{_CURRENCY} ?[\d,]+ (?:as )?cash ?back|cash ?back of {_CURRENCY}",
            r"\dX\b",
            _POINTS + _PER_SPEND,
            rf"{_POINT}[^|]*: \d\d?\b(?!,)",
        ),
        Wanted.WORTH: (
            rf"\b(?:1|one|each|a|per)\b (?:\w+ ){{0,3}}?{_POINT} ?"
            r"(?:=|:|(?:\w+ ){0,3}?(?:worth|equals?|equivalent|valued?)\b).{0,30}\d",
            rf"{_POINTS} ?= ?(?:{_CURRENCY}|\d)",
            rf"\d ?(?:paise|cents?)? (?:per|a|each) (?:\w+ )?{_POINT}",
        ),
        Wanted.COUNT: (_NUMBER, r"\b(?:unlimited|once|twice|no limit)\b"),
        Wanted.DURATION: (_DURATION,),
        Wanted.TIME: (_DURATION, _DATE, r"\b(?:once|after|upon)\b"),
        Wanted.PHONE: (r"(?<![\d,])\d(?:[ )-]{0,2}\d){6,}",),
        Wanted.EMAIL: (r"\w@\w",),
        Wanted.STEPS: (
            r"\b(?:call|visit|log ?in|log ?on|click|writ|send|contact|submit|present|swip|notify)",
            r"\b(?:sms|e-?mail|app|branch|address|statement|imobile|portal|website|via)\b",
            r"\b(?:net ?banking|internet banking|(?:through|by) (?:the|our|your|its))\b|www\.",
        ),
    }.items()
}
_ASKS = [
    (wanted, re.compile(pattern))
    for wanted, pattern in (
        (Wanted.STEPS, r"^where\b"),
        (Wanted.AMOUNT, r"^how (?:do|can|to)\b.* (?:avoid|waived?)\b"),
        (Wanted.ANYTHING, r"^(?:who|why|which)\b(?! number)"),
        (
            Wanted.DURATION,
            r"\bhow (?:long|soon|often|early|many (?:\w+ ){0,2}?(?:hour|day|month|year)s)",
        ),
        (Wanted.TIME, r"^(?:by |till |until |from )?when\b|\b(?:last date|deadline|time limit)\b"),
        (Wanted.AMOUNT, r"\bhow many (?:\w+ )?\w*(?:points|coins|miles|rewards)\b"),
        (Wanted.DURATION, r"\bhow much (?:\w+ )?(?:time|longer|notice|warranty)\b"),
        (Wanted.COUNT, r"\bhow many\b|\bnumber of\b"),
        (Wanted.AMOUNT, r"\bhow much\b|\bwhat (?:percent\w*|amount|rate)\b"),
        (
            Wanted.AMOUNT,
            r"\bwhat (?:\w+ ){0,2}(?:do|will|can|would) i (?:get|earn|pay|claim|save)\b",
        ),
        (Wanted.STEPS, r"^how (?:do|can|to|should)\b|\bwhat (?:should|do|must) i do\b"),
        (
            Wanted.YES_OR_NO,
            r"^(?:is|are|am|do|does|did|can|could|will|would|has|have|must|should|any)\b",
        ),
    )
]
_REFUSAL = re.compile(
    r"(?i)\b(?:not|no|never|none|nothing|exclu\w+|ineligible|cannot|won['’]t|except\w*)\b"
)


def wanted_by(question: str) -> Wanted | None:
    """From its form alone, in the last clause that has one. None if that does not tell."""
    clauses = map(spaced_words, reversed(re.split(r"[.?!,] ", question)))
    return next((kind for said in clauses for kind, form in _ASKS if form.search(said)), None)


def refuses(text: str) -> bool:
    return bool(_REFUSAL.search(text))
