from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.printing import Printer

FIGURES = st.integers(2, 4).flatmap(
    lambda width: st.lists(
        st.tuples(*[st.integers(0, 9999).map(str)] * width), min_size=2, max_size=4
    )
)


@settings(max_examples=30)
@given(FIGURES, st.randoms())
def test_a_table_is_read_by_rows_in_whatever_order_it_was_drawn(rows, random):
    cells = [(x, y, cell) for y, row in enumerate(rows) for x, cell in enumerate(row)]
    random.shuffle(cells)
    printer = Printer()
    for x, y, cell in cells:
        printer.write(50 + 120 * x, 200 + 30 * y, cell)
    assert printer.tables() == [[("",) * len(rows[0]), *rows]]


PLACES = st.tuples(st.integers(0, 8), st.integers(0, 12))


@settings(max_examples=60)
@given(
    st.dictionaries(PLACES, st.booleans(), max_size=14),
    st.lists(st.tuples(PLACES, PLACES), max_size=6),
)
def test_no_layout_loses_a_word(words, frames):
    printer = Printer()
    for (x, y), (width, height) in frames:
        printer.pdf.rect(45 + 40 * x, 190 + 7 * y, 40 * width, 14 * height)
    for at, ((x, y), bold) in enumerate(words.items()):
        printer.write(50 + 40 * x, 200 + 7 * y, f"W{at}x", bold=bold)
    (text,) = printer.read()
    assert all(f"W{at}x" in text for at in range(len(words)))
