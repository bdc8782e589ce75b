"""That passages are bounded and lose no word is in tests/vectorstore/test_chunks.py."""

from html import escape
from itertools import pairwise

from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.guides import load_html, load_text
from tests.support.strategies import damaged, jumbles
from vectorstore.chunks import Page, chunk
from vectorstore.document_errors import DocumentError
from vectorstore.pipe_tables import cells_of, is_divider
from vectorstore.sentences import sentence_spans
from vectorstore.statements import HEADING_SEPARATOR

WORDS = st.sampled_from(["fee", "₹500", "R&D", "<5%", "café", "ஓய்வறை", "Rs. 40", "1.5"])
PHRASES = st.lists(WORDS, min_size=1, max_size=5).map(" ".join)
SENTENCES = st.builds("The {} applies{}".format, PHRASES, st.sampled_from(".?!।"))
GRIDS = st.integers(2, 4).flatmap(
    lambda width: st.lists(
        st.lists(PHRASES, min_size=width, max_size=width), min_size=1, max_size=4
    )
)
ANY_TEXT = jumbles("Fee|is due|Rs.|.|?|:|#|•|1.|\n\n|\t|-|a long run of plain words", most=20)


@given(st.lists(SENTENCES, max_size=6), st.sampled_from([" ", "  ", "\n"]))
def test_sentences_come_apart_where_they_were_joined(sentences, gap):
    text = gap.join(sentences)
    assert [text[start:end] for start, end in sentence_spans(text, 500)] == sentences


@given(ANY_TEXT, st.integers(3, 40))
def test_spans_are_short_in_order_and_skip_only_space(text, longest):
    spans = sentence_spans(text, longest)
    assert all(0 < end - start <= longest for start, end in spans)
    assert all(earlier[1] <= later[0] for earlier, later in pairwise(spans))
    assert "".join("".join(text[start:end] for start, end in spans).split()) == "".join(
        text.split()
    )


@given(ANY_TEXT)
def test_every_passage_holds_its_statements(text):
    for passage in chunk([Page(1, text)]):
        assert passage.statements and all(each.text in passage.text for each in passage.statements)


@given(
    st.lists(
        st.tuples(st.integers(1, 4), PHRASES.map("The {} applies.".format)), min_size=1, max_size=6
    )
)
def test_a_passage_knows_its_page_and_the_headings_above_it(sections):
    pages = [
        Page(number, f"{'#' * level} Part {number}\n\n{sentence}")
        for number, (level, sentence) in enumerate(sections, 1)
    ]
    for passage, (level, sentence) in zip(chunk(pages), sections, strict=True):
        above = [n for n in range(1, passage.page) if sections[n - 1][0] < level]
        titles = [f"Part {number}" for number in (*above[-1:], passage.page)]
        assert passage.heading == HEADING_SEPARATOR.join(titles)
        assert passage.text == f"{titles[-1]}\n{sentence}"


@given(st.lists(PHRASES, min_size=1), st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]), st.data())
def test_text_survives_its_encoding_and_line_ends(lines, encoding, data):
    end = data.draw(st.sampled_from(["\n", "\r\n", "\r"]))
    assert load_text(end.join(lines).encode(encoding)) == "\n".join(lines)


@settings(max_examples=50)
@given(GRIDS, st.booleans(), st.sampled_from(["{}", "<b>{}</b>", "<font>{}", "<p>{}"]))
def test_an_html_table_is_a_line_a_row_with_or_without_end_tags(grid, closed, style):
    rows = (
        "<tr>" + "".join(f"<td>{style.format(escape(cell))}{'</td>' * closed}" for cell in cells)
        for cells in grid
    )
    page = f"<script>x</script><table>{('</tr>' * closed).join(rows)}</table>"
    lines = load_html(page.encode()).splitlines()
    rows = [list(cells_of(line)) for line in lines if not is_divider(line)]
    assert [cells for cells in rows if any(cells)] == grid


PAGE = b"<html><h1>Fees</h1><ul><li>One<li>Two</ul><table><tr><td>a<td>b</table><p>End &amp; all"


@given(damaged(PAGE, [b"<tr>", b"<h2>", b"</table>", b"<![", b"<!--", b"&#xD800;", b"&#99999999;"]))
def test_damaged_html_is_text_or_a_document_error(content):
    try:
        text = load_html(content)
    except DocumentError:
        return
    assert text == text.strip() and "\n\n\n" not in text and text.encode().decode() == text
