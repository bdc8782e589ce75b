"""The requests here are model-written and model-labelled."""

import pytest

from services.bundled import read_toml
from services.language import Language
from services.text.topics import all_topics, topics_asked, topics_in


@pytest.mark.parametrize(
    ("request_", "topics"),
    [
        ("LOUNGES", "lounge"),
        ("my bag was lost", "baggage"),
        ("baggage insurance", "baggage"),
        ("insurance", "insurance"),
        ("my flight was delayed", "trip_delay"),
        ("they cancelled our flights", "trip_cancellation"),
        ("I lost my card", "fraud emergency"),
        ("someone stole my phone", "phone_cover"),
        ("I lost my phone", "phone_cover"),
        ("petrol and movies", "fuel movies"),
        ("cash-back", "cashback"),
        ("renting a car", "rental_car"),
        ("I'll need a hotel", "hotels"),
        ("I am interested in golf", "golf"),
        ("என் பை தொலைந்துவிட்டது", "baggage"),
        ("விமானம் தாமதம்", "trip_delay"),
        ("பெட்ரோலுக்கு சலுகை", "fuel"),
        ("मेरा सामान खो गया", "baggage"),
        ("फ़्लाइट लेट है", "trip_delay"),
        ("कार्ड खो गया", "fraud emergency"),
    ],
)
def test_a_request_asks_for_its_most_specific_topics(request_, topics):
    assert topics_asked(request_) == set(topics.split())


@pytest.mark.parametrize(
    "text", ["", "?", "cabbage", "a bagel in Spain", "business training", "I'll go", "Goa's spare"]
)
def test_parts_of_other_words_are_no_topic(text):
    assert topics_in(text) == set()


def test_a_passage_keeps_its_broader_topics_too():
    assert topics_in("Insurance for a delayed flight") == {"insurance", "trip_delay", "flights"}


def test_every_term_finds_its_own_topic():
    for topic, entry in read_toml("topics.toml").items():
        for term in entry["terms"]:
            assert topic in topics_in(term), term


def test_every_topic_is_labelled_in_each_language_and_linked_to_a_real_one():
    for topic in all_topics().values():
        assert topic.broader in {None, *all_topics()} - {topic.id}
        assert all(language.share_of(topic.labels[language]) > 0.5 for language in Language)


def test_a_long_passage_does_not_stall_the_search():
    assert topics_in("card " * 10_000 + "golf") == {"golf"}
