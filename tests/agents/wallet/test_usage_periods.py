"""The days that a period covers, against dates worked by hand."""

from datetime import date, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from agents.catalogue.vocabulary import Period
from agents.wallet.contents import HeldCard
from agents.wallet.usage.periods import Cycle
from agents.wallet.usage.schedules import schedule

DAY = timedelta(days=1)
LEAP_CARD = {"year_starts": "anniversary", "anniversary": "2024-02-29"}

days = st.dates(date(2020, 1, 1), date(2104, 12, 31))
cycles = st.builds(
    Cycle, st.sampled_from([1, 3, 6, 12]), st.integers(1, 12), st.integers(1, 31), st.booleans()
)


@pytest.mark.parametrize(
    ("period", "settings", "day", "first", "last"),
    [
        ("month", {}, "2028-02-29", "2028-02-01", "2028-02-29"),
        ("month", {}, "2100-02-01", "2100-02-01", "2100-02-28"),
        ("quarter", {}, "2026-12-31", "2026-10-01", "2026-12-31"),
        ("quarter", {}, "2027-01-01", "2027-01-01", "2027-03-31"),
        ("half_year", {}, "2027-06-30", "2027-01-01", "2027-06-30"),
        ("year", {"anniversary": "2020-03-15"}, "2027-03-15", "2027-01-01", "2027-12-31"),
        ("year", LEAP_CARD, "2027-02-27", "2026-02-28", "2027-02-27"),
        ("year", LEAP_CARD, "2028-02-28", "2027-02-28", "2028-02-28"),
        ("year", LEAP_CARD, "2028-02-29", "2028-02-29", "2029-02-27"),
        ("statement_cycle", {"statement_day": 15}, "2027-01-15", "2026-12-16", "2027-01-15"),
        ("statement_cycle", {"statement_day": 15}, "2027-01-16", "2027-01-16", "2027-02-15"),
        ("statement_cycle", {"statement_day": 31}, "2027-03-01", "2027-03-01", "2027-03-31"),
        ("statement_cycle", {"statement_day": 30}, "2027-02-28", "2027-01-31", "2027-02-28"),
        ("statement_cycle", {"statement_day": 28}, "2028-02-29", "2028-02-29", "2028-03-28"),
        (
            "statement_quarter",
            {"statement_day": 30, "statement_quarter_ends": 2},
            *("2027-01-10", "2026-12-01", "2027-02-28"),
        ),
    ],
)
def test_the_period_that_holds_a_day(period, settings, day, first, last):
    span = schedule(Period(period), HeldCard(id="card", **settings)).span(date.fromisoformat(day))
    assert (str(span.first), str(span.last)) == (first, last)


@given(cycles, days)
def test_periods_leave_no_gap_and_never_overlap(cycle, day):
    span = cycle.span(day)
    assert day in span
    assert cycle.span(span.first) == cycle.span(span.last) == span
    assert cycle.span(span.last + DAY).first == span.last + DAY
    assert 28 * cycle.months <= (span.last - span.first).days + 1 <= 31 * cycle.months


@given(cycles, days)
def test_a_short_month_does_not_move_the_day_for_good(cycle, day):
    turn = cycle.next_turn(day)
    is_month_end = (turn + DAY).day == 1
    assert turn.day == cycle.day or (is_month_end and turn.day < cycle.day)
    assert (turn.month - cycle.month) % cycle.months == 0


@given(days)
def test_without_a_statement_day_every_day_that_may_be_in_the_cycle_counts(day):
    counting = schedule(Period.STATEMENT_CYCLE, HeldCard(id="card")).counting(day)
    starts = [Cycle(1, day=each, closes=True).span(day).first for each in range(1, 32)]
    assert min(starts) - 3 * DAY <= counting.first <= min(starts)
