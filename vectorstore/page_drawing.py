"""Draws a PDF's page in the document worker."""

from collections.abc import Sequence
from io import BytesIO

import pypdfium2
from PIL import Image, ImageChops, ImageDraw

from services import bounds
from vectorstore.page_letters import Area, card_number_areas, letters_of
from vectorstore.page_marks import marked_areas

_WIDTH = 1100
_MARGIN = 2
_HIGHLIGHT, _UNDERLINE, _BLANK = "#ffe866", "#e08a00", "#555555"


def draw_page(page: pypdfium2.PdfPage, marked: Sequence[str]) -> bytes:
    width, height = page.get_size()
    scale = min(_WIDTH / width, bounds.PAGE_PICTURE_PIXELS / height)
    # Notes and filled-in fields are no part of the page's text, so a number in one would be missed.
    bitmap = page.render(scale=scale, draw_annots=False, may_draw_forms=False)
    to_pixels = bitmap.get_posconv(page).to_bitmap

    def box(area: Area) -> tuple[int, int, int, int]:
        xs, ys = zip(
            to_pixels(area.left, area.top), to_pixels(area.right, area.bottom), strict=True
        )
        return min(xs) - _MARGIN, min(ys) - _MARGIN, max(xs) + _MARGIN, max(ys) + _MARGIN

    letters, edges = letters_of(page), Area(*page.get_bbox())
    # Some files hold the whole document beyond each page's edge.
    shown = [c for c in letters if c.text.isspace() or max(c.area.gaps_to(edges)) <= 0]
    marks = [box(area) for area in marked_areas(shown, marked)]
    ink = Image.new("RGB", (bitmap.width, bitmap.height), "white")
    for mark in marks:
        ImageDraw.Draw(ink).rectangle(mark, _HIGHLIGHT)
    picture = ImageChops.multiply(bitmap.to_pil().convert("RGB"), ink)
    pen = ImageDraw.Draw(picture)
    for left, _top, right, bottom in marks:  # Highlighter alone is lost on a dark page.
        pen.line((left, bottom, right, bottom), _UNDERLINE, _MARGIN)
    for area in card_number_areas(letters):
        pen.rectangle(box(area), _BLANK)
    picture.save(png := BytesIO(), "PNG")
    return png.getvalue()
