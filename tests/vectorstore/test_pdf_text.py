import pypdfium2
from fpdf import FPDF

from vectorstore.pdf_text import page_texts


def read(*pages, rules=()):
    """Each page is a list of (x, y, text), drawn in that order."""
    pdf = FPDF(unit="pt")
    pdf.set_font("Helvetica", size=10)
    for page in pages:
        pdf.add_page()
        for x, y, text in page:
            pdf.text(x, y, text)
        for left, y in rules:
            pdf.line(left, y, 500, y)
    return list(page_texts(pypdfium2.PdfDocument(bytes(pdf.output()))))


def test_a_table_drawn_by_columns_is_read_by_rows():
    names = [(50, 100, "Gold"), (50, 130, "Silver and"), (50, 141, "bronze")]
    fees = [(300, 135, "`200"), (300, 100, "`900")]
    assert read(fees + names) == ["Gold\t₹900\nSilver and bronze\t₹200"]


def test_a_label_comes_before_all_the_rows_that_it_spans():
    rows = [(200, 100, "Small"), (400, 100, "1%"), (200, 130, "Large"), (400, 130, "2%")]
    rules = [(40, 85), (190, 110), (40, 140)]
    assert read([*rows, (50, 115, "Lockers")], rules=rules) == ["Lockers\n\tSmall\t1%\n\tLarge\t2%"]


def test_columns_of_prose_are_read_one_after_the_other():
    lines = [
        (x, y, f"This is the {side} column, and its line at {y}.")
        for x, side in [(40, "left"), (320, "right")]
        for y in (100, 130, 160)
    ]
    assert read(lines) == ["\n".join(text for _x, _y, text in lines)]


def test_text_beyond_the_page_is_left_out_and_a_blank_page_is_kept():
    assert read([(50, 100, "Seen"), (900, 100, "Beside"), (50, 2000, "Below")], []) == ["Seen", ""]


def test_a_word_broken_over_two_lines_is_mended():
    (text,) = read(
        [
            (50, 100, "An add-on has a replace-"),
            (50, 111, "ment fee for each add-"),
            (50, 122, "on card."),
        ]
    )
    assert " ".join(text.split()) == "An add-on has a replacement fee for each add-on card."


def test_page_numbers_and_running_headers_are_dropped():
    pages = [
        [(50, 30, "Example Bank"), (50, 100, f"Clause {name}"), (50, 800, f"Page {number} of 3")]
        for number, name in enumerate("ABC", 1)
    ]
    assert read(*pages)[1:] == ["Example Bank\nClause B", "Clause C"]
