import pytest
from pydantic import ValidationError

from agents.advisor.profile import Profile


@pytest.mark.parametrize(
    ("context", "fields"),
    [
        (None, {}),
        ({"age": "28", "market": "BD"}, {"age": 28}),
        ({"age": 200, "deposit": 5000.5}, {"deposit": 5000.5}),
        ({"age": True, "income_monthly": "NaN", "deposit": -1, "credit_score": [1]}, {}),
        ({"income_yearly": 600000}, {"income_monthly": 50000}),
        ({"income_yearly": 600000, "income_monthly": 0}, {"income_monthly": 0}),
        ({"profile": {"employment_type": "Self_Employed"}}, {"employment_type": "self-employed"}),
        ({"religion": "Muslim"}, {"shariah_only": True}),
        ({"religion": "Muslim", "shariah_only": False}, {"shariah_only": False}),
        ({"religion": "Hindu"}, {}),
    ],
)
def test_a_context_gives_only_what_is_valid(context, fields):
    assert Profile.from_context(context).model_dump(exclude_unset=True) == fields


def test_an_update_keeps_the_rest_and_is_checked():
    profile = Profile(age=28).updated({"income_monthly": 45000})
    assert (profile.age, profile.income_yearly) == (28, 540000)
    with pytest.raises(ValidationError):
        profile.updated({"age": 200})
