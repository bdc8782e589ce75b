import csv
import io
from datetime import date

from icalendar import Calendar

from agents.benefits.exports import end_dates_calendar, ranking_csv
from pages.widgets.summary import printable_summary
from tests.support.answers import DEMO_CLASSIC


def rows(answer):
    return list(csv.DictReader(io.StringIO(ranking_csv(answer).decode("utf-8-sig"))))


def events(answer):
    return Calendar.from_ical(end_dates_calendar(answer)).walk("VEVENT")


def test_the_table_keeps_the_order_and_language_and_labels_fiction(ask):
    answer = ask(card_number=DEMO_CLASSIC, preferred_language="hi")
    table = rows(answer)
    assert [row["शर्तें"] for row in table] == [
        "; ".join(b.conditions) for b in answer.ranked_benefits
    ]
    assert all("(Fictional)" in row["Benefit"] for row in rows(ask(card_number=DEMO_CLASSIC)))


def test_a_formula_stays_text(ask_of):
    assert rows(ask_of({"title": "=1+1"}))[0]["Benefit"] == "'=1+1"


def test_only_stated_end_dates_become_events(ask_of):
    offer = {"title": "Tea, cake;\nand more", "valid_until": "2027-03-31"}
    (event,) = events(ask_of(offer, {}))
    assert (event.start, event.end) == (date(2027, 3, 31), date(2027, 4, 1))
    assert event["summary"] == "Last day: Tea, cake;\nand more"
    assert event["uid"] == events(ask_of(offer))[0]["uid"]
    assert end_dates_calendar(ask_of({})) is None


def test_the_summary_leaves_out_whole_what_cannot_fit(ask_of):
    long = {"title": "Wordy", "conditions": ["a long clause " * 100] * 6}
    summary = printable_summary(ask_of(long, {"title": "<b>Brief</b>"}), "Visa Signature")
    assert "&lt;b&gt;Brief" in summary
    assert "long clause" not in summary
    assert "Showing 1 of 2." in summary
