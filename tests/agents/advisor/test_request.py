import pytest

from agents.advisor.parsing.request import Request, read_request
from agents.advisor.product import ProductType

FIXED = ("fixed_deposit", "fixed_deposit_premium")
LOANS = tuple(kind for kind in ProductType if kind.endswith("_loan"))


@pytest.mark.parametrize(
    ("text", "intent", "category", "types"),
    [
        ("I'm eligible for a credit card?", "eligibility", "credit", ("credit_card",)),
        ("why am I not eligible", "eligibility", None, ()),
        ("can I get a loan", "eligibility", "credit", LOANS),
        ("क्या मुझे होम लोन मिल सकता है?", "eligibility", "credit", ("home_loan",)),
        ("credit card kidaikkuma", "eligibility", "credit", ("credit_card",)),
        ("கடன் அட்டைக்கு நான் தகுதியானவரா?", "eligibility", "credit", ("credit_card",)),
        ("DPS vs FD", "compare", "deposit", ("dps", *FIXED)),
        ("which is better, a SIP or an RD?", "compare", None, ("monthly_sip", "dps")),
        ("बचत खातों की तुलना करें", "compare", "deposit", ("savings_account",)),
        ("சேமிப்புக் கணக்குகளை ஒப்பிடு", "compare", "deposit", ("savings_account",)),
        ("what is a DPS?", "explain", "deposit", ("dps",)),
        ("how does Mudaraba work", "explain", None, ()),
        ("SIP kya hota hai", "explain", "investment", ("monthly_sip",)),
        ("what is the best fixed deposit", "explore", "deposit", FIXED),
        ("I want to invest", "explore", "investment", ()),
        ("a personal loan, not a credit card", "explore", "credit", ("personal_loan",)),
        ("student loan", "explore", "credit", ("education_loan",)),
    ],
)
def test_requests(text, intent, category, types):
    request = read_request(text)
    assert (request.intent, request.category, request.types) == (intent, category, types)


@pytest.mark.parametrize("kind", ProductType)
def test_every_type_is_found_by_its_label(kind):
    assert kind in read_request(f"show {kind.label.template}").types


@pytest.mark.parametrize(
    "text",
    ["28, salaried, 45k a month", "my credit score is 750", "I want to skip", "why do you ask?"],
)
def test_an_answer_is_no_request(text):
    assert read_request(text) == Request()


@pytest.mark.parametrize(
    ("text", "field", "value"),
    [
        ("a card with no annual fee", "wishes", {"low_fee"}),
        ("premium deposits with the highest return", "wishes", {"premium", "high_return"}),
        ("कम ब्याज वाला लोन", "wishes", {"low_rate"}),
        ("Shariah-compliant savings", "islamic", True),
        ("ஹலால் முதலீடு", "islamic", True),
        ("non-Islamic deposits", "islamic", False),
        ("switch off Shariah", "islamic", False),
        ("DPS in Bangladesh", "market", "BD"),
        ("I earn ৳45,000", "market", "BD"),
        ("भारत में एफडी", "market", "IN"),
        ("India or Bangladesh", "market", None),
    ],
)
def test_details(text, field, value):
    assert getattr(read_request(text), field) == value
