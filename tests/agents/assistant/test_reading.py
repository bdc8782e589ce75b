from datetime import date, timedelta

import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from agents.assistant.reading.acts import read_act, read_choice
from agents.assistant.reading.corrections import without_retracted
from agents.assistant.reading.payees import find_payees, unknown_payee
from agents.assistant.reading.periods import read_due_date, read_frequency, read_period
from agents.assistant.reading.upi import BadUpiLinkError, UpiTarget, find_upi, has_wake_word
from services.amounts import read_amount

RAVIS = ["Ravi Kumar", "Ravi Shankar"]
NAMES = ["Meena", "Kiran1", "Lakshmi", "Suresh", *RAVIS]
TODAY = date(2026, 3, 18)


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
        (read_frequency, "every month|हर महीने|மாதந்தோறும்", "monthly"),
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


@pytest.mark.parametrize(
    ("texts", "start", "end"),
    [
        ("last month|पिछले महीने|கடந்த மாதம்|in February", "2026-02-01", "2026-02-28"),
        ("may I see this month|since 1 March", "2026-03-01", "2026-03-18"),
        ("last 7 days|पिछले सात दिन", "2026-03-12", "2026-03-18"),
        ("from 20 Dec to Jan 5|20/12/2025 to 2026-01-05", "2025-12-20", "2026-01-05"),
    ],
)
def test_periods(texts, start, end):
    for text in each(texts):
        assert read_period(text, TODAY) == tuple(map(date.fromisoformat, (start, end))), text


@pytest.mark.parametrize(
    ("texts", "days"),
    [("tomorrow|कल|நாளைக்கு", 1), ("on Friday|in two days|परसों", 2), ("the 5th|5 तारीख|5 April", 18)],
)
def test_due_dates(texts, days):
    for text in each(texts):
        assert read_due_date(text, TODAY) == TODAY + timedelta(days), text


@seed(1)
@settings(deadline=None, database=None)
@given(st.lists(st.sampled_from(each("last|next|31|0|999|feb|years|ago|since|week|2099|5th"))))
def test_a_period_never_runs_backwards(said):
    text = " ".join(said)
    start, end = read_period(text, TODAY) or (TODAY, TODAY)
    assert start <= end
