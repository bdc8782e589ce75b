import csv
import io
from datetime import date

import pytest
from icalendar import Calendar

from agents.benefits.answer import Flag
from agents.benefits.exports import end_dates_calendar, ranking_csv, rounded_score
from pages.screens.finder.downloads import printable_summary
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


def test_the_released_columns_keep_their_places(ask):
    assert list(rows(ask(card_number=DEMO_CLASSIC))[0])[:14] == [
        *("Rank", "Benefit", "What you get", "Conditions", "How to use it", "Good to know"),
        *("Last day", "Score", "Suits you", "Near you", "Time left", "Money saved"),
        *("Where this comes from", "Date of the source"),
    ]


def test_a_row_gives_the_worth_and_what_it_rests_on(ask):
    answer = ask(card_id="sbi-cashback")
    best, row = answer.ranked_benefits[0], rows(answer)[0]
    assert float(row["Estimated worth in a year"]) == float(best.yearly_value) > 0
    assert row["Currency of the estimate"] == "INR"
    assert row["The estimate in words"] == best.worth
    assert row["What the estimate assumes"] == " ".join(best.assumptions)


def test_every_file_names_the_card_and_passes_on_doubts_about_the_source(ask_of):
    answer = ask_of({"valid_until": "2027-03-31", "source_url": "https://example.org/terms"})
    benefit = answer.ranked_benefits[0]
    benefit.source_note = "A copy of the terms, dated 2019."
    benefit.flags = [Flag(kind="old", label="Old", reason="It may have changed since.")]
    (event,) = Calendar.from_ical(end_dates_calendar(answer, "Heron Card")).walk("VEVENT")

    table = ranking_csv(answer, "Heron Card").decode()
    for text in (table, event["description"], printable_summary(answer, "Heron Card")):
        assert "Heron Card" in text
        assert "A copy of the terms, dated 2019." in text
        assert "It may have changed since." in text


@pytest.mark.parametrize(
    ("score", "shown"), [(0.825, "0.83"), (0.125, "0.13"), (0.8249, "0.82"), (1.0, "1.00")]
)
def test_scores_round_half_up(ask_of, score, shown):
    answer = ask_of({})
    answer.ranked_benefits[0].scores.total = score
    assert str(rounded_score(score)) == rows(answer)[0]["Score"] == shown


def test_the_summary_is_in_the_answer_s_language_with_no_page_open(ask):
    answer = ask(card_number=DEMO_CLASSIC, preferred_language="hi")
    assert "<b>शर्तें:</b>" in printable_summary(answer, "Heron Card")
