"""Insurance: each kind of cover with its limit, and how soon it must be claimed."""

import re
from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal
from functools import lru_cache

from agents.catalogue.cards.facts import Perk, PerkKind
from agents.catalogue.own_cards.draft import Limit
from agents.document_qa.drafts.clauses import Clause
from agents.document_qa.drafts.finding import Finding, phrase
from agents.document_qa.drafts.quantities import amount_in
from agents.document_qa.drafts.reading import Reading
from agents.document_qa.drafts.tidying import sentence
from agents.document_qa.drafts.vocabulary import Term, find, has, pattern, terms
from vectorstore.statements import Role

_LIMIT = (
    r"(?:up to|maximum(?: \w+){0,3} (?:of|is)|limited to|sum (?:insured|assured)\D{0,12}|limit of"
    r"|(?:cover(?:age)?|insurance|protection|benefit) (?:of|worth|is)|insured for) ?"
    r"(?:a maximum of )?(?P<it>{money})"
)
_NO_COVER = (
    r"(?:not|no longer) (?:be )?(?:cover|provid|applicable|available|eligible|offer)"
    r"|discontinu|exclu[ds]"
    r"|premium|you can buy|receipts|^no |liability of the (?:customer|card ?holder)|{rewards} "
    r"(?:on|per)"
)
_TIERS = r"(?:(?:classic|gold|platinum|signature|infinite)(?:/| and )?)+"
_DEADLINE = r"within {duration}"
_CLAIMING = r"notif|intimat|claim|report|call the|contact the"
_NOT_THE_HOLDERS = (
    r"{money}|failure|will (?:\w+ ){0,3}(?:send|be finalized|take place|receive|pay|settle)"
    r"|legal action|not been received|if you file|typically"
)
_SECTION_ENDS = r"^(?:general provisions|lounge|fees|rewards?|.*assistance services)"
_SUBHEADING = (
    r"what|how|when|who|cover|claim|benefit|eligib|condition|document|exclu|defini|submit|^\W|\?|:$"
)
_TO_CLAIM = r"^(?:to (?:make a |file a |raise a )?claim|for (?:a |any )?claims?)\b,? "
_CLAIM_WORTH = 41
_NEAR = 3


def find_cover(reading: Reading, market: str) -> Iterator[Finding]:
    sections = _sections(reading)
    claims: dict[Term, Clause] = {}
    given: set[Term] = set()
    found: list[Finding] = []
    latest: Term | None = None
    for clause in reading.clauses:
        section = sections[clause.at]
        if has(r"{money}|^{number}|warranty", clause.said) and not has(_NO_COVER, clause.context):
            for term, finding in _covers(clause, section):
                given.add(term)
                found.append(_in_currency(finding, market))
                latest = term
        follows = found and clause.at - found[-1].clause.at <= _NEAR
        claimed = section or (latest if follows else None)
        if claimed and _tells_how_to_claim(clause.said):
            claims.setdefault(claimed, clause)
    yield from _greatest_first(found)
    for term, clause in claims.items():
        if term in given:
            limit = Limit(ids=(term.id,), how_to_use=phrase(clause.said))
            step = pattern(f"{_TO_CLAIM}(?<=, )").sub("", _unlabelled(clause.said))
            summary = sentence(f"To claim {term.name}: {step}")
            subject = f"claiming {term.id}"
            yield Finding(
                "cover", subject, _CLAIM_WORTH, summary, clause, None, term.topic, None, limit
            )


def _tells_how_to_claim(said: str) -> bool:
    is_a_deadline = has(_DEADLINE, said) and has(_CLAIMING, said)
    is_a_step = has(f"{_TO_CLAIM}(?:please )?(?:call|write|e-?mail|contact)", said)
    return (is_a_deadline or is_a_step) and not has(_NOT_THE_HOLDERS, said)


@lru_cache(maxsize=256)
def _named(text: str) -> tuple[tuple[int, int, Term], ...]:
    """Where each kind of cover is named, in the text's order."""
    spans: list[tuple[int, int, Term]] = []
    for term in terms("covers"):
        for found in pattern(term.says).finditer(text):
            if not any(found.start() < end and start < found.end() for start, end, _ in spans):
                spans.append((found.start(), found.end(), term))
    return tuple(sorted(spans, key=lambda span: span[0]))


def _sections(reading: Reading) -> list[Term | None]:
    """For each statement, the cover whose section it stands in. Its subheadings name none."""
    sections: list[Term | None] = []
    current = None
    for statement in reading.statements:
        is_title = len(statement.text) < 70 and not statement.text.endswith(".")
        if statement.role is Role.HEADING or (is_title and statement.text[:1].isupper()):
            named = {term for _start, _end, term in _named(statement.text)}
            ends = statement.role is Role.HEADING and not has(_SUBHEADING, statement.text)
            if len(named) == 1 and not statement.row:
                current = named.pop()
            elif named or has(_SECTION_ENDS, statement.text) or (ends and len(statement.text) < 40):
                current = None
        sections.append(current)
    return sections


def _covers(clause: Clause, section: Term | None) -> Iterator[tuple[Term, Finding]]:
    said = clause.text
    named = _named(said)
    kinds = list(dict.fromkeys(term for _start, _end, term in named))
    if (
        clause.is_cell
        and has(r"^(?:up to )?(?:{money}|{number})", clause.said)
        and len(clause.said) < 90
    ):
        own = _named(clause.column) or _named(clause.label)
        price = _priced(clause)
        if own and price:
            term = own[0][2]
            others = "" if has(term.says, clause.label) else clause.label
            name = f"{term.name} ({others})" if others and not has(r"\d{6}", others) else term.name
            yield term, _finding(term, clause, f"the {name} is {price}", price, sureness=3)
    elif len(kinds) > 1 and len(pattern("{money}").findall(said)) >= len(kinds):
        tiers = find(_TIERS, said[: named[0][0]])
        for term, price in _paired(said, named):
            summary = f"the {term.name} is {price}" + (f" on {tiers[0]}" if tiers else "")
            yield term, _finding(term, clause, summary, price, sureness=2)
    elif len(kinds) <= 1 and (only := kinds[0] if kinds else section):
        term = only
        limit = find(_LIMIT, said) or (kinds and find(r"(?P<it>{money})", said))
        if limit and not has("deductible", said[limit.start() : limit.end() + 14]):
            summary = said if kinds else f"{term.name}: {said}"
            is_a_value = has("price of $", said[: limit.start()])
            price = "" if is_a_value else limit["it"]
            yield term, _finding(term, clause, summary, price, sureness=int(has(_LIMIT, said)))
        elif term.topic == "warranty" and has(
            r"(?:doubles?|extends?).{0,120}(?:additional|extra|by) .{0,12}year", said
        ):
            yield (
                term,
                Finding(
                    "cover", "warranty time", term.worth, sentence(said), clause, topic=term.topic
                ),
            )


def _priced(cell: Clause) -> str | None:
    """Its amount, with the currency that its heading gives."""
    if has("{money}", cell.said):
        return cell.said
    currency = (
        "$" if has(r"usd|\$", cell.column) else "₹" if has(r"rs\b|inr|₹", cell.column) else ""
    )
    return currency + cell.said if currency and cell.said[0].isdigit() else None


def _paired(said: str, named: tuple[tuple[int, int, Term], ...]) -> Iterator[tuple[Term, str]]:
    """Each cover of a list with the amount that follows it, or with the one before it."""
    amounts = list(pattern("(?:up to )?{money}").finditer(said))
    amounts_lead = amounts[0].start() < named[0][0]
    edges = [0, *(edge for start, end, _term in named for edge in (start, end)), len(said)]
    for number, (_start, _end, term) in enumerate(named):
        gap = 2 * number + (0 if amounts_lead else 2)
        within = [each[0] for each in amounts if edges[gap] <= each.start() < edges[gap + 1]]
        if len(within) == 1:
            yield term, within[0]


def _finding(term: Term, clause: Clause, summary: str, price: str, sureness: int) -> Finding:
    amount = amount_in(price) if price else None
    perk = Perk(
        id=term.id,
        kind=PerkKind.COVER,
        what=phrase(term.name),
        topic=term.topic,
        amount=amount,
    )
    summary = sentence(_unlabelled(summary))
    return Finding(
        "cover", term.id, term.worth, summary, clause, None, term.topic, perk, None, sureness
    )


def _in_currency(finding: Finding, market: str) -> Finding:
    """A card file holds amounts in the card's own currency, so one in dollars is only told."""
    return replace(finding, fact=None) if market == "IN" and "$" in finding.summary else finding


def _unlabelled(text: str) -> str:
    return re.sub(r"\b[A-Z]{3,}(?: [A-Z]{2,}){0,4}: ", "", text)


def _greatest_first(found: list[Finding]) -> Iterator[Finding]:
    """Accident cover has many sums, for lesser injuries. The full one is the cover."""
    full = {each.subject: _sum(each) for each in sorted(found, key=_sum)}
    for finding in found:
        is_full = finding.topic == "accident_cover" and _sum(finding) == full[finding.subject]
        yield replace(finding, sureness=finding.sureness + is_full)


def _sum(finding: Finding) -> Decimal:
    return (isinstance(finding.fact, Perk) and finding.fact.amount) or Decimal(0)
