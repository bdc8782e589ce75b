import pypdfium2
import pytest

from tests.support.printing import FULL_LINE, Printer
from vectorstore.pdf.pages import page_texts

HEADINGS = ("Card", "Fee", "Waiver")
FEES = [
    HEADINGS,
    ("Gold", "900", "On spends of\ntwo lakh"),
    ("Blue", "200", "None"),
    ("Tin", "Nil", "None"),
]
READ = [tuple(cell.replace("\n", " ") for cell in row) for row in FEES]
XS, YS = (50, 200, 350, 500), (200, 236, 272, 308, 344)


def unruled(printer):
    pass


def rules_across(printer):
    for y in YS:
        printer.pdf.line(50, y, 500, y)


def strokes(printer):
    rules_across(printer)
    for x in XS:
        printer.pdf.line(x, 200, x, 344)


def thin_rectangles(printer):
    for y in YS:
        printer.shade(50, y, 450, 0.5, grey=0)
    for x in XS:
        printer.shade(x, 200, 0.5, 144, grey=0)


def stripes(printer):
    for y in YS[:-1:2]:
        printer.shade(50, y, 450, 36)


def shaded_cells_with_shaded_lines(printer):
    for x in XS[:-1]:
        for y in YS[:-1]:
            printer.shade(x, y, 149, 35).shade(x + 4, y + 5, 140, 12)


def rules_down_the_body_only(printer):
    rules_across(printer)
    for x in XS:
        printer.pdf.line(x, 200 if x in (50, 500) else 236, x, 344)


@pytest.mark.parametrize(
    "draw",
    [
        unruled,
        rules_across,
        strokes,
        thin_rectangles,
        stripes,
        shaded_cells_with_shaded_lines,
        rules_down_the_body_only,
    ],
)
def test_a_table_is_read_however_it_is_ruled(draw):
    printer = Printer().write(50, 180, "The fees are these.")
    draw(printer)
    printer.rows(FEES, headed=True).write(50, 365, "Taxes apply.")
    before, _table, after = printer.blocks()
    assert (before, printer.tables(), after) == ("The fees are these.", [READ], "Taxes apply.")


def test_a_table_drawn_by_columns_is_read_by_rows():
    printer = Printer().write(300, 235, "`200").write(300, 200, "`900").write(50, 200, "Gold")
    assert printer.write(50, 230, "Silver and", "bronze").tables() == [
        [("", ""), ("Gold", "₹900"), ("Silver and bronze", "₹200")]
    ]


def test_merged_cells_are_repeated_and_stacked_headings_joined():
    printer = Printer().cell(0, 0, "Card", down=2, bold=True).cell(1, 0, "Fee", across=2, bold=True)
    printer.cell(1, 1, "Joining", bold=True).cell(2, 1, "Annual", bold=True)
    printer.framed([["Gold", "900"], ["Blue", "200"]], first=2).cell(2, 2, "500", down=2)
    assert printer.cell(0, 4, "Tin").cell(1, 4, "Nil", across=2).tables() == [
        [
            ("Card", "Fee: Joining", "Fee: Annual"),
            ("Gold", "900", "500"),
            ("Blue", "200", "500"),
            ("Tin", "Nil", "Nil"),
        ]
    ]


def test_a_table_in_a_form_keeps_its_rules():
    printer = Printer().cell(0, 0, "Lockers", down=2).cell(1, 0, "Small").cell(1, 1, "Large")
    pdf = pypdfium2.PdfDocument.new()
    source = pypdfium2.PdfDocument(bytes(printer.pdf.output()))
    form, page = source.page_as_xobject(0, pdf).as_pageobject(), pdf.new_page(595, 842)
    form.transform(pypdfium2.PdfMatrix().scale(0.8, 0.8).translate(30, 40))
    page.insert_obj(form)
    page.gen_content()
    assert next(page_texts(pdf)).endswith("| Lockers | Small |\n| Lockers | Large |")


@pytest.mark.parametrize("labels", [["Gold", "", "", "Blue"], ["", "Gold", "", "Blue"]])
def test_an_unruled_label_covers_its_rows_from_their_top_or_middle(labels):
    rates = [("Dining", "5%"), ("Travel", "3%"), ("Other", "1%"), ("Any", "2%")]
    rows = [(label, *rate) for label, rate in zip(labels, rates, strict=True)]
    (table,) = Printer().rows([("Card", "Spend", "Rate"), *rows], headed=True).tables()
    assert [row[0] for row in table] == ["Card", "Gold", "Gold", "Gold", "Blue"]


def test_names_and_values_have_no_headings_and_items_in_a_cell_stay_apart():
    rows = [("Cash fee", "2.5%"), ("Heron Gold\nHeron Blue", "Nil")]
    assert Printer().framed(rows).tables() == [
        [("", ""), ("Cash fee", "2.5%"), ("Heron Gold\nHeron Blue", "Nil")]
    ]


def test_figures_listed_beside_their_names_become_rows():
    assert Printer().framed([("Lockers", "Small\nLarge", "100\n300")]).tables() == [
        [("", "", ""), ("Lockers", "Small", "100"), ("Lockers", "Large", "300")]
    ]


def test_rows_nested_under_a_label_keep_their_own_headings():
    printer = Printer().cell(0, 0, "Late fee", down=2)
    printer.cell(1, 0, "Balance", bold=True).cell(2, 0, "Charge", bold=True)
    printer.cell(1, 1, "Over 500").cell(2, 1, "100").cell(0, 2, "Cash fee").cell(
        1, 2, "2%", across=2
    )
    assert printer.tables() == [
        [("", "Balance", "Charge"), ("Late fee", "Over 500", "100")],
        [("", ""), ("Cash fee", "2%")],
    ]


def test_a_title_across_a_table_is_a_heading_and_the_rows_after_it_keep_their_headings():
    printer = (
        Printer().framed(FEES[:2], headed=True).cell(0, 2, "Retired cards", across=3, bold=True)
    )
    printer.framed(FEES[2:], first=3)
    assert printer.blocks()[1] == "# Retired cards"
    assert printer.tables() == [READ[:2], [HEADINGS, *READ[2:]]]


def test_a_table_carries_its_headings_and_label_over_pages():
    printer = Printer().framed(FEES[:2], headed=True).turn().framed([("", "450", "For staff")])
    assert printer.turn().framed(FEES[2:]).tables()[1:] == [
        [HEADINGS, ("Gold", "450", "For staff")],
        [HEADINGS, *READ[2:]],
    ]


def test_a_row_cut_by_a_page_break_is_finished_where_it_began():
    printer = Printer().framed([HEADINGS, ("Gold", "900", "On spends of")], headed=True).turn()
    assert printer.framed([("", "", "two lakh"), *FEES[2:]]).tables() == [
        READ[:2],
        [HEADINGS, *READ[2:]],
    ]


def test_a_table_after_other_text_does_not_borrow_headings():
    printer = Printer().framed(FEES[:2], headed=True).turn().write(50, 180, "Lockers cost more.")
    assert printer.framed(FEES[2:]).tables()[1][0] == ("", "", "")


def test_frames_and_underlines_make_no_table():
    printer = Printer().write(50, 200, FULL_LINE, "branch.")
    printer.pdf.rect(20, 20, 555, 800)
    printer.pdf.rect(45, 185, 480, 40)
    printer.pdf.line(50, 202, 300, 202)
    assert printer.read() == [f"{FULL_LINE} branch."]


def test_the_wide_gaps_of_justified_prose_make_no_table():
    text = "Complimentary international memberships accompany qualifying transactions throughout "
    printer = Printer().write(50, 200)
    printer.pdf.set_xy(50, 200)
    printer.pdf.multi_cell(230, 12, text * 4, align="J")
    assert printer.read() == [(text * 4).strip()]
