"""The sheet names the best card for each everyday kind of spending."""

from agents.catalogue.cards.files import all_cards
from tests.support.wallet import EXAMPLE, planner


def sheet(cards, **fields):
    return planner().sheet({"cards": cards, **fields})


def rows(cards, **fields):
    return {row.purchase: row for row in sheet(cards, **fields).rows}


def test_each_kind_has_its_card_rate_and_limit():
    found = rows([*EXAMPLE, "sbi-bpcl"])
    online, groceries, pump = found["Online shopping"], found["Groceries"], found["BPCL"]
    assert (online.card_id, online.gives) == ("sbi-cashback", "5% back")
    assert online.limits == "Up to ₹2,000 each statement cycle."
    assert (groceries.card_id, groceries.gives) == ("sbi-bpcl", "1.25% back")
    assert "Online: 5% back with CASHBACK SBI Card." in groceries.limits
    assert (pump.card_id, pump.gives) == ("sbi-bpcl", "4.25% back")
    assert found["Spending abroad"].card_id == "icici-amazon-pay"


def test_a_row_says_that_its_cap_is_shared_and_which_shops_are_left_out():
    found = rows(["hsbc-live-plus"])
    assert found["Restaurants"].limits == "Up to ₹1,200 a month, shared with other spending."
    assert "Not at Amazon, Flipkart or Myntra." in found["Online shopping"].limits


def test_the_prime_reply_is_used():
    assert "5% with Amazon Prime" in rows(["icici-amazon-pay"])["Amazon"].limits
    assert rows(["icici-amazon-pay"], replies={"amazon_prime": "yes"})["Amazon"].gives == "5% back"


def test_no_card_is_named_where_none_earns_or_none_is_known():
    bills = rows(["sbi-cashback"])["Utility bills"]
    assert (bills.card_id, bills.gives) == (None, "Earns nothing")
    assert {row.gives for row in sheet(["canara-classic-debit"]).rows} == {"Not known"}


def test_cards_that_were_not_compared_are_named():
    notices = " ".join(sheet([*EXAMPLE, "canara-classic-debit", "chase-prime-visa"]).notices)
    assert "too little to compare Canara Bank Visa Classic Debit Card" in notices
    assert "left out: Chase Prime Visa" in notices


def test_twenty_cards_fit_twenty_rows_and_each_card_named_has_a_source():
    cards = [card.id for card in all_cards().values() if card.market == "IN" and card.partners]
    made = sheet(cards[:20])
    assert len(made.rows) == 20
    assert {row.name for row in made.rows if row.name} <= {each.name for each in made.sources}
