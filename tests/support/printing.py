"""Draws PDF pages point by point, and reads them back."""

import pypdfium2
from fpdf import FPDF

from vectorstore.pdf.pages import page_texts
from vectorstore.pipe_tables import cells_of, is_divider

FULL_LINE = (
    "The holder of a card may ask for a printed statement of the account once a year at any open"
)


class Printer:
    def __init__(self):
        self.pdf = FPDF(unit="pt")
        self.turn()

    def turn(self):
        self.pdf.add_page()
        return self

    def write(self, x, y, *lines, size=10, bold=False):
        self.pdf.set_font("Helvetica", "B" * bold, size)
        for at, line in enumerate(lines):
            self.pdf.text(x, y + 1.2 * size * at, line)
        return self

    def rows(self, rows, xs=(50, 200, 350), top=200, headed=False):
        """Each row is 36 points high, and its text starts 5 points into each column."""
        for at, row in enumerate(rows):
            for x, text in zip(xs, row, strict=False):
                self.write(x + 5, top + 36 * at + 15, *text.splitlines(), bold=headed and not at)
        return self

    def shade(self, x, y, width, height, grey=220):
        with self.pdf.local_context(fill_color=(grey, grey, grey)):
            self.pdf.rect(x, y, width, height, style="F")
        return self

    def cell(self, column, row, *lines, across=1, down=1, bold=False):
        """A framed cell, on the grid that `rows` uses."""
        x, y = 50 + 150 * column, 200 + 36 * row
        self.pdf.rect(x, y, 150 * across, 36 * down)
        return self.write(x + 5, y + 15, *lines, bold=bold)

    def framed(self, rows, first=0, headed=False):
        for at, row in enumerate(rows):
            for column, text in enumerate(row):
                self.cell(column, first + at, *text.splitlines(), bold=headed and not at)
        return self

    def read(self):
        return list(page_texts(pypdfium2.PdfDocument(bytes(self.pdf.output()))))

    def blocks(self):
        return [block for page in self.read() for block in page.split("\n\n")]

    def tables(self):
        """Each table's rows, after its headings."""
        return [
            [cells_of(line) for line in block.splitlines() if not is_divider(line)]
            for block in self.blocks()
            if block.startswith("|")
        ]
