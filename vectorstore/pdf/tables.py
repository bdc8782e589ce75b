"""A table as text, and how it continues the one before it."""

from dataclasses import dataclass

from vectorstore.pdf.geometry import Box
from vectorstore.pdf.paragraphs import is_figure

_SAME_BORDER = 14


@dataclass(eq=False)
class Table:
    headings: list[str]
    rows: list[list[str]]
    columns: list[Box]
    nested: bool = False
    """Whether it stands in one row of a larger table, whose label is its first column."""
    earlier: "Table | None" = None
    """The part before it in the same grid, or the table that it was found to continue."""

    def continue_from(self, earlier: "Table") -> None:
        """Take over the headings of the table just before, and a row that was cut in two."""
        self.earlier = earlier
        self._widen_to(earlier)
        sources = self._columns_in(earlier)
        labelled = any(row[0] for row in self.rows)
        if sources and earlier.rows and self.rows and (self.nested or not self._differs(earlier)):
            self._finish_row(earlier.rows[-1], sources)
        while labelled and earlier.nested and earlier.earlier:
            earlier = earlier.earlier
        sources = self._columns_in(earlier)
        if sources and not any(self.headings) and not (labelled and earlier.nested):
            self.headings = [earlier.headings[at] for at in sources]
            self.nested = earlier.nested
            if self.rows[:1] == [self.headings]:
                del self.rows[0]

    def _widen_to(self, earlier: "Table") -> None:
        """Without borders, nothing shows the first columns where their cells are all merged."""
        missing = len(earlier.columns) - len(self.columns)
        if missing > 0 and not any(self.headings):
            under = zip(earlier.columns[missing:], self.columns, strict=True)
            clear = self.columns[0].left >= earlier.columns[missing].left
            if clear and all(above.shared_width(own) > 0 for above, own in under):
                self.columns = earlier.columns
                self.headings = [""] * len(self.columns)
                self.rows = [[""] * missing + row for row in self.rows]

    def _differs(self, earlier: "Table") -> bool:
        return any(self.headings) and self.headings != earlier.headings

    def _columns_in(self, earlier: "Table") -> list[int]:
        """For each column, the earlier table's column that it stands under, if they line up."""
        shift = earlier.columns[0].left - self.columns[0].left
        moved = [Box(c.left + shift, 0, c.right + shift, 0) for c in self.columns]
        sources = [
            max(range(len(earlier.columns)), key=lambda at: earlier.columns[at].shared_width(own))
            for own in moved
        ]
        if len(moved) == len(earlier.columns):
            in_place = sum(at == source for at, source in enumerate(sources))
            return list(range(len(moved))) if in_place > 0.6 * len(moved) else []
        fewer, more = sorted((moved, earlier.columns), key=len)
        lined_up = all(any(abs(a.left - b.left) < _SAME_BORDER for b in more) for a in fewer)
        return sources if lined_up or self.nested or earlier.nested else []

    def _finish_row(self, last: list[str], sources: list[int]) -> None:
        first = self.rows[0]
        tails = {sources[at]: text for at, text in enumerate(first) if text}
        own_figure = any(is_figure(text) and last[at] for at, text in tails.items())
        cut = not all(first) or first[0][0].islower()
        runs_on = any(text[0].islower() for text in tails.values())
        if cut and not own_figure and (runs_on or (list(tails) == [0] and len(first) > 2)):
            whole = {last[at]: f"{last[at]} {text}".strip() for at, text in tails.items()}
            last[:] = [
                whole[t] if at in tails or (t and t in whole) else t for at, t in enumerate(last)
            ]
            del self.rows[0]
        for at, source in enumerate(sources[:-1]):
            for row in self.rows:
                if row[at] or row[:at] != [last[before] for before in sources[:at]]:
                    break
                row[at] = "" if is_figure(last[source]) else last[source]
