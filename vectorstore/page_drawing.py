"""Draws a PDF's page in the document worker."""

from collections.abc import Sequence
from io import BytesIO

import pypdfium2

from services import bounds

_WIDTH = 1100


def draw_page(page: pypdfium2.PdfPage, marked: Sequence[str]) -> bytes:
    width, height = page.get_size()
    picture = page.render(scale=min(_WIDTH / width, bounds.PAGE_PICTURE_PIXELS / height)).to_pil()
    picture.save(png := BytesIO(), "PNG")
    return png.getvalue()
