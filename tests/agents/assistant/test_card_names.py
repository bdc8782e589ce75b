"""Conversations about a card that is named."""

import json

import pytest

from services.language import Language
from tests.support.chat import Chat


@pytest.fixture(scope="module")
def shared_chat(tmp_path_factory, finder):
    return Chat(tmp_path_factory.mktemp("chat"), finder)


@pytest.fixture
def chat(shared_chat):
    shared_chat.start_afresh()
    return shared_chat


def card_of(reply):
    assert reply.intent == "card_benefits" and "answer" in reply.structured_data, reply.response
    return (reply.structured_data["answer"]["card"] or {}).get("id")


def options_of(reply):
    assert reply.intent == "card_benefits"
    return [option["message"] for option in reply.structured_data["options"]]


def top_of(reply):
    return reply.structured_data["answer"]["recommended_benefit"]


@pytest.fixture
def asked(finder, monkeypatch):
    """The requests that reach the finder."""
    requests, ask = [], finder.ask
    monkeypatch.setattr(
        finder, "ask", lambda fields, **k: requests.append(fields) or ask(fields, **k)
    )
    return requests


@pytest.mark.parametrize(
    ("message", "language"),
    [
        ("sbi cashback", "en"),
        ("what are the benefits of my sbi cashback card", "en"),
        ("what do I get with SBI Cashback?", "en"),
        ("एसबीआई कैशबैक के फायदे", "hi"),
        ("मेरे एसबीआई कैशबैक कार्ड पर क्या मिलता है", "hi"),
        ("எஸ்பிஐ கேஷ்பேக் கார்டில் என்ன சலுகைகள் இருக்கு", "ta"),
    ],
)
def test_a_named_card_gets_its_best_benefit_with_no_tier(chat, message, language):
    reply = chat.say(message)
    assert (card_of(reply), reply.language) == ("sbi-cashback", language)
    assert top_of(reply)["id"] == "sbi-cashback-online-and-shops"
    assert reply.response.startswith("CASHBACK SBI Card") and "5%" in reply.response
    assert reply.response.count(top_of(reply)["title"]) == 1
    assert Language(language).share_of(reply.response) > 0.5


@pytest.mark.parametrize(
    ("message", "card", "said"),
    [
        ("does my regalia gold have lounge access", "hdfc-regalia-gold", "lounge"),
        ("millennia hdfc la swiggy ku enna kidaikkum", "hdfc-millennia", "5%"),
        ("can I pay rent with my amazon icici card", "icici-amazon-pay", "rent"),
        ("how much do I get if I spend on fuel with sbi cashback", "sbi-cashback", "fuel"),
        ("annual fee of axis ace", "axis-ace", "₹499"),
        ("can I buy gold with my sbi cashback card?", "sbi-cashback", "jewellery"),
    ],
)
def test_a_need_is_answered_for_the_card(chat, message, card, said):
    reply = chat.say(message)
    assert card_of(reply) == card and said in reply.response.casefold()
    assert reply.structured_data["answer"]["card_tier"] is None


@pytest.mark.parametrize(
    ("message", "intent"),
    [
        ("block my SBI cashback card", "general_faq"),
        ("I lost my regalia gold", "general_faq"),
        ("my amazon icici card was declined", "general_faq"),
        ("मेरा एसबीआई कैशबैक कार्ड चोरी हो गया", "general_faq"),
        ("send 500 to Meena", "banking_operation"),
        ("send 500 to Meena from my hdfc millennia", "banking_operation"),
        ("how much did I spend on fuel with my axis ace", "banking_operation"),
        ("remind me to pay my regalia bill on Friday", "banking_operation"),
        ("how do I pay my sbi cashback card bill", "general_faq"),
        ("am I eligible for the sbi cashback card", "product_advice"),
    ],
)
@pytest.mark.parametrize("before", [[], ["hdfc infinia"]])
def test_other_requests_keep_their_routes(chat, before, message, intent):
    for each in before:
        chat.say(each)
    assert chat.say(message).intent == intent


def test_a_bank_alone_is_not_a_card(chat):
    assert chat.say("pay my hdfc bill").intent != "card_benefits"


def test_the_name_is_asked_for_first_and_the_need_waits(chat, asked):
    question = chat.say("do I get lounge access with my hdfc card?")
    assert question.response.startswith("What is your card called?")
    assert card_of(chat.say("millennia")) == "hdfc-millennia"
    assert "lounge" in asked[-1]["need"]


@pytest.mark.parametrize(
    ("name", "answer", "card"),
    [
        ("icici coral", "debit", "icici-coral-debit"),
        ("icici coral", "it's a credit card", "icici-coral"),
        ("आईसीआईसीआई कोरल", "डेबिट", "icici-coral-debit"),
        ("millennia benefits", "the HDFC one", "hdfc-millennia"),
        ("my flipkart card offers", "sbi", "sbi-flipkart"),
        ("tata neu card", "plus", "hdfc-tata-neu-plus"),
        ("tata neu card", "the first one", "hdfc-tata-neu-infinity"),
        ("hdfc moneyback", "yes", "hdfc-moneyback-plus"),
        ("icici coral", "sorry, axis ace", "axis-ace"),
    ],
)
def test_an_ambiguous_name_asks_which(chat, name, answer, card):
    assert options_of(chat.say(name))
    assert card_of(chat.say(answer)) == card


def test_the_card_and_the_question_outlast_an_aside(chat):
    for message in ("icici coral", "what is my balance"):
        chat.say(message)
    assert card_of(chat.say("credit")) == "icici-coral"
    chat.say("what is my balance")
    assert card_of(chat.say("and fuel?")) == "icici-coral"


def test_a_bank_a_tier_and_a_type_may_add_up_to_a_card(chat):
    for message in ("my card offers", "hdfc", "platinum"):
        chat.say(message)
    assert card_of(chat.say("debit")) == "hdfc-platinum-debit"


def test_a_button_picks_its_card_and_keeps_the_language(chat):
    options = options_of(chat.say("मिलेनिया के फायदे"))
    reply = chat.say(options[1])
    assert (card_of(reply), reply.language) == ("idfc-first-millennia", "hi")


def test_an_unknown_name_is_said_to_be_unknown(chat):
    reply = chat.say("benefits of my regalia first card")
    assert reply.response.startswith("I do not know that card.")
    assert options_of(reply)[0] == "HDFC Regalia Credit Card"
    assert card_of(chat.say("Signature")) is None


@pytest.mark.parametrize(
    "messages", [["hdfc moneyback", "no"], ["my card offers", "zorblax"], ["hdfc swiggy"]]
)
def test_an_answer_that_is_none_of_our_cards_is_unknown_too(chat, messages):
    assert [chat.say(each) for each in messages][-1].response.startswith("I do not know that card.")


def test_follow_ups_keep_the_card(chat, asked):
    chat.say("sbi cashback")
    for message, need in [
        ("and fuel?", "fuel"),
        ("what about Amazon?", "Amazon"),
        ("does it have lounge access?", "lounge"),
        ("anything but fuel", "but fuel"),
        ("going to Dubai next week", "Dubai"),
    ]:
        assert card_of(chat.say(message)) == "sbi-cashback"
        assert need in asked[-1]["need"]
    assert chat.say("what is my balance").action == "balance"
    assert card_of(chat.say("what are my card's benefits?")) == "sbi-cashback"
    assert "need" not in asked[-1]


def test_a_card_can_be_corrected_given_a_tier_or_changed(chat, asked):
    chat.say("icici coral credit card")
    assert card_of(chat.say("no, the debit one")) == "icici-coral-debit"
    assert card_of(chat.say("hdfc millennia")) == "hdfc-millennia"
    assert card_of(chat.say("it is a Visa Signature")) == "hdfc-millennia"
    assert asked[-1]["card_tier"] == "Signature"
    assert card_of(chat.say("and regalia gold?")) == "hdfc-regalia-gold"
    assert "card_tier" not in asked[-1]
    assert "What is your card called?" in chat.say("what about my Axis card's offers?").response


def test_a_need_is_remembered_without_its_digits(chat, asked):
    chat.say("offers on 7391 at amazon with my sbi cashback card ending 9753")
    assert "amazon" in asked[-1]["need"] and not any(map(str.isdigit, json.dumps(asked[-1])))
    assert b"7391 " not in chat.stored() and b"ending 9753" not in chat.stored()


def test_a_priced_purchase_is_remembered_without_the_cards_digits(chat):
    reply = chat.say("cashback on 7000 at amazon with my sbi cashback card ending 9753")
    assert "₹350 back" in reply.response and "9753" not in reply.response
    assert b"ending 9753" not in chat.stored()


def test_the_last_answer_can_be_asked_about(chat):
    assert "Source: sbicard.com." in chat.say("sbi cashback for petrol").response
    assert "Up to ₹100 each statement cycle" in chat.say("is there a cap?").response
    assert "It also gives: 1% back in shops" in chat.say("what else does it give?").response
    assert chat.say("what is the UPI limit?").intent != "card_benefits"


@pytest.mark.parametrize(
    ("message", "admission"),
    [
        ("sbi cashback offers for 30000 of online shopping", "any figure"),
        ("compare sbi cashback and hdfc millennia", "one card at a time"),
    ],
)
def test_what_the_answer_did_not_use_is_said(chat, message, admission):
    assert admission in chat.say(message).response
