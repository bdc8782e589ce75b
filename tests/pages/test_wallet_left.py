from datetime import date

import pytest
from markupsafe import Markup
from streamlit.testing.v1 import AppTest

from agents.catalogue.cards.files import all_cards
from agents.hub import shared_hub
from agents.wallet.contents import HeldCard, Spent
from services import bounds
from services.language import Language

HORIZON = "axis-horizon"
SBI = "sbi-cashback"
SCRIPT = """
import streamlit as st
from pages.screens.wallet import left
from pages.widgets import wallet_store

wallet_store.change(**st.session_state.pop("from_elsewhere", {}))
left.show()
st.session_state["kept"] = wallet_store.current()
"""
TODAY = date(2026, 12, 25)


@pytest.fixture(autouse=True)
def fixed_day(monkeypatch):
    monkeypatch.setattr(shared_hub().wallet, "today", lambda: TODAY)


def open_with(*cards, language=Language.ENGLISH):
    app = AppTest.from_string(SCRIPT, default_timeout=60)
    app.session_state["language"] = language
    return changed_elsewhere(app, *cards)


def changed_elsewhere(app, *cards):
    held = [{"id": card} if isinstance(card, str) else card for card in cards]
    app.session_state["from_elsewhere"] = {"cards": held}
    app.run()
    assert not app.exception
    return app


def kept(app):
    assert not app.exception
    return app.session_state["kept"].cards[0]


def text(app):
    return " ".join(Markup(each.proto.body).striptags() for each in app.get("html"))


def boxes(app):
    return [box.value for box in app.checkbox]


def test_each_visit_is_ticked_and_unticked_on_its_own():
    app = open_with(HORIZON)
    assert boxes(app) == [False, False, False, False]

    app.checkbox[0].check().run()
    assert boxes(app) == [True, False, False, False]
    assert "in India 1 of 2 left Starts again on 1 January 2027." in text(app)
    (first,) = kept(app).uses

    app.checkbox[1].check().run()
    assert "in India 0 of 2 left" in text(app)
    assert "abroad 2 of 2 left" in text(app)

    app.checkbox[1].uncheck().run()
    assert boxes(app) == [True, False, False, False]
    assert list(kept(app).uses) == [first]


def test_a_tick_moved_to_an_earlier_quarter_gives_its_visit_back():
    app = open_with(HORIZON).checkbox[0].check().run()
    app.date_input[-1].set_value(date(2026, 9, 30)).run()
    assert boxes(app) == [False, False, False, False]
    assert "which do not count now: 30 September 2026" in text(app)


def test_a_page_left_open_dates_a_tick_by_the_day_of_the_tick(monkeypatch):
    app = open_with(HORIZON)
    monkeypatch.setattr(shared_hub().wallet, "today", lambda: date(2027, 1, 2))
    app.checkbox[0].check().run()
    assert [use.on for use in kept(app).uses.values()] == [date(2027, 1, 2)]


def test_unlimited_visits_always_have_one_more_box():
    app = open_with("hdfc-infinia").checkbox[0].check().run()
    assert [box.label for box in app.checkbox] == ["Visit 1 · 25 Dec", "Visit 2", "Visit 1"]


def test_a_figure_is_kept_and_an_empty_box_takes_it_off():
    app = open_with(SBI).text_input[0].set_value("1.5 lakh").run()
    assert list(kept(app).spent.values()) == [Spent(amount=150000, on=TODAY)]
    assert "₹50,000 more to reach ₹2,00,000." in text(app)

    app.text_input[0].set_value(" ").run()
    assert kept(app).spent == {}
    assert "Needs ₹2,00,000." in text(app)


@pytest.mark.parametrize(
    ("typed", "error", "left_in_box"),
    [
        ("plenty", "Type one amount", "plenty"),
        ("-500", "Type one amount", "-500"),
        ("$500", "Type the amount in INR", "$500"),
        ("99999999999", "Type an amount up to", "99999999999"),
        ("4539 1488 0343 6467", "looks like a card number", ""),
    ],
)
def test_a_bad_figure_is_refused_and_the_last_good_one_stays(typed, error, left_in_box):
    app = open_with(SBI).text_input[0].set_value("150000").run()
    app.text_input[0].set_value(typed).run()
    assert error in app.error[0].value
    assert app.text_input[0].value == left_in_box
    assert "₹50,000 more to reach ₹2,00,000." in text(app)


def test_the_cards_dates_are_kept_and_move_its_periods():
    app = open_with("axis-rewards")
    assert "Some dates are left out" in text(app)
    app.selectbox[0].select("On the card's anniversary").run()
    app.date_input[0].set_value(date(2024, 2, 29)).run()
    app.selectbox[1].select("31").run()
    assert "Starts again on 28 February 2027." in text(app)
    assert app.text_input[0].label == "Spent from 1 December 2026 to 31 December 2026"
    assert "Some dates are left out" not in text(app)


def test_a_wallet_that_changed_elsewhere_is_shown_and_not_written_over():
    app = open_with("axis-rewards").checkbox[0].check().run()
    app.selectbox[1].select("5").run()
    app.date_input[0].set_value(date(2024, 2, 29)).run()
    app.text_input[1].set_value("plenty").run()
    theirs = HeldCard(
        id="axis-rewards",
        statement_day=20,
        anniversary="1975-06-01",
        spent={"card_year": Spent(amount=9000, on=TODAY)},
    )

    changed_elsewhere(app, dict(theirs)).run()
    assert kept(app) == theirs
    assert not any(boxes(app))
    assert not app.error
    assert (app.selectbox[1].value, app.text_input[1].value) == ("20", "₹9,000")
    assert app.date_input[0].value == date(1975, 6, 1)


def test_a_card_with_nothing_to_count_is_named():
    app = open_with("icici-amazon-pay")
    assert "We know of no counted perk, spend rule or annual fee on Amazon Pay" in text(app)
    assert not app.get("download_button")


@pytest.mark.parametrize("language", Language)
@pytest.mark.parametrize("start", range(0, len(all_cards()), bounds.WALLET_CARDS))
def test_every_card_is_drawn(start, language):
    cards = list(all_cards().values())[start : start + bounds.WALLET_CARDS]
    app = open_with(*(card.id for card in cards), language=language)
    drawn = text(app) + " ".join(each.label for each in app.expander).replace("\\", "")
    assert [card.name for card in cards if card.name not in drawn] == []
