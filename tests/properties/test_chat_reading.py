from datetime import date, timedelta
from urllib.parse import quote, quote_plus, urlencode

from babel.dates import format_date
from hypothesis import given
from hypothesis import strategies as st

from agents.assistant.reading.acts import read_act, read_choice
from agents.assistant.reading.corrections import without_retracted
from agents.assistant.reading.payees import find_payees, unknown_payee
from agents.assistant.reading.periods import take_periods
from agents.assistant.reading.schedules import take_schedule
from agents.assistant.reading.sentence import Sentence
from agents.assistant.reading.upi import BadUpiLinkError, UpiTarget, find_upi
from services.amounts import read_amount
from tests.support.strategies import NAMES, ZEROS, in_script, jumbles

DAYS = st.dates(date(2020, 1, 1), date(2060, 12, 31))
LAYOUTS = st.sampled_from(
    [("y-MM-dd", "en"), ("d/M/y", "en"), ("MMMM d, y", "en"), ("d MMM y", "en")]
    + [("d MMMM y", language) for language in ("en", "hi", "ta")]
)
UPI_IDS = st.from_regex(r"[a-z0-9][a-z0-9._-]{0,20}@[a-z]{2,8}", fullmatch=True)
PAYEES = ["Meena", "Kiran1", "Ravi Kumar", "Ravi Shankar"]


def periods_in(text, today):
    return take_periods(Sentence(text), today)


def due_days(text, today):
    return list(take_schedule(Sentence(text), today).days)


@given(DAYS, st.integers(0, 900), st.integers(0, 900), LAYOUTS, ZEROS)
def test_two_written_dates_are_the_period(today, back, length, layout, zero):
    days = (today - timedelta(back + length), today - timedelta(back))
    first, last = (format_date(day, layout[0], locale=layout[1]) for day in days)
    assert periods_in(in_script(f"statement from {first} to {last}", zero), today) == [days]


@given(DAYS, st.integers(1, 999), st.sampled_from(["last {} days", "पिछले {} दिन", "கடந்த {} நாட்கள்"]))
def test_the_last_days_end_today_and_count_it(today, count, sentence):
    assert periods_in(sentence.format(count), today) == [(today - timedelta(count - 1), today)]


@given(DAYS, st.sampled_from(["last month", "पिछले महीने", "கடந்த மாதம்"]))
def test_last_month_is_the_whole_of_it(today, said):
    end = today.replace(day=1) - timedelta(1)
    assert periods_in(said, today) == [(end.replace(day=1), end)]


@given(DAYS, st.integers(1, 31))
def test_a_day_of_the_month_is_due_when_it_next_comes(today, day):
    coming = (today + timedelta(ahead) for ahead in range(70))
    assert due_days(f"on the {day}th", today) == [next(d for d in coming if d.day == day)]


@given(DAYS, st.integers(0, 364))
def test_a_date_without_a_year_is_due_within_the_year(today, ahead):
    due = today + timedelta(ahead)
    assert due_days(f"remind me on {due.day} {due:%B}", today) == [due]


@given(
    DAYS,
    jumbles(
        "every|month|from|until|for|3|and|to|past|before|next|last|not|5th|sat|jan|fy|2026|-|,"
    ),
)
def test_any_schedule_has_days_in_order(today, text):
    assert all(start <= end for start, end in periods_in(text, today))
    recurrence = take_schedule(Sentence(text), today).recurrence(today, first_by_default="today")
    assert recurrence is None or recurrence.first < recurrence.nth(1)


@given(DAYS, jumbles("last|next|in|since|ago|999|0|-5|1.5|years|week|29|feb|31st|2099|0001-01-01"))
def test_any_text_gives_ordered_days_or_none(today, text):
    assert all(start <= end for start, end in periods_in(text, today))
    assert all(isinstance(day, date) for day in due_days(text, today))


@given(
    UPI_IDS,
    st.text(min_size=1, max_size=20).map(str.strip).filter(bool),
    st.decimals("0.01", 10**6, places=2),
    st.text(max_size=20).map(str.strip),
    st.sampled_from([quote, quote_plus]),
    st.randoms(),
)
def test_a_link_gives_back_its_fields_in_any_order(upi_id, name, amount, note, quoting, random):
    fields = [("pa", upi_id), ("pn", name), ("am", amount), ("tn", note)]
    random.shuffle(fields)
    link = f"upi://pay?{urlencode([*fields, ('cu', 'INR')], quote_via=quoting)}"
    assert find_upi(f"Pay this ({link}).") == UpiTarget(upi_id, name, amount, note)


@given(UPI_IDS)
def test_an_id_is_found_and_an_email_address_is_not(upi_id):
    assert find_upi(f"pay {upi_id.upper()}, please") == UpiTarget(upi_id)
    assert find_upi(f"write to {upi_id}.com") is None


@given(jumbles("&am=|&pa=|&cu=|&pn=|5|-5|1e9|.001|NaN|%00|%ff|%|a@ok|&|=", most=6))
def test_any_link_is_payable_or_refused(rest):
    try:
        target = find_upi(f"upi://pay?pa=shop@ok{rest}")
    except BadUpiLinkError:
        return
    assert target.upi_id.isascii() and target.upi_id.count("@") == 1
    assert target.amount is None or 0 < target.amount == round(target.amount, 2)


@given(NAMES, st.sampled_from(["send 500 to {}", "{} को 500 भेजो", "PAY {} ₹500"]), st.randoms())
def test_a_payees_full_name_finds_them_alone(name, sentence, random):
    saved = random.sample([*PAYEES, name], 5)
    assert find_payees(sentence.format(name.lower()), saved) == [name]


@given(NAMES)
def test_a_stranger_is_named_and_is_nobody_saved(name):
    first = name.split()[0]
    assert find_payees(f"send 500 to {first} Kumar", PAYEES) == []
    assert unknown_payee(f"send 500 to {first} Kumar") == f"{first} Kumar"


@given(
    st.integers(1, 10**5),
    st.integers(1, 10**5),
    st.sampled_from(["not ₹{0}, make it ₹{1}", "₹{1} instead of ₹{0}", "₹{0} नहीं ₹{1}"]),
)
def test_only_the_corrected_amount_is_left(wrong, right, sentence):
    assert read_amount(without_retracted(sentence.format(wrong, right))) == right


@given(jumbles("ravi|kumar|kiran|1|01|no|not|sorry|instead of|to|500|second|मीना|ரவிக்கு|a@ok|,"))
def test_any_message_chooses_only_among_what_was_offered(text):
    assert set(find_payees(text, PAYEES)) <= set(PAYEES)
    assert read_choice(text, PAYEES) in (None, *range(len(PAYEES)))
    assert unknown_payee(text) != ""
    assert read_act(text) == read_act(f"  {text} ")
    said = iter(text)
    assert all(kept in said for kept in "".join(without_retracted(text).split()))
