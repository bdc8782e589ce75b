import pytest

from agents.advisor.parsing.answers import parse_answers
from agents.advisor.parsing.religion import without_religion
from agents.advisor.profile import Profile

SAYINGS = {
    "muslim": [
        "I am Muslim",
        "im a practising muslim",
        "As a Muslim, which card can I get?",
        "I'm Muslim what can I get",
        "my religion is Islam",
        "I follow Islam",
        "I'm not Hindu, I'm Muslim",
        "मैं मुसलमान हूँ",
        "main muslim hoon",
        "நான் ஒரு முஸ்லிம்",
    ],
    "on": [
        "Shariah only please",
        "switch on Shariah",
        "I prefer Islamic banking",
        "no conventional products",
        "सिर्फ़ शरिया उत्पाद दिखाओ",
        "ஷரியா திட்டங்கள் மட்டும்",
    ],
    "off": [
        "switch off Shariah",
        "turn the sharia filter off",
        "show conventional too",
        "show non-Shariah products as well",
        "I don't need Islamic products",
        "I am Muslim but conventional is fine",
        "शरिया बंद करो",
        "shariah nahi chahiye",
        "ஷரியா வேண்டாம்",
    ],
    None: [
        "I'm not Muslim",
        "I am a non-Muslim",
        "my friend is Muslim",
        "I have a Muslim friend",
        "I am married to a Muslim",
        "do I have to be Muslim?",
        "what if I am Muslim",
        "I am Hindu",
        "I'm Christian",
        "my name is Nazrul Islam",
        "मैं मुस्लिम नहीं हूँ",
        "मेरा दोस्त मुस्लिम है",
        "நான் முஸ்லிம் இல்லை",
        "what is Shariah banking?",
        "what is the rate on an Islamic deposit",
        "tell me the profit on Islamic DPS",
        "Islamic card with no annual fee",
        "show Islamic savings accounts",
        "don't switch off Shariah",
        "compare Islamic and conventional deposits",
    ],
}


@pytest.mark.parametrize(
    ("text", "expected"), [(text, kind) for kind, texts in SAYINGS.items() for text in texts]
)
def test_the_preference(text, expected):
    parsed = parse_answers(text, None, Profile())
    assert parsed.shariah == expected
    assert parsed.values == ({"shariah_only": expected != "off"} if expected else {})


@pytest.mark.parametrize("text", ["28, Muslim, salaried", "I'm a 28 year old salaried Muslim"])
def test_among_other_answers(text):
    values = parse_answers(text, "age", Profile()).values
    assert values == {"age": 28, "employment_type": "salaried", "shariah_only": True}


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        ("I'm Muslim, 28, and want a DPS", "I'm […], 28, and want a DPS"),
        ("I am not Hindu, I am a Jain", "I am not […], I am a […]"),
        ("my family is Sikh", "my family is […]"),
        ("मैं मुसलमान हूँ", "मैं […] हूँ"),
        ("நான் கிறிஸ்தவன்", "நான் […]"),
        ("pay 500 to Amit Jain", "pay 500 to Amit Jain"),
        ("show Islamic deposits", "show Islamic deposits"),
    ],
)
def test_a_religion_is_masked(text, kept):
    assert without_religion(text) == kept
