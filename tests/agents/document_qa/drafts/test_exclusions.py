import pytest

from tests.support.drafts import drafted, only_fact, summaries, table


@pytest.mark.parametrize(
    "text",
    [
        "Fuel and rent earn none.",
        "No points are given on fuel or rent payments.",
        "Rent and fuel spends are excluded from earning cashback.",
        "Points will not accrue on the following:\n\n• Fuel\n\n• Rental payments",
        "The following codes are excluded from cashback:\n"
        + table("Code | Description", "5541 | Fuel", "6513 | Rent"),
    ],
)
def test_ways_of_saying_that_nothing_is_earned(text):
    assert sorted(only_fact(text)["categories"]) == ["fuel", "rent"]


def test_an_exclusion_in_part_does_not_take_the_whole_category():
    (draft,) = drafted("No points are earned on education payments through third-party apps.")
    (part,) = draft.fact.partly
    assert (draft.fact.categories, part.category, part.through_apps) == ((), "education", True)


def test_a_shorter_repeat_is_left_out():
    full = "No cashback is paid on fuel, rent or insurance."
    assert summaries(f"Fuel spends will not earn cashback.\n\n{full}") == [full]


def test_a_list_that_runs_over_a_page_is_quoted_a_page_at_a_time():
    first, second = drafted("No points are earned on the following:\n\n• Fuel\f• Rent")
    assert (first.page, first.fact.categories) == (1, ("fuel",))
    assert (second.page, second.quote) == (2, "Rent")


@pytest.mark.parametrize(
    "text",
    [
        "Rent will not be considered for milestone points.",
        "Grocery spends are not eligible for accelerated cashback.",
    ],
)
def test_what_is_left_out_of_one_offer_still_earns(text):
    assert drafted(text) == []
