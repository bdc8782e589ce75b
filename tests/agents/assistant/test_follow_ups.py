"""A follow-up keeps the subject of the last guide or list, and takes nothing else."""

from datetime import date

import pytest

from agents.banking_guides.follow_ups import Subject, same_detail, same_subject
from agents.banking_guides.guides import all_aspects, all_guides
from services.language import Language
from tests.support.chat import Chat

HOME = "Tell me about the home loan"
PRODUCTS = [guide for guide in all_guides().values() if guide.is_product]


@pytest.fixture(scope="module")
def chat(tmp_path_factory, finder):
    return Chat(tmp_path_factory.mktemp("follow_ups"), finder)


@pytest.fixture
def say(chat, request):
    """Says each message in a conversation of the test's own, and gives the last reply."""
    session = str(hash(request.node.name))
    return lambda *messages: [chat.say(message, session) for message in messages][-1]


def subject_of(reply):
    return (reply.structured_data or {}).get("id")


@pytest.mark.parametrize("language", list(Language))
@pytest.mark.parametrize("aspect", ["rate", "tenure", "amount", "tax", "age"])
def test_a_bare_detail_gets_the_facts_of_whichever_product_is_the_subject(language, aspect):
    question = f"{all_aspects()[aspect].cues[language][0]}?"
    for guide in PRODUCTS:
        facts = same_subject(question, (guide,)).query.facts_in(guide)
        assert facts == (guide.facts_on(aspect) or None)


@pytest.mark.parametrize(("language", "lead"), [("en", "what about"), ("hi", "और"), ("ta", "அப்போ")])
def test_a_bare_name_gets_the_last_detail(language, lead):
    last = Subject(guides=("home",), aspects=("rate",))
    for guide in PRODUCTS:
        query = same_detail(f"{lead} {guide.name[Language(language)]}?", last).query
        assert (query.guides, query.aspects) == ((guide,), ("rate",))


@pytest.mark.parametrize(
    ("messages", "subject", "fact"),
    [
        ([HOME, "What is the interest rate?"], "home", "8.50%"),
        ([HOME, "What is the interest rate?", "and the tenure?"], "home", "30 years"),
        ([HOME, "and the tenure?", "what about gold loan?"], "gold", "12 months"),
        ([HOME, "how much can I get?", "and education?"], "education", "₹10,00,000"),
        ([HOME, "and the tenure?", "tell me about gold loan"], "gold", "that you pledge"),
        ([HOME, "what documents are needed?"], "home", "does not give that detail"),
        ([HOME, "what is the rate for women?"], "home", "into account: “women”"),
        ([HOME, "what is my balance", "thanks", "and the tenure?"], "home", "30 years"),
        ([HOME, "what is an EMI?", "and the tenure?"], "home", "30 years"),
        ([HOME, "how do I apply?"], "home", "does not give that detail"),
        (["which loans do you have", "what is the interest rate?"], None, "Gold loan: "),
        (["होम लोन के बारे में बताओ", "और अवधि?"], "home", "30 साल"),
        (["வீட்டுக் கடன் பற்றி சொல்லுங்கள்", "வட்டி எவ்வளவு?"], "home", "8.50%"),
        (["PPF kya hai", "byaj kitna milega", "aur NSC ka?"], "nsc", "7.7%"),
        (["gold loan pathi sollunga", "vatti evlo?"], "gold", "9%"),
        (["What is PPF?", "can I take a loan against it?"], "ppf", "25%"),
        (["What is PPF?", "tell me more"], "ppf", "₹500"),
        (["what is the IMPS limit", "and NEFT?"], None, "no upper limit"),
        (["what is a DPS", "what is the minimum amount?"], None, "৳500"),
        (["someone used my card without permission", "will I get my money back?"], None, "10 days"),
        (["I lost my card", "what should I do next?"], None, "complaint number"),
    ],
)
def test_a_follow_up_keeps_its_subject(say, messages, subject, fact):
    reply = say(*messages)
    assert (subject_of(reply), reply.warnings) == (subject, [])
    assert fact in reply.response


@pytest.mark.parametrize("question", ["not the rate, the tenure", "ब्याज नहीं, अवधि बताओ"])
def test_a_denied_detail_is_not_given(question):
    assert same_subject(question, (all_guides()["home"],)).query.aspects == ("tenure",)


def test_a_follow_up_is_reported_under_its_subjects_intent(say):
    assert say(HOME, "and the tenure?").intent == "loan_inquiry"


@pytest.mark.parametrize(
    ("message", "intent"),
    [
        ("how much money do I have", "banking_operation"),
        ("how much did I spend this month", "banking_operation"),
        ("मेरे खाते में कितना पैसा है", "banking_operation"),
        ("என் கணக்கில் எவ்வளவு பணம் உள்ளது", "banking_operation"),
        ("send an amount of 500 to Meena", "banking_operation"),
        ("what is the annual fee of HDFC Millennia", "card_benefits"),
        ("what am I eligible for?", "product_advice"),
        ("my salary is 45000", "product_advice"),
        ("how much is 2+2", "out_of_scope"),
        ("how old are you", "greeting"),
        ("how long is the great wall", "out_of_scope"),
    ],
)
def test_another_request_is_not_taken_for_a_follow_up(say, message, intent):
    reply = say(HOME, message)
    assert reply.intent == intent
    assert "Home loan" not in reply.response


def test_a_waiting_payment_keeps_its_amount(say):
    assert "Meena" in say(HOME, "send 500 to Meena", "change the amount").response


@pytest.mark.parametrize(
    "between",
    [
        ["what does my Visa Platinum card give", "thanks"],
        ["what about a car loan"],
        ["compare savings accounts", "thanks"],
        ["I lost my card"],
    ],
)
def test_another_subject_ends_it(say, between):
    assert "8.50%" not in say(HOME, *between, "What is the interest rate?").response


def test_a_new_day_ends_it(chat, say, monkeypatch):
    say(HOME)
    monkeypatch.setattr("agents.assistant.supervisor.banking_day", lambda now: date(2026, 6, 16))
    assert subject_of(say("and the tenure?")) is None


def test_eligibility_after_a_guide_is_assessed_for_that_product(say):
    reply = say(HOME, "I am 72, am I eligible?")
    assert "Out of reach: Home loan. Not met: age 70 or under." in reply.response
    assert "30 years" in say("what is the tenure?").response


def test_a_detail_is_given_for_each_product_that_was_compared(say):
    reply = say("Compare savings accounts", "and the fees?")
    assert "Neem Savings Plus: Yearly fee: ₹500." in reply.response
    assert len(reply.structured_data["products"]) == 3
    assert "do not have that detail" in say("is there a lock-in?").response
    assert say("what about credit cards").action == "compare"
