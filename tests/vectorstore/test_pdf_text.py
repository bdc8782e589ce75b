import pytest

from tests.support.printing import FULL_LINE, Printer


def test_text_beyond_the_page_is_left_out_and_a_blank_page_is_kept():
    printer = Printer().write(50, 200, "Seen").write(900, 200, "Beside").write(50, 2000, "Below")
    assert printer.turn().read() == ["Seen", ""]


def test_wrapped_lines_are_joined_and_a_short_line_or_a_gap_ends_a_paragraph():
    printer = Printer().write(50, 200, FULL_LINE, "Heron branch.", "Taxes apply.")
    assert printer.write(50, 260, "Keep the slip.").blocks() == [
        f"{FULL_LINE} Heron branch.",
        "Taxes apply.",
        "Keep the slip.",
    ]


def test_a_word_broken_over_two_lines_is_mended():
    lines = "An add-on has a replace-", "ment fee for each add-", "on card."
    assert Printer().write(50, 200, *lines).read() == [
        "An add-on has a replacement fee for each add-on card."
    ]


def test_markers_drawn_apart_rejoin_their_items_and_indents_nest():
    printer = Printer().write(70, 200, "These earn nothing:").write(100, 212, "Fuel", "Rent")
    printer.write(70, 236, "Points lapse.").write(80, 212, "a)", "b)")
    assert printer.write(50, 200, "1.").write(50, 236, "2.").blocks() == [
        "1. These earn nothing:",
        "  a) Fuel",
        "  b) Rent",
        "2. Points lapse.",
    ]


def test_a_drawn_dot_is_a_bullet():
    printer = Printer().write(70, 200, "Fuel", "Rent")
    for y in (197, 209):
        printer.pdf.circle(60, y, 2, style="F")
    assert printer.blocks() == ["• Fuel", "• Rent"]


def test_a_figure_that_wraps_to_the_start_of_a_line_is_no_list_number():
    assert Printer().write(50, 200, f"{FULL_LINE} Rs.", "50. It is billed monthly.").read() == [
        f"{FULL_LINE} Rs. 50. It is billed monthly."
    ]


def test_a_sentence_cut_by_a_page_break_is_finished_where_it_began():
    printer = Printer().write(50, 700, FULL_LINE).turn()
    assert printer.write(50, 200, "branch on Mondays.", "Taxes apply.").read() == [
        f"{FULL_LINE} branch on Mondays.",
        "Taxes apply.",
    ]


def test_headings_take_their_levels_from_size_and_numbering():
    printer = Printer().write(50, 150, "Heron terms", size=18)
    for y, heading in [(200, "1. Fees"), (260, "a) Cash"), (320, "2. Lounges")]:
        printer.write(50, y, heading, bold=True).write(50, y + 20, f"{FULL_LINE}.")
    assert [block for block in printer.blocks() if block.startswith("#")] == [
        "# Heron terms",
        "## 1. Fees",
        "### a) Cash",
        "## 2. Lounges",
    ]


@pytest.mark.parametrize("text", ["Fuel will not earn points", "Annual fee: Rs. 500"])
def test_a_bold_statement_is_no_heading(text):
    assert Printer().write(50, 200, text, bold=True).read() == [text]


def test_a_bold_label_that_runs_in_is_no_heading():
    printer = Printer().write(50, 200, "Lounges:", bold=True).write(98, 200, "Two a year")
    assert printer.read() == ["Lounges: Two a year"]


def test_running_lines_are_kept_once_and_page_numbers_never():
    printer = Printer()
    for number, name in enumerate("ABC", 1):
        printer.write(50, 30, "Example Bank").write(50, 200, f"Clause {name}.")
        printer.write(50, 800, f"Page {number} of 3").turn()
    assert printer.read()[:3] == ["Example Bank\n\nClause A.", "Clause B.", "Clause C."]


@pytest.mark.parametrize(
    ("text", "mark", "read"),
    [
        ("Spend `5,000", "1", "Spend ₹5,000 now"),
        ("Lounges", "2,3", "Lounges now"),
        ("The 1", "st", "The 1st now"),
        ("Pay 500", "*", "Pay 500* now"),
    ],
)
def test_a_raised_number_never_joins_what_it_marks(text, mark, read):
    printer = Printer().write(50, 200, text)
    end = 50 + printer.pdf.get_string_width(text)
    assert printer.write(end, 196, mark, size=6).write(end + 12, 200, "now").read() == [read]


@pytest.mark.parametrize("spacing", [1, 3])
def test_spaced_letters_make_words(spacing):
    printer = Printer()
    printer.pdf.set_char_spacing(spacing)
    assert printer.write(50, 200, "Welcome gifts").read() == ["Welcome gifts"]


def test_text_drawn_twice_is_read_once():
    printer = Printer().write(50, 200, "No fee").write(50, 300, "Ever.")
    assert printer.write(50.4, 200.3, "No fee").blocks() == ["No fee", "Ever."]


def test_text_that_nobody_can_see_is_left_out():
    printer = Printer().write(50, 200, "Painted over").shade(40, 185, 300, 20, grey=255)
    pdf = printer.write(50, 200, "The fee is nil.").pdf
    with pdf.rect_clip(0, 0, 10, 10):
        printer.write(50, 240, "Clipped away")
    with pdf.local_context(text_mode="INVISIBLE"):
        printer.write(50, 280, "Unpainted")
    printer.shade(40, 345, 300, 20, grey=30).pdf.set_text_color(255)
    printer.write(50, 320, "White on white").write(50, 360, "White on black.")
    assert printer.blocks() == ["The fee is nil.", "White on black."]


def test_the_unpainted_text_of_a_scan_is_read():
    printer = Printer()
    with printer.pdf.local_context(text_mode="INVISIBLE"):
        printer.write(50, 200, "The fee is nil.")
    assert printer.read() == ["The fee is nil."]


@pytest.mark.parametrize("angle", [90, 180, 270])
def test_a_turned_page_is_read_upright(angle):
    printer = Printer()
    with printer.pdf.rotation(angle, 300, 400):
        printer.rows([["Gold", "900"], ["Blue", "200"]], xs=(200, 350), top=400)
    assert printer.tables() == [[("", ""), ("Gold", "900"), ("Blue", "200")]]


def test_columns_of_prose_are_read_one_after_the_other():
    left = [
        "Points are earned on every purchase that",
        "is settled in the month, and they are then",
    ]
    left += ["credited to the account of the holder within"]
    right = [
        "thirty days of the statement, unless the card",
        "has been closed or is overdue on that day,",
    ]
    right += ["in which case they are forfeited."]
    printer = Printer().write(50, 200, *left).write(320, 200, *right)
    assert printer.write(50, 300, f"{FULL_LINE}.").blocks() == [
        " ".join(left + right),
        f"{FULL_LINE}.",
    ]


def test_a_page_too_full_to_lay_out_keeps_its_words():
    printer = Printer().write(10, 20, *["fee " * 70] * 60, size=4)
    assert printer.read()[0].split() == ["fee"] * 4200


def test_hanging_questions_and_answers_are_no_table():
    printer = Printer().write(50, 200, "Q1.", bold=True).write(90, 200, "Is it free?", bold=True)
    assert printer.write(50, 220, "Ans:").write(90, 220, "Yes.").blocks() == [
        "# Q1. Is it free?",
        "Ans: Yes.",
    ]


def test_a_line_of_the_body_that_recurs_by_chance_is_kept():
    printer = Printer().write(50, 60, "- Fuel", "- Rent").turn().write(50, 60, "- Fuel", "- Tax")
    assert printer.blocks() == ["- Fuel", "- Rent", "- Fuel", "- Tax"]
