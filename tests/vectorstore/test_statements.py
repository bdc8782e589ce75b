import pytest

from vectorstore.pipe_tables import table_text
from vectorstore.statements import LONGEST_SENTENCE, Role, statements_of


def read(*blocks):
    return statements_of(["\n\n".join(blocks)])


def find(statements, words):
    (found,) = [each for each in statements if words in each.text]
    return found


def test_a_row_has_its_headings_and_its_tables_lead_in():
    table = table_text(["Locker", "Rent", "Rent"], [["Small", "₹900", "₹900"]])
    row = find(read("# Fees", "Lockers cost as follows:", table), "Small")
    assert row.in_context == "Fees: Lockers cost as follows: Locker: Small; Rent: ₹900"


@pytest.mark.parametrize("markers", ["• •", "- -", "a) b)", "1. 2."])
def test_a_list_item_has_its_lead_in_and_the_next_clause_has_none(markers):
    first, second = markers.split()
    statements = read(
        "Nothing is earned on:",
        f"{first} Fuel",
        f"{second} Rent",
        "The bank may change these terms at any time if it gives you notice.",
    )
    assert [each.lead_in for each in statements[1:]] == ["Nothing is earned on:"] * 2 + [""]


def test_a_list_runs_on_to_the_next_page():
    statements = statements_of(["Nothing is earned on:\n\n• Fuel", "• Rent"])
    assert (statements[-1].page, statements[-1].lead_in) == (2, "Nothing is earned on:")


def test_a_sentence_that_refers_back_has_the_one_before():
    statements = read("You get 10% off at cafés. This is limited to ₹200 a month.")
    assert statements[1].lead_in == "You get 10% off at cafés."


def test_a_question_is_the_heading_of_its_answer():
    question, answer = read("4. Do points expire?", "Yes, after 2 years.")
    assert (question.role, answer.heading) == (Role.HEADING, "4. Do points expire?")


@pytest.mark.parametrize(
    "example",
    [
        ["For example, a spend of ₹2,000 earns ₹100."],
        ["Illustration:", table_text(["Spend", "Cashback"], [["₹2,000", "₹100"]])],
        ["Suppose that you spend as follows:", "- Shoes: ₹2,000", "Thus you earn ₹100."],
        [table_text(["Date", "Purchase"], [["4 May", "₹2,000"], ["9 May", "₹100"]])],
        ["5% of ₹2,000 = ₹100"],
    ],
)
def test_a_worked_example_is_told_from_the_terms_around_it(example):
    statements = read("1. You earn 5% on shoes.", *example, "2. The cap is ₹750 a month.")
    assert {each.role for each in statements[1:-1]} == {Role.EXAMPLE}
    assert statements[0].role == statements[-1].role == Role.TERM


@pytest.mark.parametrize(
    "term",
    [
        "1 point = ₹0.25",
        "Wallets (for example Paytm) earn 1%.",
        "Grace period (with illustration): it lasts 20 days.",
    ],
)
def test_a_term_is_not_taken_for_an_example(term):
    assert [each.role for each in read(term)] == [Role.TERM]


def test_the_contents_end_where_the_terms_begin():
    statements = read(
        "# Index", "1. Annual fee 4", "The annual fee is ₹500.", "• Fuel is excluded."
    )
    assert [each.role for each in statements[1:]] == [Role.CONTENTS, Role.TERM, Role.TERM]


def test_prose_in_a_cell_comes_a_sentence_at_a_time_beside_its_label():
    prose = " ".join(f"Rule number {number} applies to every cash advance." for number in range(30))
    rows = read(table_text(["Item", "Terms"], [["Cash", prose]]))
    assert len(rows) == 30
    assert all(row.row.cells[0] == "Cash" and len(row.text) < LONGEST_SENTENCE for row in rows)


def test_a_templates_brackets_are_no_part_of_a_figure():
    (term,) = read("You earn <2.5>% on spends of ₹<500> or more, if you are <70.")
    assert term.text == "You earn 2.5% on spends of ₹500 or more, if you are <70."


def test_bullets_in_mid_line_are_items():
    statements = read("Nothing is earned on the following, o Fuel o Rent")
    assert [(each.text, bool(each.lead_in)) for each in statements[1:]] == [
        ("o Fuel", True),
        ("o Rent", True),
    ]


def test_numbering_that_starts_again_leaves_the_lead_in_behind():
    statements = read("The bank may:", "a) Block it", "b) Close it", "a) You may write to us")
    assert [each.lead_in for each in statements[1:]] == ["The bank may:", "The bank may:", ""]


def test_a_backtick_before_an_amount_is_the_rupee_sign():
    (term,) = read("The fee is `1,999. Its code is `42`.")[:1]
    assert term.text == "The fee is ₹1,999."


def test_a_bullet_with_no_words_is_a_fragment():
    assert read("Nothing is earned on:", "•")[-1].role is Role.FRAGMENT
