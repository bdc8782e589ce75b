import pytest

from services.text.phrases import PhraseList, PhraseMatcher, parse_term
from services.text.words import words


@pytest.mark.parametrize(
    "spellings",
    [
        ("cafe", "CAFÉ", "cafe\u0301", "ｃａｆｅ", "ca\u200bfe"),
        ("dont", "Don't", "don’t"),
        ("पांच हजार", "पाँच हज़ार", "पाँच ह\u095bार"),
        ("50", "५०", "௫௦", "５０"),
        ("கோடி", "க\u0bc7\u0bbeடி"),
    ],
)
def test_every_way_of_typing_a_word_is_one_word(spellings):
    assert [words(each) for each in spellings] == [spellings[0].split()] * len(spellings)


def meanings(text, **terms):
    matcher = PhraseMatcher((key, parse_term(term)) for key, term in terms.items())
    return [found.key for found in matcher.longest(words(text))]


def test_the_longest_phrase_hides_its_parts():
    terms = {"person": "student", "product": "student loan", "kind": "loan"}
    assert meanings("a student wants a student loan", **terms) == ["person", "product"]


def test_a_whole_word_beats_a_prefix_and_a_long_prefix_a_short_one():
    terms = {"short": "pay*", "long": "paymen*", "whole": "payment"}
    assert meanings("payment payments paying", **terms) == ["whole", "long", "short"]


def test_a_phrase_keeps_each_of_its_meanings():
    assert meanings("gold", tier="gold", metal="Gold") == ["tier", "metal"]


@pytest.mark.parametrize("plurals", [True, False])
def test_plurals_match_only_when_asked_for(plurals):
    matcher = PhraseMatcher([("bag", parse_term("lost + suitcase"))], plurals=plurals)
    assert bool(list(matcher.find([["suitcases"], ["were"], ["lost"]]))) is plurals


def test_a_list_reads_text_as_it_was_typed():
    listed = PhraseList(["never mind", " cancel*", "", "₹"])
    assert listed.found_in("Oh, never-mind!") and not listed.found_in("mind, never")
    assert listed.holds("Cancelled.") and not listed.holds("cancel it") and not listed.holds("")
    assert listed.removed_from("Never mind, cancel it") == "it"
    assert listed.removed_from("so never mind", leaving="#") == "so #"
