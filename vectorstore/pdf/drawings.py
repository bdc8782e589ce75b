"""What a page's drawings do for its text: rule it, shade it, mark it and hide it."""

import ctypes
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import islice, pairwise
from statistics import fmean

import pypdfium2
import pypdfium2.raw as pdfium

from vectorstore.pdf.geometry import Box, Rule, Rules, overlapping
from vectorstore.pdf.shading import WHITE, edges_of_shading
from vectorstore.pdf.sheet import Sheet

_Point = tuple[float, float]
_MOST_OBJECTS = 20_000
_MOST_SEGMENTS = 40_000
_MOST_COVERS = 200
_PLAIN_SHAPE = 6
_DEEPEST_FORM = 6
_THIN = 3.2
_STRAIGHT = 0.8
_SAME_RULE = 1.6
_DASH_GAP = 3.5
_SHORTEST = 7
_LARGEST_BULLET = 7
_LARGEST_ORNAMENT = 40
"""These seven are in points."""
_PICTURES = (pdfium.FPDF_PAGEOBJ_IMAGE, pdfium.FPDF_PAGEOBJ_SHADING)


@dataclass
class Drawings:
    strokes: Rules = field(default_factory=lambda: Rules([], []))
    shades: list[tuple[Box, int]] = field(default_factory=list)
    """Filled rectangles and their greys, in the order of painting."""
    coloured: list[Box] = field(default_factory=list)
    """Everywhere that the paper may not be white."""
    dots: list[Box] = field(default_factory=list)
    """Small shapes that may be bullets, which is how browsers print them."""
    _covers: list[Box] = field(default_factory=list)
    """Opaque rectangles, in the order of painting."""
    _texts: dict[bytes, tuple[int, Box | None]] = field(default_factory=dict)
    """For each text object, how many covers lie under it, and what it is clipped to."""

    @classmethod
    def on(cls, page: pypdfium2.PdfPage, sheet: Sheet) -> "Drawings":
        drawings, segments = cls(), 0
        count = pdfium.FPDFPage_CountObjects(page.raw)
        objects = (pdfium.FPDFPage_GetObject(page.raw, at) for at in range(count))
        for shape, kind, matrix in islice(_shapes(objects, sheet.matrix, 0), _MOST_OBJECTS):
            if kind == pdfium.FPDF_PAGEOBJ_TEXT:
                drawings._texts[bytes(shape)] = len(drawings._covers), _clip(shape, matrix)
            elif kind in _PICTURES:
                drawings.coloured.append(_placed(shape, matrix))
            elif kind == pdfium.FPDF_PAGEOBJ_PATH:
                length = pdfium.FPDFPath_CountSegments(shape)
                if length > _PLAIN_SHAPE and _is_ornament(box := _placed(shape, matrix)):
                    drawings.coloured.append(box)
                    drawings.dots += [box] * _is_dot(box)
                elif (segments := segments + length) <= _MOST_SEGMENTS:
                    drawings._add_path(shape, matrix)
                else:
                    drawings.coloured.append(_placed(shape, matrix))
        return drawings

    def rules(self, page: Box) -> Rules:
        across, down = edges_of_shading(self.shades, page)
        return Rules(_merged(self.strokes.across + across), _merged(self.strokes.down + down))

    def hides(self, word: Box, drawn_by: bytes) -> bool:
        """Edited files keep their old text, clipped away or painted over."""
        under, clip = self._texts.get(drawn_by, (len(self._covers), None))
        if clip and min(clip.shared_width(word), clip.shared_height(word)) <= 0:
            return True
        return any(cover.encloses(word) for cover in self._covers[under:][-_MOST_COVERS:])

    def _add_path(self, path: pdfium.FPDF_PAGEOBJECT, matrix: pypdfium2.PdfMatrix) -> None:
        filled, stroked = ctypes.c_int(), ctypes.c_int()
        pdfium.FPDFPath_GetDrawMode(path, filled, stroked)
        grey = _grey(path) if filled.value else None
        outlines = list(_outlines(_segments(path), _matrix(path).multiply(matrix)))
        for points in outlines:
            box = _around(points)
            self.dots += [box] * _is_dot(box)
            if stroked.value:
                for (x, y), (next_x, next_y) in pairwise(points):
                    side = Box(min(x, next_x), min(y, next_y), max(x, next_x), max(y, next_y))
                    self._add_line(side, _STRAIGHT)
            if grey is None:
                continue
            if min(box.width, box.height) <= _THIN:
                self._add_line(box, _THIN)
                continue
            self.coloured += [box] * (grey < WHITE)
            if _area(points) > 0.93 * box.width * box.height:
                clip = _clip(path, matrix)
                self.shades.append((box.within(clip) if clip else box, grey))
                opaque = not pdfium.FPDFPageObj_HasTransparency(path)
                if opaque and len(outlines) == 1 and (not clip or clip.encloses(box)):
                    self._covers.append(box)

    def _add_line(self, box: Box, thickest: float) -> None:
        if box.height <= thickest:
            self.strokes.across.append(Rule(box.middle, box.left, box.right))
        if box.width <= thickest:
            self.strokes.down.append(Rule(box.centre, box.top, box.bottom))


def _is_ornament(box: Box) -> bool:
    """Logos and background patterns are made of many small, intricate shapes."""
    return max(box.width, box.height) < _LARGEST_ORNAMENT


def _is_dot(box: Box) -> bool:
    return 2 < box.width < _LARGEST_BULLET and abs(box.width - box.height) < 0.3


def _shapes(
    objects: Iterable[pdfium.FPDF_PAGEOBJECT], matrix: pypdfium2.PdfMatrix, depth: int
) -> Iterator[tuple[pdfium.FPDF_PAGEOBJECT, int, pypdfium2.PdfMatrix]]:
    for shape in objects:
        kind = pdfium.FPDFPageObj_GetType(shape)
        yield shape, kind, matrix
        if kind == pdfium.FPDF_PAGEOBJ_FORM and depth < _DEEPEST_FORM:
            count = pdfium.FPDFFormObj_CountObjects(shape)
            parts = (pdfium.FPDFFormObj_GetObject(shape, at) for at in range(count))
            yield from _shapes(parts, _matrix(shape).multiply(matrix), depth + 1)


def _matrix(shape: pdfium.FPDF_PAGEOBJECT) -> pypdfium2.PdfMatrix:
    matrix = pdfium.FS_MATRIX()
    pdfium.FPDFPageObj_GetMatrix(shape, matrix)
    return pypdfium2.PdfMatrix.from_raw(matrix)


def _placed(shape: pdfium.FPDF_PAGEOBJECT, matrix: pypdfium2.PdfMatrix) -> Box:
    sides = [ctypes.c_float() for _ in range(4)]
    pdfium.FPDFPageObj_GetBounds(shape, *sides)
    return Box(*matrix.on_rect(*(side.value for side in sides)))


def _grey(path: pdfium.FPDF_PAGEOBJECT) -> int | None:
    """How the fill looks on white paper. A gradient or pattern has no one colour."""
    red, green, blue, alpha = (ctypes.c_uint() for _ in range(4))
    if not pdfium.FPDFPageObj_GetFillColor(path, red, green, blue, alpha):
        return WHITE // 2
    grey = 0.3 * red.value + 0.59 * green.value + 0.11 * blue.value
    return round(WHITE - (WHITE - grey) * alpha.value / 255) if alpha.value else None


def _clip(shape: pdfium.FPDF_PAGEOBJECT, matrix: pypdfium2.PdfMatrix) -> Box | None:
    clip, box = pdfium.FPDFPageObj_GetClipPath(shape), None
    for path in range(min(pdfium.FPDFClipPath_CountPaths(clip), _PLAIN_SHAPE)):
        count = pdfium.FPDFClipPath_CountPathSegments(clip, path)
        if 0 < count <= _PLAIN_SHAPE:
            segments = (pdfium.FPDFClipPath_GetPathSegment(clip, path, at) for at in range(count))
            area = _around([point for points in _outlines(segments, matrix) for point in points])
            box = area.within(box) if box else area
    return box


def _segments(path: pdfium.FPDF_PAGEOBJECT) -> Iterator[pdfium.FPDF_PATHSEGMENT]:
    count = pdfium.FPDFPath_CountSegments(path)
    return (pdfium.FPDFPath_GetPathSegment(path, at) for at in range(count))


def _outlines(
    segments: Iterable[pdfium.FPDF_PATHSEGMENT], matrix: pypdfium2.PdfMatrix
) -> Iterator[list[_Point]]:
    x, y = ctypes.c_float(), ctypes.c_float()
    points: list[_Point] = []
    for segment in segments:
        if points and pdfium.FPDFPathSegment_GetType(segment) == pdfium.FPDF_SEGMENT_MOVETO:
            yield points
            points = []
        pdfium.FPDFPathSegment_GetPoint(segment, x, y)
        points.append(matrix.on_point(x.value, y.value))
    if points:
        yield points


def _around(points: list[_Point]) -> Box:
    xs, ys = zip(*points, strict=True)
    return Box(min(xs), min(ys), max(xs), max(ys))


def _area(points: list[_Point]) -> float:
    return abs(sum(a[0] * b[1] - b[0] * a[1] for a, b in pairwise([*points, points[0]]))) / 2


def _merged(pieces: list[Rule]) -> list[Rule]:
    """One rule for the dashes, and the borders of neighbouring cells, that make up a line."""
    # A dot could belong to a line either way, so the strays go before near lines are joined.
    in_line = [Rule(round(at * 2) / 2, start, end) for at, start, end in pieces]
    return _joined(_joined(in_line, 0), _SAME_RULE)


def _joined(pieces: list[Rule], apart: float) -> list[Rule]:
    rules = []
    for level in overlapping(pieces, lambda rule: (rule.at, rule.at + apart)):
        for parts in overlapping(level, lambda rule: (rule.start, rule.end + _DASH_GAP)):
            start, end = parts[0].start, max(part.end for part in parts)
            if end - start >= _SHORTEST:
                rules.append(Rule(fmean(part.at for part in parts), start, end))
    return rules
