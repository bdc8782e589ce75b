import pytest

from services.amounts.money import reference_rates
from tests.support.answers import ids

RUPEES = reference_rates().per_usd["INR"]
BEST = {"id": "best", "title": "A big saving", "value": 1000, "currency": "USD"}


@pytest.fixture
def scores(ask_of):
    """A row's scores, beside a benefit worth $1,000."""

    def of(row, **request):
        ranked = ask_of(row, BEST, **request).ranked_benefits
        return next(benefit.scores for benefit in ranked if benefit.id != "best")

    return of


@pytest.mark.parametrize(
    ("row", "score"),
    [
        ({"value": 5000, "currency": "USD"}, 1.0),
        ({"value": 500, "currency": "USD"}, 0.5),
        ({"value": 100, "currency": "usd"}, 0.1),
        ({"value": 500 * RUPEES}, 0.5),
        ({"value": 500}, 0.01),
        ({"value": 9000, "currency": "XYZ"}, 0),
        ({"description": "Spend $900 to get a voucher."}, 0),
        ({"value": 10**7, "value_kind": "cover"}, 0),
        ({"value": 10**7, "category": "insurance"}, 0),
        ({"value": 10**7, "title": "Air accident cover"}, 0),
        ({"value": 10**7, "title": "Lost baggage", "description": "Your bags are insured."}, 0),
        ({"value": 10**5, "title": "No cover charge at clubs"}, 1.0),
    ],
)
def test_monetary_is_a_savings_share_of_the_cards_best(scores, row, score):
    assert scores(row).monetary == score


@pytest.mark.parametrize(
    ("title", "description", "score"),
    [
        ("Lost baggage", "Reimburses up to $3,000 when the airline loses your luggage.", 0),
        ("Personal accident", "Rs 10 lakh to your nominee on accidental death.", 0),
        ("Rental car damage waiver", "Collision damage on a hired car, up to $50,000.", 0),
        ("Emergency medical abroad", "Hospital bills abroad up to Rs 15 lakh.", 0),
        ("Extended warranty", "Doubles the maker's warranty.", 0),
        ("Savings account accident insurance", "For savings account holders.", 0),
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
def test_an_offer_about_to_end_scores_below_a_standing_one(scores, year):
    def temporal(until):
        row = {"valid_until": until, "source_date": f"{year}-06"}
        return scores(row, as_of=f"{year}-06-15").temporal

    assert temporal(None) == temporal(f"{year}-07-15") == 1.0
    assert temporal(f"{year}-07-14") == temporal(f"{year}-06-15") == 0.5


@pytest.mark.parametrize(
    ("row", "score"),
    [
        ({"source_date": "2026-01"}, 1.0),
        ({"source_date": "2025-06-30"}, 0.8),
        ({"source_date": "2021"}, 0.6),
        ({"checked_on": "2026-12-01"}, 1.0),
        ({"checked_on": "2026-12-01", "source_kind": "official"}, 0.6),
        ({}, 0.6),
    ],
)
def test_an_old_or_undated_source_scores_lower(scores, row, score):
    assert scores(row).temporal == score


@pytest.mark.parametrize(
    ("row", "context", "score"),
    [
        ({"cities": "Pune; Madras"}, None, 1.0),
        ({"cities": "Worldwide"}, None, 0.9),
        ({"cities": "All India"}, None, 0.9),
        ({}, None, 0.9),
        ({"title": "Cheaper trains abroad"}, "family", 0.5),
        ({"title": "Cheaper trains abroad"}, "traveler", 0.9),
    ],
)
def test_location_is_whether_it_can_be_used_here(scores, row, context, score):
    assert scores(row, location="Chennai", user_context=context).location == score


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
        ({"contexts": "traveler", "title": "Lost baggage cover"}, "traveler", 0.3),
        ({"title": "Concierge"}, None, 0.15),
        ({"contexts": "student"}, None, 0.5),
    ],
)
def test_lifestyle_is_stated_or_else_inferred(scores, row, context, score):
    assert scores(row, user_context=context).lifestyle == score


def test_the_total_weighs_the_factors_35_20_25_20(scores):
    row = {"contexts": "student", "cities": "worldwide", "valid_until": "2026-12-31"}
    row |= {"value": 100, "currency": "USD"}
    total = scores(row, user_context="student").total
    assert total == pytest.approx(0.35 * 1.0 + 0.20 * 0.9 + 0.25 * 0.3 + 0.20 * 0.1)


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
