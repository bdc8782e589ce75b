"""Periods and schedules, in English, Hindi, Tamil and their romanised forms."""

from datetime import date

import pytest

from agents.assistant.reading.periods import take_periods
from agents.assistant.reading.schedules import take_schedule
from agents.assistant.reading.sentence import Sentence

TODAY = date(2026, 12, 16)  # A Wednesday.


def cases(table):
    return [(text, expected) for texts, expected in table.items() for text in texts.split("|")]


def day(text):
    """In this year, unless it has its own."""
    return date.fromisoformat(text if len(text) > 5 else f"{TODAY.year}-{text}")


def schedule_in(text):
    return take_schedule(Sentence(text), TODAY)


PERIODS = {
    "from 1 to 15 November|1-15 Nov|between 1st and 15th nov|1/11 to 15/11": "11-01/11-15",
    "1 से 15 नवंबर तक|நவம்பர் 1 முதல் 15 வரை|1 se 15 nov": "11-01/11-15",
    "nov 1 la irundhu 15 varaikum|first half of November": "11-01/11-15",
    "last month|पिछले महीने|கடந்த மாதம்|pichle mahine|pona maasa|novmber|Nov '26": "11-01/11-30",
    "not this month, last month|इस महीने नहीं, पिछले महीने का": "11-01/11-30",
    "this month so far|since 1 December|mtd|இம்மாதம்": "12-01/12-16",
    "last week|पिछले हफ्ते|pona vaaram": "12-07/12-13",
    "past week|last 7 days|पिछले सात दिन": "12-10/12-16",
    "in the past year": "2025-12-17/12-16",
    "the month before last|last to last month|पिछले से पिछले महीने": "10-01/10-31",
    "two months ago|இரண்டு மாதங்களுக்கு முன்பு|October not November": "10-01/10-31",
    "from 20 Dec to Jan 5|20/12/2025 to 2026-01-05": "2025-12-20/01-05",
    "FY 2025-26|last financial year": "2025-04-01/03-31",
    "week of 11 November": "11-09/11-15",
    "since the beginning of November": "11-01/12-16",
    "after the 10th|10 तारीख के बाद|10ஆம் தேதிக்குப் பிறகு": "12-11/12-16",
    "on Nov 5th and 6th|5 aur 6 nov ko": "11-05/11-05 11-06/11-06",
    "Oct 5th and Nov 6th": "10-05/10-05 11-06/11-06",
    "5, 6 and 7 Nov": "11-05/11-05 11-06/11-06 11-07/11-07",
    "this and last month|this month and last": "11-01/11-30 12-01/12-16",
}


@pytest.mark.parametrize(("text", "expected"), cases(PERIODS))
def test_a_period_is_read_whole(text, expected):
    sentence = Sentence(text)
    periods = [tuple(map(day, period.split("/"))) for period in expected.split()]
    assert (take_periods(sentence, TODAY), sentence.unexplained()) == (periods, "")


@pytest.mark.parametrize(
    "text",
    [
        "31 November",
        "15 Nov to 1 Nov",
        "since Diwali",
        "not in November",
        "except last week",
        "Nov 5th, 6th and 7th",
        "last few days",
        "on Mondays",
    ],
)
def test_no_part_of_a_doubtful_period_is_taken(text):
    sentence = Sentence(text)
    assert take_periods(sentence, TODAY) == []
    assert sentence.free == sentence.words


def test_a_period_cannot_be_retracted_from_one_that_holds_it():
    sentence = Sentence("this year not November")
    take_periods(sentence, TODAY)
    assert sentence.unexplained() == "not November"


def test_more_than_last_month_is_not_since_last_month():
    assert take_periods(Sentence("pichle mahine se zyada"), TODAY) == [(day("11-01"), day("11-30"))]


DUE_DAYS = {
    "tomorrow|tmr|कल|நாளைக்கு|500 naalaiku": "12-17",
    "the 2nd instalment on Friday|दूसरी किस्त शुक्रवार को|வரும் வெள்ளியன்று": "12-18",
    "in two days|परसों|day after tmrw|rendu naal kalichu": "12-18",
    "on Sat|next sat|is shanivaar": "12-19",
    "on wednsday|in a week": "12-23",
    "next to next week|the week after next": "12-30",
    "end of the month|महीने के अंत में|maasa kadaisila": "12-31",
    "the 5th|5 तारीख|5 janury|5m thedhi": "2027-01-05",
    "the 3rd Friday of next month|15/01|१५/०१ को|ஜனவரி பதினைந்தாம் தேதி": "2027-01-15",
    "अगले महीने के तीसरे शुक्रवार को|அடுத்த மாதம் மூன்றாவது வெள்ளிக்கிழமை": "2027-01-15",
    "the last day of February|फरवरी के आखिरी दिन|பிப்ரவரி கடைசி நாள்": "2027-02-28",
    "on Jan 5th and 6th|on 5 and 6 January": "2027-01-05 2027-01-06",
    "Jan 5th and Feb 6th": "2027-01-05 2027-02-06",
    "on 1 November 2026": "11-01",
    "for the monthly rent|Sun TV recharge|sit in the sun|may I pay": "",
}


@pytest.mark.parametrize(("text", "expected"), cases(DUE_DAYS))
def test_due_days(text, expected):
    schedule = schedule_in(text)
    assert schedule.days == tuple(map(day, expected.split()))
    assert (schedule.every, schedule.unread) == (None, "")


REPEATS = {
    "every month|हर महीने|மாதந்தோறும்|har month|maasa maasam": "monthly 2027-01-16",
    "on the 5th of every month|हर महीने की 5 तारीख को|maasa maasam 5am thethi": "monthly 2027-01-05",
    "from next month every 5th|ஒவ்வொரு மாதமும் 5ஆம் தேதி": "monthly 2027-01-05",
    "every month starting 15 January|ஜனவரி 15 முதல் மாதந்தோறும்": "monthly 2027-01-15",
    "monthly for 3 months|3 महीने तक हर महीने": "monthly 2027-01-16 2027-03-16",
    "15 jan se 6 mahine tak har mahine": "monthly 2027-01-15 2027-06-15",
    "each month on the 1st till June|monthly from Jan to June": "monthly 2027-01-01 2027-06-01",
    "6 monthly payments starting Feb 1": "monthly 2027-02-01 2027-07-01",
    "on the last day of every month until February": "monthly 12-31 2027-02-28",
    "every Sunday|every sun|हर रविवार": "weekly 12-20",
    "daily for 10 days|roz 10 din tak|daily 10 naalaiku": "daily 12-17 12-26",
    "every year on 14 Feb|हर साल 14 फरवरी को": "yearly 2027-02-14",
}


@pytest.mark.parametrize(("text", "expected"), cases(REPEATS))
def test_a_repeat_has_its_first_and_last_days(text, expected):
    schedule = schedule_in(text)
    found = schedule.recurrence(TODAY, first_by_default="a_period_later")
    every, *days = expected.split()
    assert (found.every, schedule.unread) == (every, "")
    assert list(filter(None, [found.first, found.last])) == list(map(day, days))


@pytest.mark.parametrize(
    "text",
    [
        "31 February",
        "every other week",
        "हर दूसरे हफ्ते",
        "மாதம் இருமுறை",
        "every Monday and Thursday",
        "first Monday of every month",
        "for one and a half years",
        "डेढ़ महीने बाद",
        "Jan 5, 6 and 7",
        "before the 10th",
        "on Christmas",
    ],
)
def test_timing_that_no_schedule_holds_is_quoted(text):
    assert schedule_in(text).model_dump(exclude_defaults=True) == {"unread": text}


def test_a_later_turn_makes_a_bare_day_the_one_that_repeats():
    schedule = schedule_in("on the 5th").updated(schedule_in("every month"))
    assert (schedule.every, schedule.day_of_month, schedule.days) == ("monthly", 5, ())
