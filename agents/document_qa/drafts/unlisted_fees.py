"""A fee that charges.toml lacks, named by its own label."""

import re

from agents.document_qa.drafts.clauses import Clause
from agents.document_qa.drafts.vocabulary import Term, has, terms

_ANY_FEE = r"^[a-z][a-z /&-]{3,50} (?:fees?|charges?)$"
_DRAFTED_ELSEWHERE = (
    r"joining|annual|renewal|member|year|month|waive|lounge|visit|total|other|all\b|gst|tax"
    r"|interest"
)
_COLUMNS_OF_FEES = (
    r"^(?:(?:type|nature|description) of (?:fee|charge)s?|(?:fee|charge) type):"
    r"|^(?:services?|description|particulars): (?:fee|charge)s?$"
)
_WORTH = 25


def unlisted_fee(clause: Clause) -> Term | None:
    """None unless its label or column calls it a fee and it has one plain price."""
    label, price = clause.label, clause.lines[0] if clause.lines else ""
    if has(_COLUMNS_OF_FEES, f"{clause.corner}: {clause.column}") and not has("{fee}", label):
        label += " fee"
    is_listed = any(has(term.says, label) for term in terms("charges"))
    is_plain = len(clause.beside) < 2 and has("^(?:up to )?{amount}", price)
    if is_listed or not (is_plain and has(_ANY_FEE, label)) or has(_DRAFTED_ELSEWHERE, label):
        return None
    name = " ".join(word if word.isupper() else word.lower() for word in label.split())
    entry = {"id": name, "name": f"the {name}".removesuffix("s"), "says": [re.escape(clause.label)]}
    return Term.model_validate(entry | {"topic": "fees", "worth": _WORTH})
