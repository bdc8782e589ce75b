from io import BytesIO

import numpy as np
import pypdfium2
import pytest
from fpdf import FPDF
from PIL import Image

from services import bounds
from tests.support.guides import SPECIMEN, guide_pdf
from vectorstore.document_errors import DocumentError
from vectorstore.documents import unlocked
from vectorstore.page_drawing import draw_page
from vectorstore.page_letters import card_number_areas, letters_of
from vectorstore.page_marks import marked_areas
from vectorstore.page_picture import page_picture

HIGHLIGHT, BLANK = (255, 232, 102), (85, 85, 85)
FEES = [
    (50 + 150 * column, 100 + 16 * row, cell)
    for row, cells in enumerate(
        [("Heron", "Nil", "1,500"), ("Egret", "Nil", "500"), ("Stork", "Nil", "Nil")]
    )
    for column, cell in enumerate(cells)
]


def page_of(texts, size=(550, 700)):
    pdf = FPDF(unit="pt", format=size)
    pdf.add_page()
    pdf.set_font("Helvetica", size=12)
    for x, y, text in texts:
        pdf.text(x, y, text)
    return pypdfium2.PdfDocument(bytes(pdf.output()))[0]


def starts_of(areas):
    """Each area's left edge and baseline, to the nearest 50 and 16 points of the layout."""
    return {(round(a.left / 50) * 50, round((597 - a.bottom) / 16) * 16 + 100) for a in areas}


def pixels_in(colour, png):
    return np.argwhere((np.asarray(Image.open(BytesIO(png))) == colour).all(axis=2))


@pytest.mark.parametrize(
    ("cells", "starts"),
    [
        (["Egret", "Nil", "₹500"], {(50, 116), (200, 116), (350, 116)}),
        (["Stork", "Nil", "Nil"], {(50, 132), (200, 132), (350, 132)}),
        (["Egret", "Nil", "Nil"], {(50, 116), (200, 116)}),
        (["500"], {(350, 116)}),
        (["The Heron card has a fee of Nil for the Stork"], set()),
        ([], set()),
    ],
)
def test_a_short_cell_is_marked_in_its_own_row(cells, starts):
    assert starts_of(marked_areas(letters_of(page_of(FEES)), cells)) == starts


def test_a_sentence_is_found_despite_hyphens_signs_and_the_order_of_drawing():
    page = page_of(
        [
            (50, 132, "a year, on request."),
            (50, 100, "You get four compli-"),
            (50, 116, "mentary visits worth ` 900"),
            (50, 308, "Guests pay a year, on request."),
        ]
    )
    quote = "You get four complimentary visits worth ₹900 a year, on request."
    assert starts_of(marked_areas(letters_of(page), [quote])) == {(50, 100), (50, 116), (50, 132)}


@pytest.mark.parametrize("turn", [0, 90, 180, 270])
@pytest.mark.parametrize("crop", [(0, 0, 550, 700), (30, 400, 430, 650)])
def test_the_mark_lies_on_the_words_of_a_turned_or_cropped_page(turn, crop):
    page = page_of([(50, 100, "The fee is Nil.")])
    page.set_rotation(turn)
    page.set_cropbox(*crop)
    page = page.pdf[0]
    png = draw_page(page, ["The fee is Nil."])
    marked, printed = pixels_in(HIGHLIGHT, png), pixels_in((0, 0, 0), png)
    assert (marked.min(0) < printed.min(0)).all() and (printed.max(0) < marked.max(0)).all()
    assert len(marked) < 20_000 and abs(Image.open(BytesIO(png)).width - 1100) <= 1


@pytest.mark.parametrize(
    "texts",
    [
        [(50, 100, SPECIMEN), (50, 200, "5500-0000-0000-0004")],
        [(50, 100, "4111 XXXX XXXX 1111")],
        [(50, 100, "4111 1111"), (50, 116, "1111 1111")],
    ],
)
def test_no_digit_of_a_card_number_is_drawn(texts):
    png = draw_page(page_of(texts), [])
    assert len(pixels_in(BLANK, png)) and not len(pixels_in((0, 0, 0), png))


def test_only_the_card_number_is_blanked():
    letters = letters_of(page_of([(50, 100, f"Card {SPECIMEN} costs 400")]))
    (area,) = set(card_number_areas(letters))
    inside = [c.text for c in letters if area.left < (c.area.left + c.area.right) / 2 < area.right]
    assert "".join(inside) == SPECIMEN


def test_a_very_tall_page_is_drawn_smaller():
    picture = Image.open(BytesIO(draw_page(page_of([], size=(100, 14_000)), ["Nil"])))
    assert picture.height <= bounds.PAGE_PICTURE_PIXELS + 1


def test_a_page_of_a_locked_pdf_is_drawn_from_its_unlocked_copy():
    pdf = unlocked("a.pdf", guide_pdf(password="secret"), "secret")
    assert len(pixels_in(HIGHLIGHT, page_picture(pdf, 2, ["Guests pay at the door."])))
    assert not len(pixels_in(HIGHLIGHT, page_picture(pdf, 3, ["Guests pay at the door."])))


@pytest.mark.parametrize("page", [0, 4])
def test_a_page_that_is_not_there_is_an_error(page):
    with pytest.raises(DocumentError):
        page_picture(guide_pdf(), page, [])
