"""A purchase is priced as it was meant, or the answer says what was not understood."""

import pytest

from agents.catalogue.errors import UnknownCardError
from agents.catalogue.spending import merchants
from services.errors import InvalidRequestError
from tests.support.wallet import EXAMPLE, best, planner

PHONE = "We read this as ₹40,000 on electronics at Amazon."


def rewards(answer):
    return {row.card_id: row.reward and str(row.reward) for row in answer.ranked}


@pytest.mark.parametrize(
    "purchase",
    [
        "iPhone 15 Pro for 40000 on Amazon",
        "40k phone amazon",
        "phone and headphones on Amazon, Rs. 40,000/-",
        "a 55 inch TV on Amazon for forty thousand rupees",
        "amazon pe 40 हज़ार का फोन",
        "அமேசானில் 40,000 ரூபாய்க்கு போன்",
        "0.4 lakh laptop on Amazon, not on EMI",
    ],
)
def test_one_purchase_in_many_words(purchase):
    answer = best(purchase)
    assert (answer.understood, answer.warnings) == (PHONE, [])


@pytest.mark.parametrize("amount", [40000, 40000.0, "40000.00", "₹40,000", "40k"])
def test_the_amount_may_be_given_apart(amount):
    assert best("a phone on Amazon", amount=amount).understood == PHONE


def test_an_amount_given_apart_outweighs_the_words_and_says_so():
    answer = best("a ₹500 phone on Amazon", amount="40000")
    assert answer.understood == PHONE
    assert answer.warnings == ["We used the amount given, and not the one in your words."]


@pytest.mark.parametrize(
    ("purchase", "amount"),
    [("2 film tickets for 600", 600), ("1800 dinner for 4", 1800), ("50 on Swiggy", 50)],
)
def test_a_count_is_not_the_price(purchase, amount):
    assert best(purchase).amount == amount


@pytest.mark.parametrize("purchase", ["iPhone 16 on Amazon", "40,00 on Amazon", "2 film tickets"])
def test_a_number_that_is_no_price_is_named(purchase):
    answer = best(purchase)
    assert answer.amount is None
    assert "as the price" in answer.warnings[-1]


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"purchase": "500 on Swiggy and 2000 on Uber"}, "more than one purchase"),
        ({"purchase": "₹500-600 on Swiggy"}, "more than one amount"),
        ({"purchase": "Swiggy and Uber"}, "more than one purchase"),
        ({"purchase": "5000 on rent and petrol"}, "more than one purchase"),
        ({"purchase": "credit card bill 20000"}, "not a purchase"),
        ({"purchase": "2 shirts at 500 each"}, "Give the total"),
        ({"purchase": "-500 on Swiggy"}, "Give one amount"),
        ({"purchase": "1.500 on Swiggy"}, "Give one amount"),
        ({"purchase": "Swiggy", "amount": 0}, "Give one amount"),
        ({"purchase": "Swiggy", "amount": "lots"}, "Give one amount"),
        ({"purchase": "Swiggy", "amount": 1e30}, "Give one amount"),
        ({"purchase": " "}, "The field purchase"),
        ({"purchase": "Swiggy", "cards": []}, "The field cards"),
        ({"purchase": "Swiggy", "cards": [f"card-{n}" for n in range(21)]}, "The field cards"),
        ({"purchase": "pay with 4111 1111 1111 1111"}, "looks like a card number"),
    ],
)
def test_an_unclear_request_is_refused(fields, message):
    with pytest.raises(InvalidRequestError, match=message):
        planner().best({"cards": EXAMPLE} | fields)


@pytest.mark.parametrize(
    ("purchase", "read_as"),
    [
        ("gas stove 4500 on Amazon", "₹4,500 on online shopping at Amazon"),
        ("गैस चूल्हा 4500 अमेज़न पर", "₹4,500 on online shopping at Amazon"),
        ("leather wallet 900 on Amazon", "₹900 on online shopping at Amazon"),
        ("school bag on Amazon 1200", "₹1,200 on online shopping at Amazon"),
        ("mobile cover 300 Meesho", "₹300 on online shopping at Meesho"),
        ("toy train 1500 on Flipkart", "₹1,500 on online shopping at Flipkart"),
        ("rose gold iPhone 70000 on Amazon", "₹70,000 on electronics at Amazon"),
        ("Tata Tea Gold 550 on Blinkit", "₹550 on online groceries at Blinkit"),
        ("gold facial 2500", "₹2,500 on general spending"),
        ("laptop 55000 incl. GST", "₹55,000 on electronics"),
        ("4K TV 35000", "₹35,000 on electronics"),
        ("Dominos on Swiggy 600", "₹600 on food delivery at Swiggy"),
        ("Samsung TV 62000 at Croma", "₹62,000 on electronics at Croma"),
        ("IndiGo ticket on Cleartrip 7000", "₹7,000 on flights at Cleartrip"),
        ("flight + hotel 60000 on MMT", "₹60,000 on travel at MakeMyTrip"),
        ("Uber to DMart 300", "₹300 on cabs at Uber"),
        ("Dubai chocolate 900 on Zepto", "₹900 on online groceries at Zepto"),
        ("international school fees 80000", "₹80,000 on education fees"),
        ("electricity bill 2000 on Amazon", "₹2,000 on utility bills through Amazon Pay"),
        ("food order 400", "₹400 on food delivery"),
        # The same words where they do name the spending.
        ("gas agency bill 900", "₹900 on utility bills"),
        ("22k gold necklace 80000", "₹80,000 on jewellery and gold"),
        ("school term fees 20000", "₹20,000 on education fees"),
        ("income tax 50000", "₹50,000 on tax and government payments"),
        ("Singapore hotel 20000", "₹20,000 on hotels, in a foreign currency"),
        ("Dubai mein dinner 3000", "₹3,000 on restaurants, in a foreign currency"),
        ("Amazon UK 3000", "₹3,000 on online shopping at Amazon, in a foreign currency"),
    ],
)
def test_a_word_that_describes_the_purchase_does_not_class_it(purchase, read_as):
    assert best(purchase).understood == f"We read this as {read_as}."


@pytest.mark.parametrize(
    ("purchase", "warning"),
    [
        ("Canada Goose jacket 9000", "did not take “Canada” to mean another country"),
        ("gas stove 4500 on Amazon", "did not understand “gas stove”"),
        ("500 on Swiggy by UPI", "not by UPI or in cash"),
    ],
)
def test_what_was_set_aside_is_said(purchase, warning):
    assert warning in " ".join(best(purchase).warnings)


@pytest.mark.parametrize(
    ("purchase", "cards", "currency"),
    [
        ("gas 45 bucks", ["chase-freedom"], "USD"),
        ("petrol 45 bucks", ["sbi-cashback"], "INR"),
        ("45 on Swiggy", ["chase-freedom", "fidelity-rewards", "sbi-cashback"], "INR"),
        ("45 at Costco", ["chase-freedom", "hdfc-millennia", "sbi-cashback"], "USD"),
    ],
)
def test_a_bare_price_is_in_the_currency_of_the_cards_or_the_shop(purchase, cards, currency):
    answer = best(purchase, cards)
    assert (answer.amount, answer.currency) == (45, currency)
    assert ("You gave no currency" in " ".join(answer.warnings)) == (len(cards) > 1)


@pytest.mark.parametrize(
    "purchase", ["BESCOM bill 2,000 through gpay", "2000 electricity bill, with Google Pay"]
)
def test_the_app_that_pays_counts_wherever_it_is_named(purchase):
    assert best(purchase, ["axis-ace"]).ranked[0].reward == 100


def test_a_rate_for_all_spending_says_nothing_of_drawing_cash():
    assert rewards(best("cash advance $300", ["fidelity-rewards"])) == {"fidelity-rewards": None}


def test_an_unknown_card_is_named_and_the_path_still_ends_in_compliance():
    steps = []
    with pytest.raises(UnknownCardError, match="no-such-card"):
        planner().best({"cards": ["no-such-card"], "purchase": "Swiggy"}, steps.append)
    assert [step.agent for step in steps] == ["supervisor", "card_intelligence", "compliance"]


def test_an_answer_is_traced_and_has_the_disclaimers():
    answer = best("900 on Swiggy", [*EXAMPLE, EXAMPLE[0]])
    assert [step.agent for step in answer.trace][2:] == [
        *("purchase", "rewards", "language", "compliance")
    ]
    assert (len(answer.ranked), len(answer.disclaimers)) == (3, 3)


def test_no_card_is_best_for_words_that_were_not_understood():
    answer = best("5000 for a mutual fund")
    assert "could not tell what kind of purchase" in answer.warnings[0]
    assert not any(row.best for row in answer.ranked)


def test_with_no_amount_the_cards_are_in_order_of_their_rates():
    answer = best("Flipkart")
    assert [(row.headline, row.reward) for row in answer.ranked] == [
        *[("5% back", None)] * 2,
        ("1% back", None),
    ]
    assert {str(row.reward) for row in best("rent").ranked} == {"0.00"}


@pytest.mark.parametrize(("reply", "reward"), [("yes", "2000.00"), ("no", "1200.00")])
def test_prime_is_asked_about_and_the_reply_is_used(reply, reward):
    (question,) = best("40000 on Amazon").questions
    answer = best("40000 on Amazon", replies={question.id: reply})
    assert rewards(answer)["icici-amazon-pay"] == reward
    assert [each.reply for each in answer.questions] == [reply]
    assert "You get" not in str(answer.ranked)


@pytest.mark.parametrize(
    ("words", "reward"),
    [
        ("with Prime", "2000.00"),
        ("I have Amazon Prime", "2000.00"),
        ("Prime है", "2000.00"),
        ("no Prime", "1200.00"),
        ("I don't have Prime", "1200.00"),
        ("I am not a Prime member", "1200.00"),
        ("Prime இல்லை", "1200.00"),
    ],
)
def test_the_words_may_say_whether_there_is_prime(words, reward):
    opposite = {"amazon_prime": "no" if reward == "2000.00" else "yes"}
    answer = best(f"40000 on Amazon, {words}", replies=opposite)
    assert (rewards(answer)["icici-amazon-pay"], answer.questions) == (reward, [])
    assert answer.warnings == []


def test_having_prime_does_not_move_the_purchase_to_amazon():
    assert best("a ₹40,000 phone with Amazon Prime").understood == PHONE
    assert "at Flipkart" in best("40000 on Flipkart, I have Amazon Prime").understood


def test_online_or_in_person_is_asked_only_when_it_matters():
    (question,) = best("10000 at Croma").questions
    online = {question.id: "online"}
    assert rewards(best("10000 at Croma"))["sbi-cashback"] == "100.00"
    assert rewards(best("10000 at Croma", replies=online))["sbi-cashback"] == "500.00"
    assert rewards(best("10000 at Croma, in store", replies=online))["sbi-cashback"] == "100.00"
    assert rewards(best("10000 at DMart", replies=online))["sbi-cashback"] == "100.00"
    assert best("10000 at Croma", ["hdfc-millennia"]).questions == []


@pytest.mark.parametrize(
    ("purchase", "expected"),
    [
        ("₹1,000 dinner", {"sbi-cashback": "10.00", "wells-fargo-active-cash": None}),
        ("$100 dinner", {"wells-fargo-active-cash": "2.00", "sbi-cashback": None}),
    ],
)
def test_rupees_and_dollars_are_not_compared(purchase, expected):
    answer = best(purchase, ["sbi-cashback", "wells-fargo-active-cash"])
    assert list(rewards(answer).items()) == list(expected.items())
    assert "never add one currency to another" in answer.warnings[0]


def test_a_currency_with_no_rate_gives_rates_and_no_money():
    answer = best("AED 300 dinner", ["hdfc-millennia"])
    assert (answer.ranked[0].net, answer.ranked[0].headline) == (None, "Costs 2.5% extra")
    assert "no exchange rate" in answer.warnings[0]


def test_every_merchant_is_read_by_its_own_name():
    for merchant in (each for each in merchants().values() if not each.portal):
        answer = planner().best({"cards": ["sbi-cashback"], "purchase": f"₹900 on {merchant.name}"})
        assert (answer.amount, answer.warnings) == (900, []), merchant.name
