"""A page held the way its text reads, whatever way round the file stores it."""

import math
from collections import Counter
from dataclasses import dataclass

import pypdfium2
import pypdfium2.raw as pdfium

from vectorstore.pdf.geometry import Box

_SAMPLES = 40


@dataclass(frozen=True)
class Sheet:
    matrix: pypdfium2.PdfMatrix
    """From the file's coordinates to points from the top left."""
    box: Box

    @classmethod
    def of(cls, page: pypdfium2.PdfPage, text: pypdfium2.PdfTextPage) -> "Sheet":
        count = text.count_chars()
        turns = Counter(
            round(pdfium.FPDFText_GetCharAngle(text.raw, at) / (math.pi / 2)) % 4
            for at in range(0, count, count // _SAMPLES + 1)
            if not pdfium.FPDFText_IsGenerated(text.raw, at)
        )
        turn = max(turns, key=turns.__getitem__, default=0)
        upright = pypdfium2.PdfMatrix().rotate(90 * turn, ccw=True).scale(1, -1)
        left, top, right, bottom = upright.on_rect(*page.get_bbox())
        return cls(upright.translate(-left, -top), Box(0, 0, right - left, bottom - top))
