"""A question that is half understood, or is not about the ledger, gets no figure from it."""

import pytest

from tests.support.enquiries import FIGURES, ask, chat_in_mid_december


@pytest.fixture(scope="module")
def chat(tmp_path_factory, finder):
    return chat_in_mid_december(tmp_path_factory.mktemp("enquiries"), finder)


@pytest.mark.parametrize(
    ("messages", "words"),
    [
        ("how much did I spend on Swiggy and groceries", "Swiggy"),
        ("how much did I give Ravi Verma", "Verma"),
        ("how much did I spend on fees", "fees"),
        ("how much did I spend same time last month", "same time"),
        ("groceries spending since Diwali >> and on fuel?", "since Diwali"),
        ("अमेज़न पर कितना खर्च किया", "अमेज़न"),
        ("what was my lowest balance last month", "lowest"),
        ("what is my loan balance", "loan"),
        ("balance before salary came", "before salary"),
        ("what percent of my salary goes to rent", "percent"),
        ("which month had the most transactions", "the most"),
        ("how many people did I pay last month", "how many people"),
        ("last 5 transactions >> the biggest of those", "those"),
        ("which month did I spend the most >> and the second highest?", "second"),
    ],
)
def test_what_is_not_understood_is_quoted_and_gets_no_figure(chat, messages, words):
    reply = ask(chat, messages)
    assert f"“{words}”" in reply.response and "₹" not in reply.response


@pytest.mark.parametrize(
    "messages",
    [
        "hi there, how are things",
        "what items are on my shopping list",
        "What happened to my cash deposit?",
        "what is the minimum payment on my phone bill",
        "spending on food >> best card for fuel",
        "spending on food >> no rent",
        "spending on food >> hello UPI",
        "spending on food >> ravi@upi",
        "spending on food >> kya haal hai",
        "spending on food >> मुझे पैसे ट्रांसफर करना है",
        "show me deposits",
        "spending on food >> is the pharmacy open on Sunday",
        "I would like my money back for an item I purchased",
        "is there a frequent currency discount?",
    ],
)
def test_other_questions_get_no_figure_from_the_ledger(chat, messages):
    assert (ask(chat, messages).structured_data or {}).get("type") not in FIGURES


@pytest.mark.parametrize(
    "message",
    [
        "Can my children have an account?",
        "compare savings accounts for students without minimum balance",
        "which savings account has zero minimum balance",
    ],
)
def test_a_question_about_accounts_on_offer_leads_to_the_advisor(chat, message):
    reply = ask(chat, message)
    if reply.intent != "product_advice":
        reply = ask(chat, reply.structured_data["options"][0]["message"])
    assert reply.intent == "product_advice"
