import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from agents.catalogue.cards.facts import Fees
from agents.document_qa.drafts.finding import Finding
from agents.document_qa.drafts.grounding import quote_for
from agents.document_qa.drafts.reading import Reading
from services.amounts.figures import figures
from services.bundled import DATA
from services.safety.card_numbers import contains_card_number
from tests.support.drafts import SCHEDULE, drafted, statements

SAID = "The annual fee is Rs. 1.5 lakh, after two reminders."
SAMPLE = (DATA / "guides/sample.md").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("summary", "fact", "quote"),
    [
        ("The fee is ₹1,50,000 after 2 reminders.", Fees(annual=150000), SAID),
        ("The fee is ₹1,500.", None, None),
        ("The fee is $1,50,000.", None, None),
        ("It is due after three reminders.", None, None),
        ("There is a fee.", Fees(annual=500), None),
        ("There is a fee.", Fees(annual=0), None),
    ],
)
def test_every_figure_must_be_in_the_quote(summary, fact, quote):
    reading = Reading(statements(SAID), ())
    finding = Finding("fee", "fees", 1, summary, reading.clauses[0], fact=fact)
    assert quote_for(finding, reading.statements) == quote


@settings(max_examples=25, deadline=None)
@given(st.randoms(), st.sampled_from([SAMPLE, SCHEDULE]))
def test_any_figures_give_drafts_that_their_quotes_hold(random, text):
    odd = ["0", "1", "00", "0.001", "101", "7", "999999999999", "2,50,000", ""]
    text = re.sub(r"\d[\d,]*", lambda found: random.choice([found[0], *odd]), text)
    for draft in drafted(text):
        quoted = {figure.amount for figure in figures(draft.quote)}
        assert {figure.amount for figure in figures(draft.summary)} <= quoted


def test_no_part_of_a_draft_holds_what_looks_like_a_card_number():
    (draft,) = drafted("Earn 2% cashback on dining at outlets 4111 1111 1111 1111 only.")
    assert draft.fact.conditions
    assert not contains_card_number(draft.model_dump_json())
