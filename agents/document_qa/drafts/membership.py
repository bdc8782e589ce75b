"""The joining fee, the annual fee, and the spend at which that is waived."""

from collections import defaultdict
from collections.abc import Iterator
from decimal import Decimal
from itertools import groupby

from agents.catalogue.cards.facts import Fees
from agents.document_qa.drafts.clauses import Clause
from agents.document_qa.drafts.finding import Finding
from agents.document_qa.drafts.quantities import amount_in, spend_amount
from agents.document_qa.drafts.reading import Reading
from agents.document_qa.drafts.tidying import listed, sentence
from agents.document_qa.drafts.vocabulary import find, has, pattern

_JOINING = r"joining|commencement|first[ -]year fees?|issuance fees?|one[ -]time(?: fee|\))"
_ANNUAL = (
    r"(?:annual|renewal|yearly|membership)(?: ?/ ?\w+)?(?: membership| maintenance)? (?:fees?"
    r"|charges?)"
    r"|(?:second|2nd) ?year|amc\b"
)
_WAIVED = r"waive|revers"
_NOT_WAIVED = r"less than|fuel|not (?:be |get )?(?:revers|waive|consider)"
_OF_SOMETHING_ELSE = r"add[ -]*on|supplement|priority pass|image|monthly|lounge"
_OF_AN_ADD_ON = r"^(?:add[ -]*on|supplementary) cards?(?: fees?)?\W*$"
_PRICE = r"^(?:{money}|{number}(?: ?lakhs?)?(?![\d%/])|{nil}|lifetime free)"
_FEE_IS = (
    r"(?P<fees>(?:(?:joining|annual|yearly|renewal|membership|first year)(?: membership)?"
    r"(?: fees?)?(?: ?/ ?| and (?:an? |the )?| & | ))+?(?:membership )?fees?)"
    r"(?:(?: (?:for|on|of) (?:(?!spend|waive|revers)[^₹$.;]){1,70}?)? "
    r"(?:is|are|will be|shall be)| of| ?[:–-]| \([^()]{1,30}\):?)? ?(?P<price>{money}|nil\b|zero\b)"
)
_NO_FEE = (
    r"^(?:there is |it has |you pay )?(?:no|zero) (?P<fees>(?:joining|annual)(?: (?:or|and"
    r"|&) annual)? fees?)|(?:is|remain) lifetime free"
)
_WITH_TAX = (
    r"(?<!not )(?:(?:inclusive of|including|includes|incl\b\.?(?: of)?) (?:\S+ ){0,2}(?:gst|tax)"
    r"|(?:gst|tax(?:es)?)[ -](?:is |are )?inclu(?:ded|sive))"
)
_WORTH = 90


def find_membership_fees(reading: Reading) -> Iterator[Finding]:
    def place(clause: Clause) -> tuple[int, tuple[str, ...], str, int]:
        """A card's fees are in one row, or in one column of rows that follow each other."""
        by_row = has(f"{_JOINING}|{_ANNUAL}|{_WAIVED}", clause.column)
        block = reading.statements[clause.at].block
        return block, clause.holders.cards, clause.variant, clause.at * by_row

    cells = [clause for clause in reading.clauses if clause.is_cell and _fields(clause)]
    tabled = [
        finding
        for _place, group in groupby(sorted(cells, key=place), place)
        for finding in _tabled(list(group), reading)
    ]
    yield from tabled
    if tabled and reading.has_many_cards:
        return
    told: dict[str, set[str]] = defaultdict(set)
    for cell in cells:
        told[cell.variant].update(_fields(cell))
    rows = {cell.at for cell in cells}
    for clause in reading.clauses:
        of_a_card = clause.holders.cards or not reading.has_many_cards
        of_another = has(_OF_SOMETHING_ELSE, clause.text) or has(_OF_AN_ADD_ON, clause.title)
        if of_a_card and clause.at not in rows and not of_another:
            yield from _in_sentence(clause, reading, told[clause.variant])


def _fields(clause: Clause) -> list[str]:
    """Which of a card's fees a cell gives."""
    for name in (clause.column, clause.label):
        if has(_OF_SOMETHING_ELSE, f"{clause.column} {clause.label}"):
            break
        if has(_WAIVED, name) and has(f"{_ANNUAL}|spend", name) and not has("fuel", name):
            return ["waiver_spend"] if has(f"{_PRICE}|{{spend}}", clause.said) else []
        if not has(_PRICE, clause.said):
            continue
        joining, annual = has(_JOINING, name), has(_ANNUAL, name)
        annual = annual and not (has(r"\((?:(?:1st|first) ?year|one[ -]time)\)", name))
        if joining or annual:
            return ["joining"] * joining + ["annual"] * annual
    return []


def _tabled(cells: list[Clause], reading: Reading) -> Iterator[Finding]:
    said: dict[str, str] = {}
    for cell in cells:
        for field in _fields(cell):
            said.setdefault(field, _priced(cell))
    if not amount_in(said.get("waiver_spend", "")):
        said.pop("waiver_spend", None)
    first = min(cells, key=lambda cell: cell.at)
    unnamed = reading.has_many_cards and not first.holders.cards
    if not said or (unnamed and not first.holders.default):
        return
    parts = [
        f"the {field} fee is {said[field]}" for field in ("joining", "annual") if field in said
    ]
    if waiver := find("{money}", said.get("waiver_spend", "")):
        parts.append(f"the annual fee is waived on a year's spends of {waiver[0]}")
    summary = listed(parts)
    if said.keys() >= {"joining", "annual"} and said["joining"] == said["annual"]:
        both = f"the joining and annual fees are each {said['annual']}"
        both = "there is no joining or annual fee" if has("^{nil}$", said["annual"]) else both
        summary = ", and ".join([both, *parts[2:]])
    if first.label and not has(f"{_JOINING}|{_ANNUAL}|{_WAIVED}", first.label):
        summary = f"For {first.label}, {summary}"
    prices = {field: _price(text) for field, text in said.items()}
    if has(_WAIVED, annual := said.get("annual", "")) and (spend := spend_amount(annual)):
        prices.setdefault("waiver_spend", spend)
    told = " ".join(f"{cell.lead_in} {cell.text} {cell.column}" for cell in cells)
    if has(_WITH_TAX, told) and not has(_WITH_TAX, summary):
        summary += " (fees include tax)"
    fees = _before_tax(prices, told)
    last = max(cell.at for cell in cells)
    yield Finding("fee", "fees", _WORTH, sentence(summary), first, last, "fees", fees, sureness=2)


def _before_tax(prices: dict[str, Decimal], said: str) -> Fees | None:
    """A card file's fees are before tax, so one that includes tax is only told."""
    if has(_WITH_TAX, said):
        prices = {name: p for name, p in prices.items() if name == "waiver_spend" or not p}
    return Fees.model_validate(prices) if prices else None


def _priced(cell: Clause) -> str:
    said = cell.said.rstrip(".")
    if said[0].isdigit():
        return ("$" if has(r"\$|usd", cell.column) else "₹") + said
    return said.lower() if has("^{nil}$", said) else said


def _price(text: str) -> Decimal:
    return Decimal(0) if has("^(?:{nil}|lifetime)", text) else amount_in(text)


def _in_sentence(clause: Clause, reading: Reading, told: set[str]) -> Iterator[Finding]:
    said = clause.text
    pronoun = find(r"^(?:it|this(?: fee)?|the (?:same|fee)) (?=is|will|shall|can)", said)
    if (
        pronoun
        and clause.at
        and (fee := find(f"{_ANNUAL}|joining fee", reading.said(clause.at - 1)))
    ):
        said = f"The {fee[0].lower()} {said[pronoun.end() :]}"
    if not has("fee|lifetime", said):
        return
    values = _prices(said)
    waives = has(_WAIVED, said) and has(f"{_ANNUAL}|joining|fee waiver", said)
    if waives and (spend := spend_amount(said)) and not has(_NOT_WAIVED, said):
        at_joining = has("joining|first year|within {duration}", said)
        if not at_joining or has("renewal|next year|annual spend|second year", said):
            values["waiver_spend"] = spend
        elif not values:
            yield Finding(
                "fee", "joining waiver", _WORTH - 12, sentence(said), clause, topic="fees"
            )
    if values.keys() - told:
        told.update(() if reading.has_many_cards else values)
        fees = _before_tax(values, said)
        subject = " and ".join(sorted(values))
        yield Finding("fee", subject, _WORTH, sentence(said), clause, topic="fees", fact=fees)


def _prices(said: str) -> dict[str, Decimal]:
    prices: dict[str, Decimal] = {}
    for found in pattern(_FEE_IS).finditer(said):
        prices = dict.fromkeys(_named(found["fees"]), amount_in(found["price"])) | prices
    if free := find(_NO_FEE, said):
        prices = dict.fromkeys(_named(free["fees"] or "joining annual"), Decimal(0)) | prices
    return prices


def _named(fees: str) -> list[str]:
    joining = has("joining|first year", fees)
    annual = has("annual|yearly|renewal", fees) or not joining
    return ["joining"] * joining + ["annual"] * annual
