import pytest
from hypothesis import given
from hypothesis import strategies as st

from vectorstore.chunks import LONGEST_PASSAGE, Page, chunk
from vectorstore.pipe_tables import table_text
from vectorstore.sentences import sentence_spans

PRINTED = """Bicycle Cover
We pay for a bicycle that is stolen from a locked shed, up to
Rs. 9,000 in a year, if the whole price went on the card.
What is not covered?
• Tyres, bells and lamps that are taken without the
rest of the bicycle
• Racing
Umbrella Cover
We replace one umbrella in every monsoon, free of any charge.
"""


def passages_of(*texts):
    return chunk([Page(number, text) for number, text in enumerate(texts, 1)])


def test_plain_text_is_cut_at_its_titles():
    assert [passage.heading for passage in passages_of(PRINTED)] == [
        "Bicycle Cover",
        "Bicycle Cover › What is not covered?",
        "Umbrella Cover",
    ]


def test_wrapped_lines_are_joined_and_items_stay_apart():
    cover, exclusions, _umbrella = passages_of(PRINTED)
    assert "up to Rs. 9,000" in cover.text
    assert exclusions.text.splitlines()[1:] == [
        "• Tyres, bells and lamps that are taken without the rest of the bicycle",
        "• Racing",
    ]


def test_a_heading_carries_over_a_page_but_a_passage_does_not():
    passages = passages_of("# Fees\n## Cash\nIt costs 2%.", "", "Abroad, 3%.\n## Post\nFree.")
    assert [(passage.page, passage.heading) for passage in passages] == [
        (1, "Fees › Cash"),
        (3, "Fees › Cash"),
        (3, "Fees › Post"),
    ]


def test_each_part_of_a_long_table_has_whole_rows_and_their_headings():
    rows = [(f"Plan number {number}", f"₹{number}00 a year") for number in range(70)]
    parts = [each.text.split("\n") for each in passages_of(table_text(["Locker", "Rent"], rows))]
    assert len(parts) > 1
    assert {part[0] for part in parts} == {"Locker | Rent"}
    assert [row for part in parts for row in part[1:]] == [" | ".join(row) for row in rows]


@pytest.mark.parametrize(
    "sentences",
    [["Pay Rs. 500 now.", "Or later."], ["1. Call the U.S. Office.", "Wait!", "Is it 1.5%?"]],
)
def test_abbreviations_and_numbering_end_no_sentence(sentences):
    text = " ".join(sentences)
    assert [text[start:end] for start, end in sentence_spans(text, 100)] == sentences


PIECES = ["Fee", "is due", " ", ". ", ":", "\n", "\n\n", "\t", "\n• ", "₹5", "x" * 700, "a b " * 90]


@given(st.lists(st.sampled_from(PIECES), max_size=40).map("".join))
def test_passages_are_bounded_and_lose_no_word(text):
    passages = passages_of(text)
    assert all(0 < len(passage.text) <= LONGEST_PASSAGE for passage in passages)
    # Equal cells side by side are one merged cell, so only a table may say less than it was given.
    kept = iter("".join(passage.text for passage in passages_of(text.replace("\t", " "))))
    assert all(character in kept for character in text if character.isalnum())
