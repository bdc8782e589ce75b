import pytest

from agents.document_qa.coverage import TOPICS
from agents.document_qa.retrieval import english_queries
from services.bundled import read_toml
from services.text.topics import all_topics


@pytest.mark.parametrize(
    ("question", "query"),
    [
        ("Is golf free?", "Is golf free?"),
        ("कैशबैक की अधिकतम सीमा क्या है?", "What is the maximum limit for cashback?"),
        ("விபத்து காப்பீடு கோருவது எப்படி?", "How do I file a claim for accident insurance?"),
        ("लेट फीस कितनी है?", "What is the charge for late payment?"),
        ("Myntra पर कैशबैक?", "myntra cashback and shopping"),
    ],
)
def test_the_subject_and_what_is_asked_about_it_are_put_into_english(question, query):
    assert english_queries(question)[0] == query


def test_every_topic_named_exists():
    assert {*TOPICS, *read_toml("guides/questions.toml")["subjects"]} <= all_topics().keys()


def test_an_everyday_word_is_tried_as_typed_and_then_in_a_banks_words():
    assert english_queries("Forex markup?") == ["Forex markup?", "foreign currency markup?"]
    assert english_queries("Fuel cap?") == ["Fuel cap?"]
