"""The line that the person reads, with the answer model and without it."""

import pytest

from agents.document_qa.document import Upload
from agents.document_qa.reader import DocumentReader
from services.settings import Settings
from tests.support.guides import CASHBACK_TERMS, SCHEDULE
from vectorstore.pipe_tables import table_text


@pytest.fixture(
    scope="module",
    params=[{}, pytest.param({"answer_model": "off"}, marks=pytest.mark.slow)],
    ids=["checked", "unchecked"],
)
def ask(request, home):
    reader, guides = DocumentReader(Settings(**request.param)), {}

    def ask(document, question):
        if document not in guides:
            guides[document] = reader.read(Upload("terms.md", document.encode())).guide
        return reader.read(guides[document], [question]).report.answers[0]

    return ask


@pytest.mark.parametrize(
    ("document", "question", "said", "unsaid"),
    [
        (SCHEDULE, "What is the interest rate?", ["3.4% a month"], ["14%", "2%", "1.5%"]),
        (SCHEDULE, "interest rate on the Osprey card", ["1.5% a month"], ["3.4%"]),
        (SCHEDULE, "What is the yearly fee on Egret?", ["Annual fee (₹): 1,999"], ["999 |", "250"]),
        (SCHEDULE, "What is the annual fee on Robin?", ["Robin", "Nil"], ["Wren"]),
        (SCHEDULE, "What is the late fee?", ["Up to ₹1,000 | ₹150", "₹600"], []),
        (SCHEDULE, "How much does it cost to withdraw cash?", ["Cash advances", "₹275"], []),
        (SCHEDULE, "What is the custmer care number?", ["1800 555 0142"], ["...."]),
        (CASHBACK_TERMS, "How much cashback do I get on Swiggy?", ["8%"], ["1.5%"]),
        (CASHBACK_TERMS, "स्विगी पर कितना कैशबैक मिलता है?", ["8%"], ["1.5%"]),
        (CASHBACK_TERMS, "ஸ்விக்கியில் எவ்வளவு கேஷ்பேக் கிடைக்கும்?", ["8%"], ["1.5%"]),
        (CASHBACK_TERMS, "Do I get cashback on petrol?", ["No cashback", "Fuel"], []),
        (CASHBACK_TERMS, "When will I get my cashback?", ["10 days"], []),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 60 else "",
)
def test_the_line_shown_is_the_answer(ask, document, question, said, unsaid):
    answer = ask(document, question)
    assert answer.answered and len(answer.answer) <= 500
    assert [text for text in said + unsaid if text in answer.answer] == said


@pytest.mark.parametrize(
    ("document", "question"),
    [
        (SCHEDULE, "How much cashback do I get on groceries?"),
        (SCHEDULE, "What is the forex markup?"),
        (SCHEDULE, "Which cards have no annual fee?"),
        (CASHBACK_TERMS, "What insurance do I get?"),
        (CASHBACK_TERMS, "How many lounge visits do I get?"),
        (CASHBACK_TERMS, "How much cashback do I get on Zomato?"),
        (CASHBACK_TERMS, "What is the fuel surcharge waiver?"),
        (CASHBACK_TERMS, "What is the fee for paying rent?"),
    ],
    ids=lambda value: value if len(value) < 60 else "",
)
def test_a_near_miss_is_not_answered(ask, document, question):
    answer = ask(document, question)
    assert not answer.answered
    assert answer.answer.startswith(("Not sure.", "This guide does not say.", "It depends"))


def test_not_sure_shows_the_closest_passage_and_not_found_shows_none(ask):
    close = ask(CASHBACK_TERMS, "How many lounge visits do I get?")
    assert close.outcome == "not_sure" and "leaflet" in close.passages[0].key_sentence
    far = ask(CASHBACK_TERMS, "What is the green fee for golf in Chennai?")
    assert (far.outcome, far.passages) == ("not_found", [])


def test_a_row_comes_as_a_table_with_the_other_cards_to_choose_from(ask):
    answer = ask(SCHEDULE, "What is the interest rate?")
    assert answer.table.headings[:2] == ["Card variant", "Interest rate on purchases"]
    assert answer.table.rows[0][:2] == ["All other Heron Bank Credit Cards", "3.4% a month"]
    assert any("Osprey" in card for card in answer.which_card) and "3.4% a month" in answer.marked


def test_where_each_of_many_cards_has_its_own_fee_the_card_is_asked_for(ask):
    birds = "Wren Robin Egret Osprey Falcon Kite Swift Tern Plover Curlew Ibis Stork Crane Finch"
    rows = [[f"Heron {bird} Signature Credit Card", f"₹{len(bird)}99"] for bird in birds.split()]
    answer = ask(table_text(["Card variant", "Annual fee"], rows), "What is the annual fee?")
    assert not answer.answered and len(answer.which_card) == len(rows)
    assert "depends on the card" in answer.answer


def test_a_card_with_its_own_row_never_gets_the_rate_of_all_other_cards(ask):
    document = SCHEDULE.replace("1.5% a month | 4% a month", "Not applicable | Not applicable")
    assert "3.4%" not in ask(document, "What is the interest rate on the Osprey card?").answer
    assert ask(document, "What is the interest rate?").which_card == ["Heron Osprey"]


def test_an_exclusion_of_part_of_a_shop_is_not_the_shops_rate(ask):
    document = "No cashback is earned on fuel, gift cards on Myntra, rent, wallets or utilities."
    assert not ask(document, "How much cashback do I get on Myntra?").answered
    assert ask(document, "How much cashback do I get on rent?").answered


def test_a_name_that_fits_two_cards_shows_both_rows(ask):
    document = SCHEDULE.replace("Egret", "Egret Select").replace("Osprey", "Osprey Select")
    answer = ask(document, "What is the annual fee on the Select card?")
    assert [row[1] for row in answer.table.rows] == ["1,999", "4,999"]


JOINING = {"Wren": "250", "Select": "3,000", "Osprey": "9,000"}
BY_CARD = "\n\n".join(
    [
        table_text(
            ["Card", "Fee (Rs.): Joining", "Lounge visits"],
            [[f"Heron {name}", fee, "2 per quarter"] for name, fee in JOINING.items()],
        ),
        table_text(
            ["Description", "Applicable to", "Charges"],
            [
                ["Foreign currency transaction fee", "Select", "2.5%"],
                ["Foreign currency transaction fee", "All other cards", "3.5%"],
                ["Cash withdrawal fee", "All cards except Osprey", "2%"],
            ],
        ),
    ]
)


@pytest.mark.parametrize(
    ("question", "cells"),
    [
        ("What is the joining fee of the Wren card?", ["Heron Wren", "250"]),
        ("How many lounge visits on the Osprey card?", ["Heron Osprey", "2 per quarter"]),
        ("What is the forex markup on Wren?", ["All other cards", "3.5%"]),
        ("What is the cash withdrawal fee on Osprey?", None),
    ],
)
def test_a_card_gets_only_the_row_that_holds_for_it(ask, question, cells):
    table = ask(BY_CARD, question).table
    assert (table and [row[-2:] for row in table.rows]) == (cells and [cells])


def test_a_rate_that_has_been_revised_is_not_given_as_the_answer(ask):
    revision = "With effect from 1 May 2026, cashback on Swiggy is revised to 6%."
    answer = ask(f"{CASHBACK_TERMS}\n{revision}", "How much cashback do I get on Swiggy?")
    assert revision in answer.answer and "8%" not in answer.answer


@pytest.mark.parametrize("question", ["What is it?", "🙏"])
def test_a_question_about_nothing_is_not_understood(ask, question):
    assert ask(CASHBACK_TERMS, question).outcome == "not_understood"


def test_the_reward_rate_is_the_one_on_all_spending(ask):
    document = "# Rewards\n\n- 3X reward points on dining\n\n- Earn 4 points for every ₹100 spent"
    for question in ("What is the reward rate?", "How many points do I earn on normal spending?"):
        assert "4 points for every ₹100" in ask(document, question).answer
