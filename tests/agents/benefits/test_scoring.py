import pytest

from services.money import reference_rates
from tests.support.answers import ids

RUPEES = reference_rates().per_usd["INR"]


@pytest.fixture
def scores(ask_of):
    return lambda row, **request: ask_of(row, **request).ranked_benefits[0].scores


@pytest.mark.parametrize(
    ("row", "score"),
    [
        ({"value": 500, "currency": "USD"}, 1.0),
        ({"value": "499.99", "currency": "USD"}, 0.7),
        ({"value": 100, "currency": "usd"}, 0.7),
        ({"value": "99.99", "currency": "USD"}, 0.5),
        ({"value": 50, "currency": "USD"}, 0.5),
        ({"value": "49.99", "currency": "USD"}, 0.3),
        ({"value": 500 * RUPEES}, 1.0),
        ({"value": 500 * RUPEES - 1}, 0.7),
        ({"value": 500}, 0.3),
        ({"value": 9000, "currency": "XYZ"}, 0.3),
        ({"description": "Spend $900 to get a voucher."}, 0.3),
        ({"value": 10**7, "value_kind": "cover"}, 0.3),
        ({"value": 10**7, "category": "insurance"}, 0.3),
        ({"value": 10**7, "title": "Air accident cover"}, 0.3),
        ({"value": 10**7, "title": "Lost baggage", "description": "Your bags are insured."}, 0.3),
        ({"value": 10**5, "title": "No cover charge at clubs"}, 1.0),
    ],
)
def test_monetary_bands_count_savings_in_dollars(scores, row, score):
    assert scores(row).monetary == score


@pytest.mark.parametrize(
    ("title", "description", "score"),
    [
        ("Lost baggage", "Reimburses up to $3,000 when the airline loses your luggage.", 0.3),
        ("Personal accident", "Rs 10 lakh to your nominee on accidental death.", 0.3),
        ("Rental car damage waiver", "Collision damage on a hired car, up to $50,000.", 0.3),
        ("Emergency medical abroad", "Hospital bills abroad up to Rs 15 lakh.", 0.3),
        ("Extended warranty", "Doubles the maker's warranty.", 0.3),
        ("Savings account accident insurance", "For savings account holders.", 0.3),
        ("Insurance premium cashback", "Get cashback when you pay a premium.", 1.0),
        ("Hospital bills", "15% off at partner hospitals.", 1.0),
        ("Car rental", "A free day with every hire.", 1.0),
    ],
)
def test_cover_is_told_from_a_saving_by_the_text_alone(scores, title, description, score):
    assert scores({"value": 10**6, "title": title, "description": description}).monetary == score


def test_the_answer_states_the_rate_and_calls_a_limit_cover(ask_of):
    answer = ask_of({"title": "Travel insurance", "value": 200000})
    assert answer.recommended_benefit.value_kind == "cover"
    assert answer.metadata.inr_per_usd == float(RUPEES)
    assert answer.metadata.rate_date == reference_rates().day


@pytest.mark.parametrize("year", [2020, 2026, 2041])
def test_temporal_bands_move_with_the_date_asked_about(scores, year):
    def temporal(until):
        return scores({"valid_until": until}, as_of=f"{year}-06-15").temporal

    assert temporal(f"{year + 1}-01-01") == 1.0
    assert temporal(f"{year}-12-31") == temporal(f"{year}-06-15") == 0.7
    assert temporal(None) == 0.5


@pytest.mark.parametrize(
    ("row", "score"),
    [
        ({"cities": "Pune; Madras"}, 1.0),
        ({"cities": "Worldwide"}, 0.8),
        ({"description": "Accepted globally."}, 0.8),
        ({"cities": "All India"}, 0.5),
        ({}, 0.5),
    ],
)
def test_location_bands(scores, row, score):
    assert scores(row, location="Chennai").location == score


@pytest.mark.parametrize(
    ("row", "context", "score"),
    [
        ({"contexts": "student; family"}, "family", 1.0),
        ({"contexts": "student", "title": "Airport lounge"}, "traveler", 0.2),
        ({"category": "lounge"}, "Traveller", 0.9),
        ({"description": "Cheap meals on campus."}, "student", 0.9),
        ({"category": "Dining"}, "family", 0.9),
        ({"category": "lounge"}, "student", 0.3),
        ({}, "student", 0.5),
        ({"contexts": "student"}, None, 0.5),
    ],
)
def test_lifestyle_is_stated_or_else_inferred(scores, row, context, score):
    assert scores(row, user_context=context).lifestyle == score


def test_the_total_weighs_the_factors_35_20_25_20(scores):
    row = {"contexts": "student", "cities": "worldwide", "valid_until": "2026-12-31"}
    total = scores(row, user_context="student").total
    assert total == pytest.approx(0.35 * 1.0 + 0.20 * 0.8 + 0.25 * 0.7 + 0.20 * 0.3)


def test_the_best_benefit_wins_however_far_it_is_from_the_query(ask_of):
    alike = [{"title": "Visa Signature offer"}] * 30
    answer = ask_of(*alike, {"id": "best", "title": "Tractor tyres", "value": 10**5})
    assert answer.recommended_benefit.id == "best"
    assert answer.metadata.eligible_count == 31
    assert 5 <= len(answer.ranked_benefits) < 31
    totals = [benefit.scores.total for benefit in answer.ranked_benefits]
    assert totals == sorted(totals, reverse=True)


def test_ties_do_not_depend_on_the_order_of_the_rows(ask_of):
    assert ids(ask_of({"id": "c"}, {"id": "a"}, {"id": "b"}).ranked_benefits) == ["a", "b", "c"]
