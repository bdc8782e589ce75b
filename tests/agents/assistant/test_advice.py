"""Conversations with the product advisor, through the assistant."""

import pytest

from services.language import Language
from tests.support.chat import Chat

BD = {"market": "BD"}
KNOWN = {"age": 28, "employment_type": "salaried"}


@pytest.fixture(scope="module")
def chat(tmp_path_factory, finder):
    return Chat(tmp_path_factory.mktemp("advice"), finder)


@pytest.fixture
def say(chat, request):
    """Says each message in a conversation of the test's own, and gives the last reply."""
    session = str(hash(request.node.name))
    return lambda *messages, **fields: [chat.say(m, session, **fields) for m in messages][-1]


def graphs(reply):
    return [step.agent for step in reply.trace[3:-1]]


def profile(reply):
    return reply.structured_data["profile"]


def test_it_waits_for_the_missing_slot_and_then_answers_the_request(say):
    asked = say("I'm eligible for a credit card?", user_context=KNOWN)
    assert asked.structured_data["missing_slots"] == ["income_monthly"]
    assert (asked.eligible_products, graphs(asked)) == ([], ["slot_collection"])

    answer = say("45000", user_context=KNOWN)
    assert (answer.intent, answer.action) == ("product_advice", "eligibility")
    assert graphs(answer) == ["slot_collection", "eligibility"]
    assert (profile(answer)["age"], profile(answer)["income_monthly"]) == (28, 45000)
    assessed = [one["product"] for one in answer.structured_data["assessments"]]
    assert {product["type"] for product in assessed} == {"credit_card"}
    assert answer.eligible_products == [product["name"] for product in assessed]
    assert "never an approval" in answer.response
    assert not answer.warnings


def test_one_question_a_turn(say):
    replies = [say(text) for text in ("am I eligible for a personal loan", "২৮", "6 lakh a year")]
    assert [reply.response.count("?") for reply in replies] == [1, 1, 1]
    assert [len(reply.structured_data["missing_slots"]) for reply in replies] == [3, 2, 1]
    assert say("salaried").eligible_products


def test_an_income_given_for_an_age_is_never_the_age(say):
    reply = say("check my eligibility", "45k a month")
    assert (profile(reply)["age"], profile(reply)["income_monthly"]) == (None, 45000)


def test_why_and_an_impossible_value_both_get_the_question_again(say):
    why = say("Am I eligible for a credit card?", "why do you ask?")
    assert "lowest or a highest age" in why.response
    impossible = say("250")
    assert profile(impossible)["age"] is None
    assert why.response.endswith("your age?") and impossible.response.endswith("your age?")


def test_a_refusal_is_answered_with_what_can_be_said(say):
    reply = say("Am I eligible for a credit card?", "I would rather not say", user_context=KNOWN)
    assert {one["status"] for one in reply.structured_data["assessments"]} == {"unknown"}
    assert reply.structured_data["missing_slots"] == ["income_monthly"]
    assert "?" not in say("Am I eligible for a personal loan?", user_context=KNOWN).response


def test_a_correction_reruns_the_request_and_outlasts_the_callers_context(say):
    context = KNOWN | BD
    short = say("Am I eligible for a credit card?", "25000", user_context=context)
    assert "৳5,000 more a month" in short.response and not short.eligible_products
    assert say("sorry, 35000", user_context=context).eligible_products
    young = say("actually I'm 19", "what about a personal loan?", user_context=context)
    assert (profile(young)["age"], young.action, young.eligible_products) == (19, "eligibility", [])
    assert young.structured_data["assessments"][0]["product"]["type"] == "personal_loan"


def test_sums_do_not_cross_markets(say):
    say("I'm 28, salaried, 45k a month", user_context={"market": "IN"})
    moved = say("Am I eligible for a credit card?", user_context=BD)
    assert moved.structured_data["missing_slots"] == ["income_monthly"]
    assert "taka" in moved.response


def test_an_aside_is_answered_and_the_question_still_stands(say):
    assert say("Am I eligible for a credit card?", "28", "show my last 5 transactions").action == (
        "transactions"
    )
    assert profile(say("45000"))["income_monthly"] == 45000


def test_a_pin_beside_a_waiting_payment_is_still_hidden(say):
    say("Send 500 to Meena", "Am I eligible for a credit card?", user_context=KNOWN)
    assert say("2468").masked_message == "[PIN]"


def test_a_comparison_asks_what_to_compare(say):
    assert say("compare").structured_data["missing_slots"] == ["product_type"]
    reply = say("savings accounts")
    assert graphs(reply) == ["comparison"]
    assert len(reply.structured_data["products"]) == 3
    assert reply.response.endswith(reply.structured_data["reason"])
    assert say("show me credit cards", "which is best?").action == "compare"


def test_the_shariah_preference_is_told_applied_and_reversible(say):
    found = say("I am Muslim, show me deposit products", user_context=BD)
    assert "switched on" in found.response and "provisional" in found.response
    for reply in (found, say("compare them")):
        assert {p["shariah_compliant"] for p in reply.structured_data["products"]} == {True}
    off = say("turn off the Shariah filter", "compare savings accounts")
    assert False in {p["shariah_compliant"] for p in off.structured_data["products"]}
    assert not profile(say("I am Muslim", "switch it off"))["shariah_only"]


def test_no_religion_is_stored_and_another_filters_nothing(chat, say):
    assert not profile(say("I am Hindu, show me savings accounts"))["shariah_only"]
    say("I am a Christian. What is my balance?", "I am Muslim")
    assert profile(say("show me credit cards", user_context={"religion": "Muslim"}))["shariah_only"]
    stored = chat.stored().lower()
    assert b"show me savings accounts" in stored
    assert not [faith for faith in (b"hindu", b"christian", b"muslim") if faith in stored]


def test_an_explanation_cites_or_declines(say):
    known = say("what is a DPS")
    assert graphs(known) == ["rag_explanation"] and known.structured_data["citations"]
    unknown = say("explain Ijara")
    assert "do not explain" in unknown.response and "citations" not in unknown.structured_data


@pytest.mark.parametrize("language", list(Language))
def test_every_offered_answer_is_understood(chat, language):
    def answers_to(opening, context):
        def say(text, session):
            return chat.say(text, f"{language}{session}", language=language, user_context=context)

        for at, option in enumerate(say(opening, opening).structured_data["options"]):
            say(opening, f"{opening}{at}")
            yield say(option["message"], f"{opening}{at}")

    *work, why, refusal = answers_to("check my eligibility", {"age": 30, "income_monthly": 60000})
    assert len({profile(reply)["employment_type"] for reply in work} - {None}) == 5
    assert why.response.count(".") + why.response.count("।") == 2
    assert refusal.structured_data["type"] == "eligibility"
    assert language.share_of(why.response) > 0.9
    assert {r.structured_data["type"] for r in answers_to("compare", {})} == {"comparison"}


@pytest.mark.parametrize(
    ("message", "intent"),
    [
        ("Send 500 to Meena", "banking_operation"),
        ("I retired last year, how do I change my PIN", "general_faq"),
        ("why was my card declined", "general_faq"),
        ("can I get a loan against my PPF", "loan_inquiry"),
    ],
)
def test_an_open_question_takes_no_other_request(say, message, intent):
    assert say("check my eligibility", message).intent == intent


def test_named_products_are_compared_whatever_their_names_suggest(say):
    names = ["Shapla Quick Loan", "Shapla Murabaha Finance"]
    assert say(f"compare {' and '.join(names)}", user_context=BD).eligible_products == names
    assert say(f"tell me about {names[0]}").eligible_products == names[:1]


def test_an_income_in_words_after_a_side_question_starts_no_payment(say):
    answer = say("am I eligible for a personal loan", "21", "what's my balance", "1.5 lakh")
    assert answer.intent == "product_advice"
    assert profile(answer)["income_monthly"] == 150_000


@pytest.mark.parametrize(
    ("message", "said"),
    [
        ("Show me deposits except FD and RD", "I left out: Fixed deposit"),
        ("gold loan chhod ke baaki loan dikhao", "छोड़ दिया: गोल्ड लोन"),
        ("Show me credit cards with no annual fee and lounge access", "“lounge access”"),
        ("is sukanya good for my son?", "Not met: only for a girl under 10"),
        ("Suggest an investment for my mother, she is 65", "for them: age 65"),
    ],
)
def test_a_qualified_request_reaches_the_advisor_whatever_its_label(say, message, said):
    assert said in say(message).response


def test_a_guide_still_answers_a_question_with_a_term_in_it(say):
    assert say("what is the rate on a home loan for 20 years?").intent == "loan_inquiry"
