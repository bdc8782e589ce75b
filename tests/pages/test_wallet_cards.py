import pytest
from markupsafe import Markup
from streamlit.testing.v1 import AppTest

from agents.catalogue.cards.files import all_cards
from agents.wallet.contents import Wallet
from tests.support.chance_digits import less_chance_digits

SCRIPT = """
from pages.screens.wallet import cards

cards.show()
"""


def holding(*ids):
    app = AppTest.from_string(SCRIPT, default_timeout=60)
    app.session_state["wallet"] = Wallet(cards=[{"id": each} for each in ids])
    return app.run()


def press(app, label):
    next(each for each in app.button if label in each.label).click().run()
    assert not app.exception
    return app


def add(app, name):
    app.text_input[0].set_value(name)
    return press(app, "Add")


def held(app):
    return {card.id: card for card in app.session_state["wallet"].cards}


def test_a_card_is_added_once():
    app = add(add(holding(), "sbi cashback"), "Cashback SBI")
    assert list(held(app)) == ["sbi-cashback"]
    assert "already in your wallet" in app.warning[0].value


def test_a_name_that_fits_several_cards_is_asked_about():
    app = add(holding(), "HDFC")
    assert held(app) == {}
    choice = next(each for each in app.button if (each.key or "").startswith("wallet_choice_"))
    choice.click().run()
    assert list(held(app)) == [choice.key.removeprefix("wallet_choice_")]


def test_an_unknown_name_adds_nothing():
    app = add(holding(), "Zorblax Supreme")
    assert held(app) == {}
    assert "do not know a card" in app.markdown[0].value


@pytest.mark.parametrize(
    ("typed", "added"),
    [
        ("SBI Cashback 4539 1488 0343 6467", []),
        ("4539-****-****-6467", []),
        ("SBI Cashback 4539-****-****-6467", ["sbi-cashback"]),
    ],
)
def test_card_digits_are_never_kept(typed, added):
    app = add(holding(), typed)
    assert (list(held(app)), len(app.warning)) == (added, 1 - len(added))
    assert "6467" not in less_chance_digits(repr(app.session_state))


def test_the_twentieth_card_is_the_last_until_one_is_removed():
    others = [each for each in all_cards() if each != "sbi-cashback"][:19]
    app = add(holding(*others), "SBI Cashback")
    assert (len(held(app)), len(app.text_input)) == (20, 0)

    press(press(app, "Remove"), "No, keep it")
    assert len(held(app)) == 20
    press(press(app, "Remove"), "Yes, remove it")
    assert (list(held(app)), len(app.text_input)) == ([*others[1:], "sbi-cashback"], 1)


def test_a_redemption_and_picks_are_kept_with_their_cards():
    app = holding("hdfc-regalia-gold", "hdfc-pixel-play")
    app.radio[0].set_value("vouchers").run()
    app.multiselect[1].select("flipkart").run()
    assert held(app)["hdfc-regalia-gold"].redemption == "vouchers"
    assert held(app)["hdfc-pixel-play"].chosen == {"hdfc-pixel-play-amazon": ("flipkart",)}

    app.multiselect[1].unselect("flipkart").run()
    assert (held(app)["hdfc-pixel-play"].chosen, app.radio[0].value) == ({}, "vouchers")


def test_a_card_that_left_the_catalogue_is_named_and_stays():
    app = add(holding("old-card"), "SBI Cashback")
    assert list(held(app)) == ["old-card", "sbi-cashback"]
    assert "left out of the answers: old-card" in Markup(app.get("html")[0].proto.body).striptags()
