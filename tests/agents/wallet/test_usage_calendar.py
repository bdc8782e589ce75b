"""The calendar file, read back and expanded as a calendar would."""

from datetime import UTC, date, datetime, timedelta
from itertools import islice

import pytest
from dateutil.rrule import rrulestr
from icalendar import Calendar

from agents.wallet.usage.calendar_file import calendar_file
from tests.support.made_up_card import card_with
from tests.support.wallet import planner

NOW = datetime(2026, 12, 25, 9, 30, tzinfo=UTC)
REGALIA = {"id": "hdfc-regalia-gold", "anniversary": "2024-02-29"}


def file_for(held, *made_up, now=NOW, **fields):
    answer = planner(*made_up).usage({"cards": [held], "as_of": now.date(), **fields})
    return calendar_file(answer, now)


def events(file):
    return Calendar.from_ical(file).walk("VEVENT")


def days(event, count):
    rule = rrulestr(event["rrule"].to_ical().decode(), dtstart=event.decoded("dtstart"))
    return [str(each.date()) for each in islice(rule, count)]


def lounge_card(period, **fields):
    lounge = {"id": "it", "scope": "domestic", "visits": 1, "period": period, **fields}
    return card_with(lounges=[lounge])


def test_resets_and_the_fee_repeat_on_their_days():
    quarter, year, fee = events(file_for(REGALIA))
    assert days(quarter, 3) == ["2027-01-01", "2027-04-01", "2027-07-01"]
    assert days(year, 2) == ["2027-01-01", "2028-01-01"]
    assert days(fee, 3) == ["2027-02-28", "2028-02-29", "2029-02-28"]
    assert "3 airport lounge visits a quarter in India" in quarter["summary"]
    assert "assume that the bank counts calendar years" in year["description"]
    assert "₹2,500" in fee["description"]
    assert fee.walk("VALARM")[0].decoded("trigger") == timedelta(days=-7)


@pytest.mark.parametrize(
    ("statement_day", "expected"),
    [
        (25, ["2026-12-25", "2027-01-25", "2027-02-25", "2027-03-25"]),
        (29, ["2026-12-29", "2027-01-29", "2027-02-28", "2027-03-29"]),
        (30, ["2026-12-30", "2027-01-30", "2027-02-28", "2027-03-30"]),
        (31, ["2026-12-31", "2027-01-31", "2027-02-28", "2027-03-31"]),
    ],
)
def test_a_statement_day_skips_no_short_month(statement_day, expected):
    card = lounge_card("statement_cycle")
    (event,) = events(file_for({"id": card.id, "statement_day": statement_day}, card))
    assert days(event, 4) == expected


def test_the_resets_stop_with_the_offer():
    card = lounge_card("quarter", valid_until=date(2027, 6, 30))
    (event,) = events(file_for(card.id, card))
    assert days(event, 9) == ["2027-01-01", "2027-04-01"]


def test_a_date_that_was_not_given_is_not_guessed():
    assert events(file_for("sbi-cashback")) == []


def test_a_later_file_updates_the_same_events():
    moved = REGALIA | {"anniversary": "2021-07-09", "year_starts": "anniversary"}
    then = NOW + timedelta(days=200)
    first, second = events(file_for(REGALIA)), events(file_for(moved, now=then, language="ta"))
    assert len({event["uid"] for event in first}) == 3
    for old, new in zip(first, second, strict=True):
        assert new["uid"] == old["uid"]
        assert new["sequence"] > old["sequence"]
        assert (old.decoded("dtstamp"), new.decoded("dtstamp")) == (NOW, then)


def test_two_cards_share_no_event():
    regalia, horizon = (events(file_for(held)) for held in (REGALIA, "axis-horizon"))
    assert {each["uid"] for each in regalia}.isdisjoint(each["uid"] for each in horizon)


def test_tamil_is_folded_between_letters():
    lines = file_for(REGALIA, language="ta").split(b"\r\n")
    assert max(map(len, lines)) <= 75
    assert any("கட்டண" in line.decode() for line in lines)
