import pytest

from agents.document_qa.coverage import TOPICS, coverage_of
from tests.support.drafts import drafted
from vectorstore.chunks import Page, chunk


def covered(text):
    entries = coverage_of(chunk([Page(1, text)]), drafted(text))
    assert tuple(entry.topic for entry in entries) == TOPICS
    return {entry.topic: entry for entry in entries}


@pytest.mark.parametrize(
    ("text", "topic", "status"),
    [
        ("You get 2 free lounge visits a year.", "lounge", "given"),
        ("Personal accident cover of Rs 2 lakh is included.", "insurance", "given"),
        ("Earn 4% cashback on dining.", "dining", "given"),
        ("Spends abroad carry a forex mark-up of 2%.", "forex", "given"),
        ("No cashback is paid on fuel or insurance.", "fuel", "excluded"),
        ("No cashback is paid on fuel or insurance.", "insurance", "mentioned"),
        ("Travel insurance is not provided with this card.", "insurance", "excluded"),
        ("Golf is not offered with this card.", "golf", "excluded"),
        ("A fee of 1% is charged on fuel.", "fuel", "mentioned"),
        ("Some of our cards come with insurance.", "insurance", "mentioned"),
    ],
)
def test_a_topic_has_its_status_and_the_sentence_that_shows_it(text, topic, status):
    entry = covered(f"Please sign the card today. {text}")[topic]
    assert (entry.status, entry.passage.key_sentence) == (status, text)


@pytest.mark.parametrize(
    ("text", "topic"),
    [
        ("All dues become payable on the death of the holder.", "accident_cover"),
        ("In the interest of safety, sign the card.", "interest"),
        ("For example, a golf lesson of Rs. 900 earns 9 points.", "golf"),
    ],
)
def test_a_word_in_another_sense_or_in_an_example_is_absent(text, topic):
    entry = covered(text)[topic]
    assert (entry.status, entry.passage) == ("absent", None)
