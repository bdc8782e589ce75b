from decimal import Decimal

import pytest
from markupsafe import Markup
from streamlit.testing.v1 import AppTest

from agents.catalogue.spend_rule import UnreadableSpendError
from agents.wallet.year.answer import YearOfCard
from pages.screens.wallet.spend import read_monthly
from pages.screens.wallet.year import chart_of
from tests.support.chance_digits import less_chance_digits

THREE = ["sbi-cashback", "icici-amazon-pay", "hdfc-millennia"]
PHONE = "a ₹40,000 phone on Amazon"
CARD_NUMBER = "4539 1488 0343 6467"
SCRIPT = """
import streamlit as st
from pages.screens.wallet import {tab}
from pages.widgets import wallet_store

wallet_store.change(**st.session_state.pop("from_elsewhere", {{}}))
{tab}.show()
st.session_state["kept"] = wallet_store.current()
"""


def open_tab(tab, cards, **fields):
    app = AppTest.from_string(SCRIPT.format(tab=tab), default_timeout=60)
    return changed_elsewhere(app, cards=[{"id": card} for card in cards], **fields)


def changed_elsewhere(app, **fields):
    app.session_state["from_elsewhere"] = fields
    app.run()
    assert not app.exception
    return app


def kept(app):
    return app.session_state["kept"]


def text(app):
    return " ".join(Markup(each.proto.body).striptags() for each in app.get("html"))


def labelled(widgets, label):
    return next(each for each in widgets if each.label.startswith(label))


def ask(app, purchase):
    app.text_input[0].set_value(purchase)
    return labelled(app.button, "Show the best card").click().run()


def test_a_reply_ranks_again_and_can_be_withdrawn():
    app = ask(open_tab("pay", THREE), PHONE)
    assert text(app).count("Pay with this") == 1
    assert "₹1,200 back" in text(app)

    app.pills[0].set_value("yes").run()
    assert kept(app).replies == {"amazon_prime": "yes"}
    assert text(app).count("Pay with this") == 2

    labelled(app.button, "Forget my reply").click().run()
    assert (kept(app).replies, app.pills[0].value) == ({}, None)
    assert "₹1,200 back" in text(app)


def test_the_purchase_follows_a_wallet_that_changed_elsewhere():
    app = ask(open_tab("pay", THREE), PHONE)
    app.pills[0].set_value("yes").run()
    changed_elsewhere(app, replies={"amazon_prime": "no"}, cards=[{"id": "icici-amazon-pay"}]).run()
    assert (kept(app).replies, app.pills[0].value) == ({"amazon_prime": "no"}, "no")
    assert "SBI" not in text(app)


def test_a_reply_that_is_not_on_screen_can_be_withdrawn():
    app = open_tab("pay", THREE, replies={"channel:groceries": "online"})
    labelled(app.button, "Forget my earlier replies").click().run()
    assert kept(app).replies == {}


def test_no_card_is_marked_for_words_that_were_not_understood():
    app = ask(open_tab("pay", THREE), "₹500 of zorblax")
    assert "SBI" in text(app)
    assert "Pay with this" not in text(app)


def test_a_card_number_is_cleared_from_the_purchase_box():
    app = ask(open_tab("pay", THREE), f"phone with {CARD_NUMBER}")
    assert app.text_input[0].value == ""
    assert "card number" in app.error[0].value
    assert "6467" not in less_chance_digits(repr(app.session_state))


@pytest.mark.parametrize(
    ("typed", "amount"),
    [("", "0"), ("8k", "8000"), ("₹1,50,000", "150000"), ("2 lakh", "200000"), ("99.50", "99.5")],
)
def test_amounts_are_read_as_people_write_them(typed, amount):
    assert read_monthly(typed, "INR") == Decimal(amount)


@pytest.mark.parametrize(
    ("typed", "says"),
    [
        ("lots", "Type one amount"),
        ("-500", "Type one amount"),
        ("$500", "in INR"),
        ("50 crore", "up to ₹10,00,00,000"),
        (CARD_NUMBER, "card number"),
    ],
)
def test_a_bad_amount_is_refused_with_its_reason(typed, says):
    with pytest.raises(UnreadableSpendError, match=says):
        read_monthly(typed, "INR")


def test_a_bad_amount_loses_no_other_and_typical_figures_come_back():
    app = open_tab("year", ["sbi-cashback"], context="student")
    assert "Payan assumes that you spend ₹16,000 a month" in text(app)

    labelled(app.text_input, "Groceries").set_value("lots")
    labelled(app.text_input, "Online shopping").set_value("10k").run()
    spend = kept(app).monthly_spend["INR"]
    assert (spend["online"], spend["groceries"]) == (10_000, 1_000)
    assert labelled(app.text_input, "Groceries").value == "lots"
    assert [error.value.count("Type one amount") for error in app.error] == [1]
    assert "your spending of ₹22,000 a month" in text(app)

    labelled(app.button, "Go back to typical").click().run()
    assert (kept(app).monthly_spend, len(app.error)) == ({}, 0)
    assert labelled(app.text_input, "Online shopping").value == "₹4,000"


def test_amounts_follow_a_wallet_that_changed_elsewhere():
    app = open_tab("year", ["sbi-cashback"])
    labelled(app.text_input, "Online shopping").set_value("₹9,000").run()
    changed_elsewhere(app, monthly_spend={"INR": {"online": 500, "amazon": 70}})
    labelled(app.text_input, "Fuel").set_value("300").run()
    assert kept(app).monthly_spend == {"INR": {"online": 500, "amazon": 70, "fuel": 300}}
    assert labelled(app.text_input, "Online shopping").value == "₹500"


def test_a_shop_is_added_to_the_chosen_currency_alone():
    cards = ["sbi-cashback", "chase-sapphire-preferred"]
    app = open_tab("year", cards, monthly_spend={"INR": {"online": 500}, "USD": {"dining": 20}})
    app.segmented_control[0].set_value("USD").run()
    app.selectbox[0].set_value("rent").run()
    labelled(app.text_input, "Rent").set_value("$900").run()
    assert kept(app).monthly_spend == {"INR": {"online": 500}, "USD": {"dining": 20, "rent": 900}}
    assert "your spending of $920 a month" in text(app)


def test_the_uses_of_a_perk_are_kept_with_its_card():
    app = open_tab("year", ["hdfc-regalia-gold"])
    before = text(app)
    app.number_input[0].set_value(1).run()
    assert list(kept(app).cards[0].perks.values()) == [1]
    assert text(app) != before
    changed_elsewhere(app, cards=[{"id": "hdfc-regalia-gold"}]).run()
    assert (kept(app).cards[0].perks, app.number_input[0].value) == ({}, 0)


def year_of(name, rewards, fee, net, *, fee_waived=False):
    nothing = dict.fromkeys(["milestones", "perks", "waivers", "charges"], 0)
    return YearOfCard(
        **nothing,
        card_id=name,
        name=name,
        currency="INR",
        outcome="unknown",
        verdict="",
        rewards=rewards,
        fee=fee,
        fee_waived=fee_waived,
        net=net,
        break_even=None,
        sums=[],
        usable_perks=[],
        notes=[],
    )


def test_the_chart_has_one_scale_and_draws_nothing_unknown():
    chart = chart_of(
        [
            year_of("unknown", None, None, None),
            year_of("dear", 400, 1000, -600),
            year_of("waived", 3000, 5000, 3000, fee_waived=True),
        ]
    )
    assert [(bar.card.name, bar.gains, bar.costs) for bar in chart.bars] == [
        ("waived", 3000, 0),
        ("dear", 400, 1000),
        ("unknown", None, None),
    ]
    assert [chart.place(amount) for amount in (-1000, -600, 0, 3000)] == [0, 10, 25, 100]
    assert chart_of([year_of("unknown", None, None, None)]).place(0) == 0
