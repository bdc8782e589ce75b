import pytest

from agents.assistant.reading.acts import read_act, read_choice
from agents.assistant.reading.corrections import without_retracted
from agents.assistant.reading.payees import find_payees, unknown_payee
from agents.assistant.reading.upi import BadUpiLinkError, UpiTarget, find_upi, has_wake_word
from services.amounts import read_amount

RAVIS = ["Ravi Kumar", "Ravi Shankar"]
NAMES = ["Meena", "Kiran1", "Lakshmi", "Suresh", *RAVIS]


def each(texts):
    return texts.split("|")


@pytest.mark.parametrize(
    ("texts", "names"),
    [
        ("मीना को भेजो|மீனாவுக்கு அனுப்பு|meenaku 500|pay Mina|Meena's account|Menea", ["Meena"]),
        ("ரவிக்கு|रवि को|pay Ravi 10", RAVIS),
        ("ரவி குமாருக்கு|रवि कुमार|to Kumar|ravikumar", ["Ravi Kumar"]),
        ("ரவி சங்கருக்கு|रवि शंकर को", ["Ravi Shankar"]),
        ("किरण को|கிரணுக்கு|Pay Kiran1 10|Kiran1க்கு", ["Kiran1"]),
        ("लक्ष्मी को|லட்சுமிக்கு|Laxmi", ["Lakshmi"]),
        ("சுரேஷிடம்|सुरेश", ["Suresh"]),
        ("Meera|Reena|Kiran2|Karan|Anil Kumar|meena@okbank|I mean money|मैंने महीना", []),
    ],
)
def test_payees(texts, names):
    for text in each(texts):
        assert find_payees(text, NAMES) == names, text


@pytest.mark.parametrize(
    ("read", "texts", "expected"),
    [
        (unknown_payee, "send 500 to Zoya|Zoya ko 500 bhej do|I want to pay Zoya 5k", "Zoya"),
        (unknown_payee, "I want to send money|pay five hundred|எனக்கு பணம் அனுப்பு", None),
        (read_act, "yes please|हाँ जी|சரி|haan bhej do", "yes"),
        (read_act, "no thanks|नहीं|இல்லை", "no"),
        (read_act, "no, cancel it|रहने दो|ரத்து செய்|don't send it", "cancel"),
        (read_act, "yes, continue|जारी रखो", "resume"),
        (read_act, "no, make it 700|cancel my reminder|", None),
        (lambda text: read_choice(text, RAVIS), "2|the second one|दूसरा वाला|Shankar|दो", 1),
        (lambda text: read_choice(text, RAVIS), "3|Ravi|last 5 transactions|make it 2", None),
        (has_wake_word, "Hello UPI, pay Meena", True),
        (has_wake_word, "what is UPI", False),
        (find_upi, "pay Shop.1@okbank.", UpiTarget("shop.1@okbank")),
        (find_upi, "upi://pay?pa=a@ok&pn=A%20B&am=20&tn=tea", UpiTarget("a@ok", "A B", 20, "tea")),
        (find_upi, "a@example.com|a@ok or b@ok", None),
    ],
)
def test_short_readings(read, texts, expected):
    for text in each(texts):
        assert read(text) == expected, text


@pytest.mark.parametrize("query", each("pn=A|pa=a@ok&cu=USD|pa=a@ok&am=-5|pa=a@ok&pa=b@ok"))
def test_a_bad_link_is_refused(query):
    with pytest.raises(BadUpiLinkError):
        find_upi(f"upi://pay?{query}")


@pytest.mark.parametrize(
    "text",
    each(
        "not 500, make it 700 to Kiran1|700 instead of 500 to Kiran1|Meena नहीं, Kiran1 को 700"
        "|Kiran1 को 500 नहीं 700|Kiran1 500, sorry, 700|change 500 to 700 for Kiran1"
        "|no not Meena, Kiran1 700"
        "|700 to Kiran1, not Ravi Kumar|700 to Meena, sorry, Kiran1|மீனாவுக்கு இல்லை, கிரணுக்கு 700"
    ),
)
def test_only_the_correction_is_left(text):
    left = without_retracted(text)
    assert (read_amount(left), find_payees(left, NAMES)) == (700, ["Kiran1"])
