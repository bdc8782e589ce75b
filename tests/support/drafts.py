"""Drafts from a fictional bank's text, with a form feed between its pages."""

from agents.document_qa.drafting import drafts_of
from agents.document_qa.drafts.subject import subject_of
from vectorstore.statements import statements_of

SCHEDULE = """# Schedule of charges

| Card variant | Joining fee (Rs.) | Annual fee (Rs.) | Spend for fee waiver (Rs.) |
|---|---|---|---|
| Wren Credit Card<br>Wren Select Credit Card | Nil | Nil | NA |
| Osprey Credit Card | 1,000 | 750 | 2,00,000 |
| Osprey+ Credit Card | 3,000 | 3,000 | NA |
| Plover Credit Card | 1,000 | 750 | 2,00,000 |

|  |  |  |
|---|---|---|
| Foreign currency markup | All other cards | 3.25% |
| Foreign currency markup | Osprey+ Credit Card | 1.25% |

Cash advance fee: 2% of the amount for all cards. Nil for Plover Credit Card.
"""


def statements(text):
    return statements_of(text.split("\f"))


def drafted(text, card=None):
    read = statements(text)
    return drafts_of(read, subject_of(read), card)


def summaries(text, card=None):
    return [draft.summary for draft in drafted(text, card)]


def stated(fact):
    """What a typed fact says, without its id and with its figures as text."""
    return fact and fact.model_dump(mode="json", exclude_defaults=True, exclude={"id"})


def only_fact(text):
    (draft,) = drafted(text)
    return stated(draft.fact)


def table(*rows):
    """The first row is its headings."""
    first, *rest = (f"| {row} |" for row in rows)
    return "\n".join(["", first, "|---" * (first.count("|") - 1) + "|", *rest, ""]) + "\n"
