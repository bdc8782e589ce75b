"""What is left of real cards' perks, and how far a figure goes, against cases worked by hand."""

from datetime import date
from decimal import Decimal

import pytest

from agents.catalogue.cards.files import all_cards
from agents.wallet.contents import HeldCard
from agents.wallet.usage.changes import with_figure
from services.language import Language
from tests.support.wallet import planner

REGALIA = "hdfc-regalia-gold"


def usage(card, on, **fields):
    held = HeldCard(id=card, **fields).model_dump(mode="json")
    return planner().usage({"cards": [held], "as_of": on}).cards[0]


def ticks(benefit, *days):
    return {f"tick-{place}": {"benefit": benefit, "on": day} for place, day in enumerate(days)}


def typed(card, on, place, amount, **fields):
    """The card's figures after one is typed into the box at that place."""
    progress = usage(card, on, **fields).progress[place]
    return with_figure(HeldCard(id=card, **fields), progress, Decimal(amount))


@pytest.mark.parametrize(
    ("on", "left", "resets_on"),
    [
        ("2026-09-30", 1, "2026-10-01"),
        ("2026-12-31", 0, "2027-01-01"),
        ("2027-01-01", 2, "2027-04-01"),
    ],
)
def test_a_tick_counts_only_in_its_own_quarter(on, left, resets_on):
    uses = ticks("axis-horizon-lounge-india", "2026-09-30", "2026-10-01", "2026-10-01")
    india, abroad = usage("axis-horizon", on, uses=uses).allowances
    assert (india.left, india.available, str(india.resets_on)) == (left, left > 0, resets_on)
    assert abroad.left == 2


def test_more_ticks_than_uses_are_pointed_out():
    uses = ticks("axis-horizon-lounge-india", *["2026-10-01"] * 3)
    india = usage("axis-horizon", "2026-10-02", uses=uses).allowances[0]
    assert india.left == 0
    assert "You have ticked off more than the card gives." in india.notes


def test_a_year_follows_the_calendar_until_the_holder_says_otherwise():
    uses = ticks("axis-atlas-lounge-india", "2026-03-14", "2026-03-15")
    assumed = usage("axis-atlas", "2026-12-25", uses=uses).allowances[0]
    assert assumed.left == 6
    assert assumed.notes == ["Starts again on 1 January 2027, if the bank counts calendar years."]

    dates = {"year_starts": "anniversary", "anniversary": "2021-03-15"}
    told = usage("axis-atlas", "2026-12-25", uses=uses, **dates).allowances[0]
    assert (told.left, told.notes) == (7, ["Starts again on 15 March 2027."])


@pytest.mark.parametrize(
    ("days", "status", "available"),
    [
        (["2026-10-01"], "7 of 8 left (at most 1 by 31 December 2026)", True),
        (["2026-10-01", "2026-11-01"], "6 of 8 left (no more until after 31 December 2026)", False),
        (["2026-09-29", "2026-09-30"], "6 of 8 left (at most 2 by 31 December 2026)", True),
    ],
)
def test_a_quarterly_limit_on_a_yearly_number(days, status, available):
    uses = ticks("sbi-prime-lounge-india", *days)
    lounge = usage("sbi-prime", "2026-12-25", uses=uses).allowances[0]
    assert (lounge.status, lounge.available) == (status, available)


def test_an_unknown_number_is_neither_none_left_nor_unlimited():
    unknown = usage("sbi-platinum-debit", "2026-12-25").allowances[0]
    assert (unknown.left, unknown.available, unknown.resets_on) == (None, False, None)
    unlimited = usage("hdfc-infinia", "2026-12-25").allowances[0]
    assert (unlimited.status, unlimited.available) == ("Unlimited visits", True)


def test_an_offer_that_ends_does_not_start_again():
    fuel = usage("hsbc-live-plus", "2026-12-25").allowances[-1]
    assert (fuel.resets_on, fuel.notes[-1]) == (None, "The offer ends on 31 December 2026.")
    assert fuel.id not in [each.id for each in usage("hsbc-live-plus", "2027-01-01").allowances]


@pytest.mark.parametrize(
    ("amount", "rule", "status"),
    [
        ("0", "short", "₹60,000 short of ₹60,000."),
        ("59999", "short", "₹1 short of ₹60,000."),
        ("60000", "met", "₹60,000 reached. The other conditions still apply."),
    ],
)
def test_last_quarters_figure_unlocks_the_lounge(amount, rule, status):
    card = usage(REGALIA, "2026-12-25", spent=typed(REGALIA, "2026-12-25", 0, amount))
    assert card.progress[0].label == "Spent from 1 July 2026 to 30 September 2026"
    assert card.progress[0].goals[0].status == status
    assert (card.allowances[0].spend_rule, card.allowances[0].available) == (rule, rule == "met")


@pytest.mark.parametrize(
    ("amount", "on", "rule", "figures"),
    [
        (70000, "2026-12-31", "unknown", [None, 70000]),
        (70000, "2027-01-01", "met", [70000, None]),
        (70000, "2027-04-01", "unknown", [None, None]),
        # More may have been spent between the figure and the quarter's end.
        (50000, "2027-01-01", "unknown", [50000, None]),
    ],
)
def test_this_quarters_figure_unlocks_the_next_and_no_other(amount, on, rule, figures):
    card = usage(REGALIA, on, spent=typed(REGALIA, "2026-12-25", 1, amount))
    assert card.allowances[0].spend_rule == rule
    assert [each.spent for each in card.progress[:2]] == figures


def test_the_previous_three_months_move_on_each_month():
    spent = typed("axis-ace", "2028-03-10", 0, 50000)
    march, april = (usage("axis-ace", on, spent=spent) for on in ("2028-03-31", "2028-04-01"))
    assert march.progress[0].label == "Spent from 1 December 2027 to 29 February 2028"
    assert [card.allowances[0].spend_rule for card in (march, april)] == ["met", "unknown"]


def test_a_waivers_figure_lapses_at_the_anniversary():
    dates = {"anniversary": "2021-03-15"}
    spent = typed("sbi-cashback", "2026-12-25", 0, 150000, **dates)
    (before,) = usage("sbi-cashback", "2027-03-14", spent=spent, **dates).progress
    assert before.goals[0].status == "₹50,000 more to reach ₹2,00,000."
    (after,) = usage("sbi-cashback", "2027-03-15", spent=spent, **dates).progress
    assert (after.spent, after.goals[0].met) == (None, None)
    assert after.notes == [
        "Your figure of ₹1,50,000 was for other dates, so it does not count here."
    ]


def test_a_figure_does_not_follow_a_changed_anniversary():
    spent = typed("sbi-cashback", "2026-12-25", 0, 200000, anniversary="2021-03-15")
    card = usage("sbi-cashback", "2026-12-25", spent=spent, anniversary="2021-12-01")
    assert card.progress[0].spent is None


@pytest.mark.parametrize(
    ("on", "anniversary", "met"),
    [
        ("2026-12-25", None, True),
        ("2026-12-26", None, None),
        ("2027-01-10", "2021-03-15", True),
        ("2027-01-10", "2021-01-05", None),
    ],
)
def test_a_figure_typed_before_the_anniversary_was_given(on, anniversary, met):
    spent = typed("sbi-cashback", "2026-12-25", 0, 200000)
    card = usage("sbi-cashback", on, spent=spent, anniversary=anniversary)
    assert card.progress[0].goals[0].met is met


@pytest.mark.parametrize(
    ("anniversary", "on", "due"),
    [
        (None, "2026-12-25", None),
        ("2024-02-29", "2026-12-25", date(2027, 2, 28)),
        ("2024-02-29", "2027-03-01", date(2028, 2, 29)),
        ("2021-12-25", "2026-12-25", date(2026, 12, 25)),
        ("2026-12-25", "2026-12-25", date(2027, 12, 25)),
    ],
)
def test_when_the_fee_is_due(anniversary, on, due):
    assert usage("sbi-cashback", on, anniversary=anniversary).fee.due_on == due


@pytest.mark.parametrize("language", Language)
@pytest.mark.parametrize("dates", [{}, {"anniversary": "2024-02-29", "statement_day": 31}])
def test_every_card_is_worded_and_sourced(language, dates):
    for card_id in all_cards():
        request = {"cards": [{"id": card_id, **dates}], "language": language}
        (card,) = planner().usage(request).cards
        goals = [goal for progress in card.progress for goal in progress.goals]
        for item in [*card.allowances, *goals, *filter(None, [card.fee])]:
            assert language.share_of(item.status) == 1, item
            assert item.source_url.startswith("http"), item
