"""Reads rates of earning: 5% cashback, 4 points for every ₹150, and 10X points."""

from dataclasses import dataclass, replace
from decimal import Decimal

from agents.document_qa.drafts.clauses import Clause
from agents.document_qa.drafts.quantities import amount_in
from agents.document_qa.drafts.vocabulary import find, has, pattern

_NAMED = r"(?:(?!on |of |and |for |off |surcharge |waiver )[A-Za-z&]+ ){0,4}?"
_EACH = r"(?:(?:for|on|per|with|against) (?:every|each)|per|/|for|on) ?"
_OF = r"(?:(?:[a-z]+ ){0,2}(?:spends?|transactions?|purchases?) (?:of|worth) )?"
_UNIT = r"[₹$]\d{1,3}(?!,?\d|(?:\.\d+)? ?(?:k|l|lakhs?|lacs?|crores?|cr)\b)"
_SPENT = r"(?: (?:spent|spends?)\b)?"
_RATES = (
    rf"(?P<percent>{{percent}}) {_NAMED}(?:{{rewards}}|back(?: as {_NAMED}{{rewards}})?\b)",
    r"{cashback} (?:of|at|@) ?(?:the rate of |flat |up to )?(?P<percent>{percent})",
    rf"(?<![₹$])(?P<points>{{number}}|one|two) {_NAMED}{{rewards}}(?: \([^()]{{1,40}}\))?"
    rf"(?: (?:will be |are |is )?(?:earned|awarded))? ?{_EACH}{_OF}"
    rf"(?P<per>{_UNIT}|dollar|\d\d0?(?= spen)){_SPENT}",
    rf"(?P<times>{{number}}) ?X {_NAMED}{{rewards}}",
)
_CONTINUED = r"(?:(?<=, )|(?<=; )|(?<= and ))(?P<percent>{percent})(?= (?:on|at|for) )"
_PER_FIRST = (
    rf"(?:for|on) (?:every|each) (?P<per>{_UNIT})(?P<scope>[^.;]{{0,90}}?),? "
    r"(?:you |the card ?holder )?(?:will |shall )?(?:earns?|gets?) "
    rf"(?P<points>{{number}}) {_NAMED}{{rewards}}"
)
_BEFORE_A_RATE = r"^(?:earn |get |flat |up to )?(?:{number} ?X [\w ]{0,30}i\.e\.?,? )?$"
_FOR_EACH_PAYMENT = (
    r"^(?P<gives>{number} {rewards}) (?:per|(?:on|for) (?:every|each)) (?:\w+ )?"
    r"(?P<each>booking|order|transaction)\W*$"
)


@dataclass(frozen=True)
class Rate:
    text: str
    start: int
    end: int
    percent: Decimal | None = None
    points: Decimal | None = None
    per: Decimal | None = None
    times: Decimal | None = None

    @property
    def is_multiple(self) -> bool:
        return self.times is not None

    @property
    def key(self) -> tuple[Decimal | None, ...]:
        """The same for 1 point for every ₹200 and 0.5 for every ₹100."""
        return self.percent, self.points and self.per and self.points / self.per, self.times


def rates_in(text: str) -> list[Rate]:
    """In their order. Of "5X points, i.e. 20 points for every ₹200", only the second is one."""
    if found := find(_PER_FIRST, text):
        points, per = amount_in(found["points"]), amount_in(found["per"])
        return [Rate(found[0], found.start(), found.end("per"), points=points, per=per)]
    rates = [rate for template in _RATES for rate in _matches(template, text)]
    if any(rate.percent for rate in rates):
        first = min(rate.start for rate in rates)
        rates += [rate for rate in _matches(_CONTINUED, text) if rate.start > first]
    if any(rate.per for rate in rates):
        rates = [rate for rate in rates if rate.per or (rate.percent and _is_apart(rate, text))]
    rates.sort(key=lambda rate: rate.start)
    pairs = zip([None, *rates], rates, strict=False)
    return [rate for before, rate in pairs if not before or before.end <= rate.start]


def rate_in_cell(clause: Clause) -> Rate | None:
    """The rate that opens a cell. A bare figure takes its meaning from the headings."""
    said, named = clause.said, f"{clause.column}: {clause.label}"
    if (rates := rates_in(said)) and has(_BEFORE_A_RATE, said[: rates[0].start]):
        opening = "up to " if has("^up to", said) else ""
        times = find(r"{number} ?X\b", said[: rates[0].start])
        text = opening + rates[0].text + (f" ({times[0]})" if times else "")
        return replace(rates[0], text=text) if len(rates) == 1 else None
    if flat := find(_FOR_EACH_PAYMENT, said):
        return Rate(f"{flat['gives']} per {flat['each']}", 0, flat.end())
    reward = find("{rewards}", named)
    if reward and (each := find(r"^(?P<points>{number}) (?:per|for every) (?P<per>{money})", said)):
        text = f"{each['points']} {reward[0].lower()} for every {each['per']} spent"
        return Rate(
            text, 0, each.end(), points=amount_in(each["points"]), per=amount_in(each["per"])
        )
    bare = find(
        r"^(?:up to )?(?P<figure>{number})(?P<unit>%|X\b| {points})?(?= ?\(|$|,| capped)", said
    )
    if not (bare and reward):
        return None
    figure, text = amount_in(bare["figure"]), f"{bare[0]} {reward[0].lower()}"
    unit = (bare["unit"] or "").upper()
    if unit == "%":
        return Rate(text, 0, bare.end(), percent=figure)
    if unit == "X":
        return Rate(text, 0, bare.end(), times=figure)
    if per := find(
        r"(?:per|every|each) (?P<per>[₹$]?\d{1,3})(?!,?\d)", f"{named} {clause.lead_in}"
    ):
        text = f"{bare[0] if unit else text} for every {per['per']} spent"
        return Rate(text, 0, bare.end(), points=figure, per=amount_in(per["per"]))
    return None


def _is_apart(rate: Rate, text: str) -> bool:
    """Whether it has a scope of its own, and is not the worth of the points beside it."""
    return has("^ (?:on|at|for) ", text[rate.end :]) and not has(r"\($|= ?$", text[: rate.start])


def _matches(template: str, text: str) -> list[Rate]:
    rates = []
    for found in pattern(template).finditer(text):
        said = {name: value for name, value in found.groupdict().items() if value}
        values = {name: amount_in(value) or Decimal(name == "per") for name, value in said.items()}
        rates.append(Rate(found[0], found.start(), found.end(), **values))
    return rates
