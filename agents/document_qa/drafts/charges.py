"""Interest, the foreign currency markup, and the fees for paying late, taking cash and the like."""

import re
from collections.abc import Iterator
from dataclasses import replace

from agents.catalogue.cards.facts import Forex
from agents.document_qa.drafts.clauses import Clause, Holders
from agents.document_qa.drafts.finding import Finding
from agents.document_qa.drafts.quantities import amount_in
from agents.document_qa.drafts.reading import Reading
from agents.document_qa.drafts.slabs import find_slabs, is_slab, slabs_in_line
from agents.document_qa.drafts.tidying import run_on, sentence
from agents.document_qa.drafts.unlisted_fees import unlisted_fee
from agents.document_qa.drafts.vocabulary import Term, charge_in, find, has, pattern, terms

_PRICE = r"^(?:(?:up to )?{amount}|{nil}|{number}$)"
_LABELLED = r"^(?P<label>[^:₹$%]{3,80}?)(?: ?:| [-–]) (?P<value>.+)"
_UNPUNCTUATED = (
    r"^(?P<label>(?:(?!{verb})[^:₹$%\d]){0,70}?(?:fees?|charges?|mark[ -]?up|interest(?: rate)?)"
    r"(?: \([^()]{1,20}\)| (?:for|on) (?:(?!{verb}| of )[^:₹$%\d]){3,60}?)?) "
    r"(?P<value>(?:up to )?(?:{amount}|nil\b)(?:(?!{verb}).)*)$"
)
_NEXT_CARDS = re.compile(
    r"(?i)\bExceptions?\b:?|(?<=[\w%)])\.\s(?=[A-Z\d])(?<!Min\. )(?<!Max\. )|(?:^|\s)\d\.\s"
    r"|[,;] (?=(?:nil|₹[\d,]+|[\d.]+%)[^,;]{0,50} for )"
)
_NO_CHARGE = (
    r"{negation}(?! (?:more|exceed|less))|waive|revers|(?:given|paid|credited) back"
    r"|may (?:be|include|vary)|{rewards} (?:on"
    r"|for|of)"
    r"|(?:every|per) [₹$]\d|reimburs|cover|insur|discounted|(?:is|are) calculated|gst "
    r"(?:of|at|@)|^if you(?!.*(?:will|shall) be (?:charged|levied|applicable|applied))"
)
_FULL_STOP = re.compile(r"(?<=[\w)%]{2})(?<!Min)(?<!Max)\. (?=[A-Z])")
_WHICH_CARDS = (
    r"^(?:on|for) all (?:\w+ )?cards\W*| (?:on|for) (?:all (?!transac)|(?-i:[A-Z])(?=.*card)).*"
)
_GENERIC = r"(?:monthly|annual|rates?|per \w+|\w+ variant|fees?|charges?|amount|details|revised)\b"
_ONLY_SOMETIMES = (
    r"(?:on|if|when|up to|until) (?!all|any|international|foreign|overseas|this|the card)"
)
_NO_MARKUP = r"(?:zero|no|nil) (?:\w+ )?(?:forex|fx|foreign|mark)|mark[ -]?up is (?:nil|zero)"
_PRICED = r"(?:{fee}|interest|apr|rate|factor)\b[^.;]{0,90}?{amount}|{amount} (?:\S+ ){0,4}{fee}"
_MONTH_AND_YEAR = r"^monthly rate\W+(?P<month>[\d.% -]+%)\W+annual rate\W+(?P<year>[\d.% -]+%)"
_NAMED_AGAIN = r"^(?:an? |conversion )?(?:mark[ -]?up|fee|charge)(?: of|:) (?={amount})"
_RAMBLING = 300
_LONGEST_PRICE = 400


def find_charges(reading: Reading) -> Iterator[Finding]:
    slabs = [clause for clause in reading.clauses if is_slab(clause)]
    yield from find_slabs(slabs, reading)
    in_slabs = {clause.at for clause in slabs}
    for clause in reading.clauses:
        if clause.at not in in_slabs and has(
            r"{amount}|{nil}|^{number}$|^(?:there (?:is|are) )?no\b", clause.said
        ):
            yield from _labelled(clause, reading) or _in_sentence(clause)


def _labelled(clause: Clause, reading: Reading) -> list[Finding]:
    """A table's row, or a line such as "Cash advance fee: 2.5%"."""
    last = None
    if not clause.is_cell:
        found = find(_UNPUNCTUATED, clause.said) or find(_LABELLED, clause.said)
        if not found or len(found["label"].split()) > 10:
            return []
        block = reading.statements[clause.at].block
        rest = [at for at in reading.following(clause, 4) if reading.statements[at].block == block]
        rest = [at for at in rest if reading.holders_of(reading.said(at))]
        lines = (found["value"], *map(reading.said, rest))
        clause, last = replace(clause, label=found["label"], lines=lines), max(rest, default=None)
    above = (clause.corner, clause.lead_in, clause.title) if _names_nothing(clause) else ()
    term = charge_in(clause.column, clause.label, *above) or unlisted_fee(clause)
    if not term or not has("{fee}|interest|apr|currency", f"{clause.context} {clause.column}"):
        return []
    if has("{ceiling}|waive", clause.column) or (
        term.id == "fuel" and has(term.unless, clause.said)
    ):
        return []
    if term.id != "redemption" and has("{rewards}", f"{clause.column} {clause.said}"):
        return []
    narrower = _narrower(term, clause)
    if has(r"fees?$|charges?$", narrower):
        return []
    return [
        replace(_finding(term, part, _summary(term, narrower, part), sureness=2), last=last)
        for part in _by_card(clause, reading)
        if len(part.said) <= _LONGEST_PRICE and has(r"{amount}|^{nil}|^{number}$", part.said)
        if term.is_met_by(part.said) or (part.holders.cards and has("^{nil}", part.said))
    ]


def _names_nothing(clause: Clause) -> bool:
    """Whether its row and column leave it to the words above to say which charge it is."""
    named = re.sub(r"\([^()]*\)", "", f"{clause.label} {clause.column}")
    return not re.search("[A-Za-z]{3}", pattern(_GENERIC).sub("", named)) and not has(
        "annual fee", named
    )


def _narrower(term: Term, clause: Clause) -> str:
    """What else the row and the column say, such as "spends above ₹20,000"."""
    differ = len({cell for heading, cell in clause.beside if not charge_in(heading)}) > 1
    column = clause.column if differ and not charge_in(clause.column) else ""
    parts = re.sub(r"\([^()]*\)", "", f"{clause.label}: {column}").split(": ")
    kept = (part for part in parts if has("{amount}", part) or not has(term.says, part))
    return ", ".join(filter(None, map(str.strip, kept)))


def _by_card(clause: Clause, reading: Reading) -> Iterator[Clause]:
    """The price, and any exceptions that follow it, each for its own cards."""
    whole = _one_line(clause.lines)
    if not reading.holders_of(" ".join(clause.lines)):
        if not reading.is_of_another_card(whole):
            yield replace(clause, said=_FULL_STOP.split(whole)[0])
        return
    parts = [
        part.strip(" .,;") for line in _unwrapped(clause.lines) for part in _NEXT_CARDS.split(line)
    ]
    for number, part in enumerate(filter(None, parts)):
        holders = reading.holders_of(part)
        prices = pattern(r"{amount}|nil\b|waived").findall(part)
        if not prices or not (holders or number == 0) or reading.is_of_another_card(part):
            continue
        price = pattern(_WHICH_CARDS).sub("", part)
        if not (holders and holders.cards):
            yield replace(clause, said=price, holders=holders or Holders())
        elif len(prices) == 1 or (has(_PRICE, price) and price != part):
            yield replace(clause, said=price if len(prices) > 1 else prices[0], holders=holders)


def _unwrapped(lines: tuple[str, ...]) -> list[str]:
    """A line with no price goes on from an exception whose last card is yet to be named."""
    whole: list[str] = []
    for line in lines:
        is_open = (
            len(whole) > 1
            and has("{amount}", whole[-1])
            and not has(r"(?:cards?|nil)\W*$", whole[-1])
        )
        if is_open and not has("{amount}|nil|^exception", line):
            whole[-1] += f" {line}"
        else:
            whole.append(line)
    return whole


def _one_line(lines: tuple[str, ...]) -> str:
    """A cell's lines are several prices, or one that wraps, or a price and a remark."""
    text = lines[0] if lines else ""
    for line in lines[1:]:
        if not has("{amount}|nil", text) or not has(r"^(?-i:[A-Z<>])", line):
            text += f" {line}"
        elif has("{amount}", line):
            text += f"; {line}"
        else:
            break
    return text


def _summary(term: Term, narrower: str, part: Clause) -> str:
    price = pattern(_NAMED_AGAIN).sub("", part.said)
    price = pattern(r" (?:will be (?:charged|levied|appl\w+)|fee)(?= (?:on|for) )").sub("", price)
    price = pattern(_MONTH_AND_YEAR).sub(r"\g<month> a month, or \g<year> a year", price)
    if steps := slabs_in_line(price):
        return sentence(f"{term.name} depends on the amount: {steps}")
    price = f"₹{price}" if has("^{number}$", price) else price
    price = "nil" if has(r"^{nil}\W*$", price) else price
    if has("^{percent}$", price) and term.topic == "interest":
        named = f"{part.label} {part.column}"
        yearly = has(r"p\.a\b|annu|apr\b", named)
        price += " a year" if yearly else " a month" if has(r"month|p\.m\b", named) else ""
    name = f"{term.name} ({narrower})" if narrower else term.name
    opens_with_price = has(_PRICE, price) and not has("will|shall|(?<!whichever) is ", price[:60])
    return sentence(f"{name} is {price}" if opens_with_price else f"{name}: {price}")


def _in_sentence(clause: Clause) -> list[Finding]:
    said = clause.text
    if not has("{fee}|interest|apr", said) or len(said) > _LONGEST_PRICE:
        return []
    term = next((term for term in terms("charges") if term.is_named_in(said)), None)
    if not term and has(
        r"^(?:an? |the )?(?:transaction |handling )?(?:fee|charge) of {amount}", said
    ):
        term = charge_in(clause.lead_in, clause.title)
        said = f"{term.name}: {run_on(said)}" if term else said
    if not term:
        return []
    free = rf"^(?:there (?:is|are) |enjoy )?(?:zero|no|nil) (?:{term.says})[\w -]{{0,14}}{{fee}}"
    if nil := find(free, said) or (term.id == "forex" and find(_NO_MARKUP, said)):
        if has(_ONLY_SOMETIMES, said[nil.end() :]):
            return []
        return [_finding(term, replace(clause, said="nil"), sentence(said), sureness=0)]
    if not has(_PRICED, said) or has(_NO_CHARGE, said) or not term.is_met_by(said):
        return []
    return [_finding(term, clause, sentence(said), sureness=-(len(said) > _RAMBLING))]


def _finding(term: Term, clause: Clause, summary: str, sureness: int) -> Finding:
    fact = None
    if term.id == "forex":
        rates = {amount_in(rate) for rate in pattern("{percent}").findall(clause.said)}
        rates = rates or ({amount_in("nil")} if has("^{nil}", clause.said) else set())
        if len(rates) == 1 and max(rates) < 10 and not has("up to {percent}", clause.said):
            fact = Forex(id="forex", markup_percent=rates.pop())
    return Finding(
        "fee", term.id, term.worth, summary, clause, None, term.topic, fact, None, sureness
    )
