"""Interest, the foreign currency markup, and the fees for paying late, taking cash and the like."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from agents.catalogue.cards.facts import Forex
from agents.document_qa.drafts.clauses import Clause, Reading
from agents.document_qa.drafts.finding import Finding
from agents.document_qa.drafts.quantities import amount_in
from agents.document_qa.drafts.tidying import listed, sentence
from agents.document_qa.drafts.vocabulary import Term, find, has, pattern, terms

_PRICE = r"^(?:{amount}|{nil}|{number}$)"
_SLAB = (
    r"^(?:amount |balance |outstanding )?(?:(?:less|more|greater) than|between|up to|above|below|over"
    r"|from|[<>]=?) ?(?:or equal to )?₹?\d|^₹?[\d,.]+ ?(?:-|–|to|and above|& above|or more|or less)"
)
_LABELLED = r"^(?P<label>[^:₹$%]{3,80}?)(?: ?:| [-–]) (?P<value>.+)"
_NEXT_CARDS = re.compile(
    r"(?i)\bExceptions?\b:?|(?<=[\w%)])\.\s(?=[A-Z\d])(?<!Min\. )(?<!Max\. )|(?:^|\s)\d\.\s"
    r"|[,;] (?=(?:nil|₹[\d,]+|[\d.]+%)[^,;]{0,50} for )"
)
_NO_CHARGE = (
    r"{negation}(?! (?:more|exceed|less))|waive|revers|may (?:be|include|vary)|{rewards} (?:on|for|of)"
    r"|(?:every|per) [₹$]\d|reimburs|cover|insur|discounted|(?:is|are) calculated|^if you|gst (?:of|at|@)"
)
_LONGEST_PRICE = 300


def find_charges(reading: Reading) -> Iterator[Finding]:
    slabs = [clause for clause in reading.clauses if has(_SLAB, clause.label or clause.said)]
    yield from _slabs(slabs, reading)
    in_slabs = {clause.at for clause in slabs}
    for clause in reading.clauses:
        if clause.at not in in_slabs and has(r"{amount}|{nil}|^{number}$|^no\b", clause.said):
            yield from _labelled(clause, reading) or _in_sentence(clause)


def _charge_in(*names: str) -> Term | None:
    """The charge that the first of the texts to name any names."""
    for name in names:
        if named := [term for term in terms("charges") if has(term.says, name)]:
            return next((term for term in named if term.is_named_in(name)), None)
    return None


def _labelled(clause: Clause, reading: Reading) -> list[Finding]:
    """A table's row, or a line such as "Cash advance fee: 2.5%"."""
    label, lines = clause.label, clause.lines
    if not clause.is_cell:
        if not (found := find(_LABELLED, clause.said)) or len(found["label"].split()) > 9:
            return []
        label, lines = found["label"], (found["value"],)
    above = () if label else (clause.lead_in, clause.title)
    term = _charge_in(clause.column, label, *above)
    named = f"{clause.title} {clause.lead_in} {label} {clause.column} {clause.said}"
    if not term or not has("{fee}|interest|apr", named) or has("{ceiling}|waive", clause.column):
        return []
    if term.id != "redemption" and has("{rewards}", f"{clause.column} {clause.said}"):
        return []
    # What else the row says, such as "spends above ₹20,000", is a part of the price.
    narrower = label if has(r"\d", re.sub(r"\(w\.e\.f.*", "", label)) else ""
    if label and not has(term.says, label):
        narrower = label
    return [
        _finding(term, part, _summary(term, narrower, part), sureness=2)
        for part in _by_card(clause, lines, reading)
        if len(part.said) <= _LONGEST_PRICE
        and (term.is_met_by(part.said) or (part.holders.cards and has("^{nil}", part.said)))
    ]


def _by_card(clause: Clause, lines: tuple[str, ...], reading: Reading) -> Iterator[Clause]:
    """The price, and any exceptions that follow it, each for its own cards."""
    whole = "; ".join(lines) if all(has("{amount}", line) for line in lines) else " ".join(lines)
    if not reading.holders_of(whole):
        if not reading.is_of_another_card(whole):
            yield replace(clause, said=re.split(r"(?<=[a-z)%]{2})\. (?=[A-Z])", whole)[0])
        return
    parts = [part.strip(" .,;") for line in lines for part in _NEXT_CARDS.split(line)]
    for number, part in enumerate(filter(None, parts)):
        holders = reading.holders_of(part)
        prices = pattern(r"{amount}|nil\b|waived").findall(part)
        if not prices or not (holders or number == 0) or reading.is_of_another_card(part):
            continue
        if not (holders and holders.cards):
            price = pattern(r"^(?:on|for) all (?:\w+ )?cards\W*| (?:on|for) all (?!transac).*").sub(
                "", part
            )
            yield replace(clause, said=price, holders=holders or clause.holders)
        elif len(prices) == 1:
            yield replace(clause, said=prices[0], holders=holders)


def _summary(term: Term, narrower: str, part: Clause) -> str:
    price = pattern(r"^(?:an? )?(?:mark[ -]?up|fee|charge) of (?={amount}\.?$)").sub("", part.said)
    price = f"₹{price}" if has("^{number}$", price) else price
    price = "nil" if has(r"^{nil}\W*$", price) else price
    name = f"{term.name} ({narrower})" if narrower else term.name
    opens_with_price = has(_PRICE, price) and not has("will|shall| is ", price[:60])
    return sentence(f"{name} is {price}" if opens_with_price else f"{name}: {price}")


def _in_sentence(clause: Clause) -> list[Finding]:
    said = clause.text
    named = [term for term in terms("charges") if term.is_named_in(said)]
    if not named or not has("{fee}|interest|apr", said) or len(said) > _LONGEST_PRICE:
        return []
    term = named[0]
    free = has(
        r"(?:zero|no|nil) (?:\w+ )?(?:forex|fx|foreign|mark)|mark[ -]?up is (?:nil|zero)", said
    )
    if term.id == "forex" and free:
        return [_finding(term, replace(clause, said="nil"), sentence(said), sureness=0)]
    priced = find(
        r"(?:{fee}|interest|apr|rate|factor)\b[^.;]{0,90}?{amount}|{amount} (?:\S+ ){0,4}{fee}",
        said,
    )
    if not priced or has(_NO_CHARGE, said) or not term.is_met_by(said):
        return []
    return [_finding(term, clause, sentence(said), sureness=0)]


def _slabs(slabs: list[Clause], reading: Reading) -> Iterator[Finding]:
    """A fee that rises with the amount, as one draft."""
    places = {at: number for number, at in enumerate(dict.fromkeys(each.at for each in slabs))}

    def run(clause: Clause) -> tuple[int, int, str]:
        return clause.at - places[clause.at], reading.statements[clause.at].page, clause.column

    for _run, group in groupby(sorted(slabs, key=run), run):
        rows = list(group)
        first = rows[0]
        term = _charge_in(first.column, first.lead_in, first.title, reading.said(first.at - 1))
        if not term or len(rows) < 2 or has("illustrat", first.context):
            continue
        steps = [
            f"{row.said.lower()} for {row.label.lower()}" if row.is_cell else row.said.rstrip(".")
            for row in rows
        ]
        summary = sentence(f"{term.name} depends on the amount: {listed(steps)}")
        yield replace(
            _finding(term, first, summary, sureness=len(rows)), last=rows[-1].at, fact=None
        )


def _finding(term: Term, clause: Clause, summary: str, sureness: int) -> Finding:
    fact = None
    if term.id == "forex":
        rates = {amount_in(rate) for rate in pattern("{percent}").findall(clause.said)}
        rates = rates or ({amount_in("nil")} if has("^{nil}", clause.said) else set())
        if len(rates) == 1 and max(rates) < 10:
            fact = Forex(id="forex", markup_percent=rates.pop())
    return Finding(
        "fee", term.id, term.worth, summary, clause, None, term.topic, fact, None, sureness
    )
