import pytest

from services.bundled import read_toml
from services.text.names import Directory
from services.text.words import words

CITIES = Directory(
    {
        "Bengaluru": ["Bangalore"],
        "Chennai": ["Madras", "சென்னை"],
        "Faridabad": ["फ़रीदाबाद"],
        "New York": [],
        "Nellore": [],
        "Vellore": [],
        "Pune": [],
    },
    noise={"city"},
)


def test_words_lose_accents_and_case_but_not_vowel_signs():
    assert words("Café’s ＳＰＡ, lo\u200bunge—சென்னை मुंबई") == [
        "cafes",
        "spa",
        "lounge",
        "சென்னை",
        "मुंबई",
    ]


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("  BANGALORE. ", "Bengaluru"),
        ("Bangaloer", "Bengaluru"),
        ("Chenai", "Chennai"),
        ("சென்னை", "Chennai"),
        ("फरीदाबाद", "Faridabad"),
        ("new-york city", "New York"),
        ("Nellore", "Nellore"),
        pytest.param("Bellore", None, id="as near to two"),
        pytest.param("Puri", None, id="too short for a slip"),
        ("Chicago", None),
        ("city", None),
        ("", None),
        ("?!", None),
    ],
)
def test_a_name_is_found_by_alias_or_by_an_unambiguous_slip(typed, name):
    assert CITIES.find(typed) == name


def test_added_names_do_not_displace_known_ones():
    wider = CITIES.including(["Madras", "Chennur"])
    assert [wider.find(name) for name in ("madras", "chennur")] == ["Chennai", "Chennur"]
    assert wider.spellings("Chennai") == ["Chennai", "Madras", "சென்னை"]
    assert CITIES.exact("Chennur") is None


def test_a_name_with_no_letters_matches_nothing():
    assert CITIES.including(["—"]).find("?") is None


@pytest.mark.parametrize("file", ["cities.toml", "issuers.toml"])
def test_no_bundled_spelling_belongs_to_two_names(file):
    aliases = read_toml(file)
    directory = Directory(aliases)
    for name in aliases:
        assert {directory.find(spelling) for spelling in directory.spellings(name)} == {name}
