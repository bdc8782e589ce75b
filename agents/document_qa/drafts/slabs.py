"""A fee that rises with the amount, as one draft."""

from collections.abc import Iterator
from itertools import groupby

from agents.document_qa.drafts.clauses import Clause
from agents.document_qa.drafts.finding import Finding
from agents.document_qa.drafts.reading import Reading
from agents.document_qa.drafts.tidying import listed, run_on, sentence
from agents.document_qa.drafts.vocabulary import charge_in, find, has, pattern

_BOUND = r"(?:(?:less|more|greater) than|between|up to|above|below|over|from|[<>] ?=?|[≤≥])"
_SLAB = (
    rf"^(?:amount |balance |outstanding )?{_BOUND} ?(?:or equal to )?₹?\d"
    r"|^₹?[\d,.]+ ?(?:-|–|to|\+|(?:and|&|or) (?:above|below|more|less))"
)
_IN_WORDS = (
    ("^between (?=.*[-–])", ""),
    ("< ?= ?|≤ ?", "up to "),
    ("> ?= ?|≥ ?", "at least "),
    ("< ?", "less than "),
    ("> ?", "more than "),
    (r"(?<=\d) ?[-–] ?(?=[₹\d])", " to "),
)


def is_slab(clause: Clause) -> bool:
    return has(_SLAB, clause.label or clause.said)


def find_slabs(slabs: list[Clause], reading: Reading) -> Iterator[Finding]:
    """Rows that follow each other are one table, though it may run over a page."""
    places = {at: number for number, at in enumerate(dict.fromkeys(each.at for each in slabs))}

    def run(clause: Clause) -> tuple[int, str]:
        return clause.at - places[clause.at], clause.column

    for _run, group in groupby(sorted(slabs, key=run), run):
        rows = list(group)
        first = rows[0]
        term = charge_in(first.column, first.lead_in, first.title, reading.said(first.at - 1))
        if not term or len(rows) < 2 or has("illustrat", first.context):
            continue
        summary = sentence(f"{term.name} depends on the amount: {listed([*map(_step, rows)])}")
        last, sureness = rows[-1].at, len(rows)
        yield Finding(
            "fee", term.id, term.worth, summary, first, last, term.topic, sureness=sureness
        )


def slabs_in_line(price: str) -> str:
    """The steps of a small table inside a cell, without its headings."""
    first = find(rf"^[^₹\d]*?(?P<steps>{_BOUND} ?₹.*)", price)
    is_table = len(pattern(rf"{_BOUND} ?₹").findall(price)) > 2 and not has("^{nil}", price)
    return run_on(first["steps"]) if first and is_table else ""


def _step(row: Clause) -> str:
    if not row.is_cell:
        return row.said.rstrip(".")
    amounts = row.label.lower()
    for old, new in _IN_WORDS:
        amounts = pattern(old).sub(new, amounts)
    return f"{'₹' * has('^{number}$', row.said)}{row.said.lower()} for {amounts}"
