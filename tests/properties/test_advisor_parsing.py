from decimal import Decimal

from babel.numbers import format_decimal
from hypothesis import given
from hypothesis import strategies as st

from agents.advisor.parsing.answers import parse_answers
from agents.advisor.parsing.religion import without_religion
from agents.advisor.parsing.request import read_request
from agents.advisor.profile import OLDEST, Profile
from tests.support.strategies import ZEROS, in_script, jumbles

SLOTS = st.sampled_from([None, "age", "income_monthly", "employment_type", "deposit"])
SUMS = st.integers(1000, 10**8)


@given(
    st.integers(18, 99),
    SUMS,
    SUMS,
    st.sampled_from(["salaried", "self-employed"]),
    SLOTS,
    st.data(),
)
def test_labelled_facts_are_heard_in_any_order(age, income, deposit, work, asked, data):
    locale = data.draw(st.sampled_from(["en_IN", "en_US"]))
    facts = [
        f"I am {age} years old",
        f"I earn ₹{format_decimal(income, locale=locale)} a month",
        f"I want to deposit ₹{format_decimal(deposit, locale=locale)}",
        f"I am {work}",
    ]
    text = data.draw(st.sampled_from([". ", ", ", " and "])).join(data.draw(st.permutations(facts)))
    assert parse_answers(text, asked, Profile()).values == {
        "age": age,
        "income_monthly": income,
        "deposit": deposit,
        "employment_type": work,
    }


@given(st.integers(1, 300), st.sampled_from(["{}", "मेरी उम्र {} साल है", "என் வயது {}"]), ZEROS)
def test_an_age_is_taken_or_called_impossible(age, sentence, zero):
    parsed = parse_answers(in_script(sentence.format(age), zero), "age", Profile())
    assert (parsed.values, parsed.impossible) == (
        ({"age": age}, []) if age <= OLDEST else ({}, ["age"])
    )


@given(SUMS)
def test_a_yearly_income_is_never_rounded_up(yearly):
    monthly = parse_answers(f"my salary is {yearly} a year", None, Profile()).values[
        "income_monthly"
    ]
    assert 0 <= yearly - 12 * monthly < Decimal("0.12")


@given(SUMS, st.sampled_from(["wife", "father", "friend"]))
def test_anothers_income_is_not_the_customers(income, other):
    assert parse_answers(f"my {other} earns {income} a month", None, Profile()).values == {}


@given(
    jumbles("I am|28|45k|-|to|lakh|crore|years|earn|not|no|salaried|loan|$|₹|,|a year|muslim|वेतन"),
    SLOTS,
)
def test_whatever_is_heard_fits_a_profile(text, asked):
    parsed = parse_answers(text, asked, Profile(age=30))
    assert Profile().updated(parsed.values).model_dump(exclude_unset=True) == parsed.values
    assert not parsed.values.keys() & {*parsed.impossible, *parsed.unclear}
    assert read_request(text) == read_request(f" {text} ")


@given(
    st.sampled_from(["Muslim", "HINDU", "christian", "मुस्लिम"]),
    jumbles("I am|my family is|not|28|,|loan", most=4),
)
def test_a_faith_is_masked_after_any_words(faith, before):
    assert faith not in without_religion(f"{before} I am {faith}.")
