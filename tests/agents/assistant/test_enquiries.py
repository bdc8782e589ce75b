"""The figure answers the question that was asked, as the ledger has it."""

from calendar import monthrange
from datetime import date

import pytest

from agents.assistant.enquiries.enquiry import recall
from services.amounts.money import format_money
from tests.support.enquiries import FIGURES, ask, chat_in_mid_december

OCTOBER, NOVEMBER, DECEMBER = (10, 1, 31), (11, 1, 30), (12, 1, 16)


@pytest.fixture(scope="module")
def chat(tmp_path_factory, finder):
    return chat_in_mid_december(tmp_path_factory.mktemp("enquiries"), finder)


@pytest.fixture(scope="module")
def ledger(chat):
    return chat.bank.transactions("asha")


def spent(ledger, days, *wanted, without=()):
    month, first, last = days
    return -sum(
        entry.amount
        for entry in ledger
        if date(2026, month, first) <= entry.day <= date(2026, month, last)
        and entry.amount < 0
        and (not wanted or {entry.category, entry.description} & {*wanted})
        and entry.category not in without
    )


def balance_on(ledger, month, day):
    return sum(entry.amount for entry in ledger if entry.day <= date(2026, month, day))


def rupees(amount):
    return format_money(amount, "INR")


def stated(days):
    first, last = (f"{day} {date(2026, days[0], day):%B %Y}" for day in days[1:])
    return f"on {first}" if first == last else f"from {first} to {last}"


@pytest.mark.parametrize(
    ("messages", "days", "wanted"),
    [
        ("How much did I spend from 1 to 15 November?", (11, 1, 15), []),
        ("How much did I spend on food and fuel?", DECEMBER, ["dining", "fuel"]),
        ("How much did I spend at Banana Leaf Mess?", DECEMBER, ["Banana Leaf Mess"]),
        ("how much is my rent", DECEMBER, ["rent"]),
        ("current bill evlo katinen pona maasam", NOVEMBER, ["City Power"]),
        ("किराया और बिजली मिलाकर कितना हुआ", DECEMBER, ["rent", "City Power"]),
        ("खाने पर नहीं, पेट्रोल पर कितना खर्च हुआ", DECEMBER, ["fuel"]),
        ("not this month, last month's spending", NOVEMBER, []),
        ("இருப்பு வேண்டாம், கடந்த மாத செலவைக் காட்டு", NOVEMBER, []),
        ("spending last month >> no, I meant October >> only food", OCTOBER, ["dining"]),
        ("october la evlo selavu >> illa, november la", NOVEMBER, []),
        ("fuel spending last month >> thanks >> and the month before?", OCTOBER, ["fuel"]),
        ("spending in October >> what about the 5th", (10, 5, 5), []),
        ("how many times did I buy petrol in November >> how much in total", NOVEMBER, ["fuel"]),
        (
            "food spending in October >> how many times? >> how much was that in total",
            OCTOBER,
            ["dining"],
        ),
        ("petrol kitni baar bharwaya pichle mahine >> कुल कितना?", NOVEMBER, ["fuel"]),
        ("november la ethana thadava hotel la saapten >> evlo", NOVEMBER, ["dining"]),
        ("fuel spending in November >> and in total?", NOVEMBER, []),
        ("fuel spending in November >> how many times in total? >> total?", NOVEMBER, ["fuel"]),
        ("fuel spending >> list them >> how much in total", DECEMBER, ["fuel"]),
        ("Swiggy spending in November >> and overall?", NOVEMBER, []),
        ("grocery spending in November >> and the others? >> and overall?", NOVEMBER, []),
        ("spending in November >> and on Swiggy? >> and October?", OCTOBER, []),
        ("how much did I save in November >> and on food?", NOVEMBER, ["dining"]),
        ("how much did i spnd on grocries last mnth", NOVEMBER, ["groceries"]),
        ("november la evlo selavu >> adhukku munnadi maasam", OCTOBER, []),
        ("november me kitna kharch hua >> aur usse pehle wale mahine", OCTOBER, []),
        ("is hafte kitna udaya maine", (12, 14, 16), []),
        ("when did I last pay rent >> how much did I spend that day", (12, 3, 3), []),
    ],
)
def test_a_total_states_its_period_and_filters(chat, ledger, messages, days, wanted):
    reply = ask(chat, messages)
    period = f"so far this month ({stated(days)})" if days == DECEMBER else stated(days)
    assert f"you spent {rupees(spent(ledger, days, *wanted))} {period}." in reply.response
    assert all(each.title() in reply.response for each in wanted)


@pytest.mark.parametrize(
    "messages",
    [
        "How much did I spend except rent?",
        "how much did i spend that wasn't rent",
        "rent spending >> and the others?",
        "पेट्रोल पर कितना खर्च हुआ >> किराया छोड़कर कुल कितना?",
    ],
)
def test_an_exclusion_leaves_the_rest(chat, ledger, messages):
    total = rupees(spent(ledger, DECEMBER, without=["rent"]))
    assert ask(chat, messages).response.startswith(f"Everything except Rent: you spent {total} ")


def test_where_money_came_from_is_income(chat):
    assert "you received" in ask(chat, "Where did my money come from?").response


def test_income_is_not_spending_or_the_opening_deposit(chat):
    assert "you received ₹78,000 so far this month" in ask(chat, "how much did I earn").response
    assert "you received ₹6,24,000" in ask(chat, "how much did I earn this year").response


@pytest.mark.parametrize(
    ("messages", "days"),
    [
        ("my balance on 1 November", [(11, 1)]),
        ("how much was left at the end of November", [(11, 30)]),
        ("spending in October >> mere khate me kul kitna hai", [(12, 16)]),
        ("what was my balance a week ago", [(12, 9)]),
        ("balance at the end of October >> and at the start?", [(9, 30)]),
        ("balance on 1 November >> and now?", [(12, 16)]),
        ("spending in October >> what was my balance then", [(10, 31)]),
        ("how much did my balance change last month", [(10, 31), (11, 30)]),
        ("I didn't ask for spending, show my balance", [(12, 16)]),
    ],
)
def test_a_balance_is_of_the_day_that_was_asked(chat, ledger, messages, days):
    reply, amounts = ask(chat, messages), [balance_on(ledger, *day) for day in days]
    assert [each["balance"] for each in reply.structured_data["balances"]] == [
        f"{amount:.2f}" for amount in amounts
    ]
    assert all(rupees(amount) in reply.response for amount in amounts)


@pytest.mark.parametrize(
    ("message", "one", "other"),
    [
        ("how much more did I spend in November than in October", NOVEMBER, OCTOBER),
        ("அக்டோபரை விட நவம்பரில் அதிகம் செலவு செய்தேனா", NOVEMBER, OCTOBER),
        ("pichle mahine se zyada kharch hua kya is mahine", NOVEMBER, DECEMBER),
        ("am I spending more than last week", (12, 7, 13), (12, 14, 16)),
    ],
)
def test_a_comparison_gives_the_difference(chat, ledger, message, one, other):
    difference = abs(spent(ledger, one) - spent(ledger, other))
    assert ask(chat, message).response.endswith(f"The difference is {rupees(difference)}.")


def test_savings_are_what_came_in_less_what_went_out(chat, ledger):
    saved = rupees(78_000 - spent(ledger, NOVEMBER))
    assert f"{saved} more than you spent" in ask(chat, "how much did I save last month").response


def test_the_dearest_day_is_named(chat, ledger):
    total, days = max((spent(ledger, (11, n, n)), (11, n, n)) for n in range(1, 31))
    reply = ask(chat, "which day did I spend the most in november")
    assert reply.response.endswith(f"The highest total was {rupees(total)}, {stated(days)}.")


@pytest.mark.parametrize(
    ("messages", "keeps", "length"),
    [
        ("when did I last pay the electricity bill", lambda e: e.description == "City Power", 1),
        ("don't show my balance, just the last 3 transactions", lambda e: True, 3),
        ("show my last 5 transactions >> next 5", lambda e: True, 10),
        ("transactions over 2000 >> only the debits", lambda e: e.amount < -2000, 10),
    ],
)
def test_a_list_holds_the_latest_that_match(chat, ledger, messages, keeps, length):
    rows = ask(chat, messages).structured_data["transactions"]
    expected = [f"{entry.balance:.2f}" for entry in ledger if keeps(entry)][:length]
    assert [row["balance"] for row in rows] == expected


def test_a_few_entries_are_added_up(chat, ledger):
    total = -sum([entry.amount for entry in ledger if entry.category == "groceries"][:3])
    assert rupees(total) in ask(chat, "total of the last 3 grocery payments").response


def test_a_follow_up_does_not_change_the_waiting_payment(chat):
    reply = ask(chat, "send 500 to Meena >> how much did I send Meena last month >> and Priya?")
    assert reply.response.startswith("Priya: ")
    assert reply.response.endswith("₹500 to Meena?")


@pytest.mark.parametrize(
    ("messages", "words"),
    [
        ("how much have I sent Meena in total", "you sent ₹40,000 from 1 May"),
        ("how much have I sent Meena altogether", "you sent ₹40,000 from 1 May"),
        ("how much did I send Meena >> in total?", "you sent ₹40,000 from 1 May"),
        ("when did I last pay rent >> how much in total", "you spent ₹1,76,000 from 1 May"),
        ("when did I last pay rent >> and before that?", "Apartments on 3 November"),
        ("spending at Green Basket >> and the others?", "Groceries, except Green Basket: "),
        ("What's my salary?", "you received ₹78,000"),
        ("மீனாவிடமிருந்து எவ்வளவு பணம் வந்தது", "Meena: you received ₹0"),
        ("rendu maasama evlo selavu panniruken", "from 17 October 2026 to 16 December 2026"),
        ("sabse zyada paisa kis cheez pe jata hai", "Of that: Rent ₹22,000"),
        ("which shop do I spend the most at", "Everything except Rent, Transfers"),
        ("which category did I spend the least on in November", ", Rent ₹22,000."),
        ("home loan interest rate >> spending in October >> and the tenure?", "30 years"),
        ("gold loan rate >> what's my balance >> and the max amount?", "Gold loan: "),
        ("spending in November >> and on Swiggy? >> and October?", "without “Swiggy”"),
    ],
)
def test_a_reply_holds_what_was_asked_for(chat, messages, words):
    assert words in ask(chat, messages).response


@pytest.mark.parametrize(
    ("messages", "pick"),
    [
        ("which month did I save the most", max),
        ("kis mahine sabse zyada bachat hui", max),
        ("which month did I have the least savings", min),
        ("which month did I spend the most >> and save? >> and the least?", min),
    ],
)
def test_months_are_ranked_by_what_was_saved(chat, ledger, messages, pick):
    months = [(month, 1, monthrange(2026, month)[1]) for month in range(5, 12)]
    saved, days = pick((78_000 - spent(ledger, days), days) for days in months)
    assert f"{stated(days)}: {rupees(saved)}." in ask(chat, messages).response


def test_the_cheapest_month_is_a_whole_one(chat, ledger):
    months = [(month, 1, monthrange(2026, month)[1]) for month in range(5, 12)]
    total, days = min((spent(ledger, days), days) for days in months)
    reply = ask(chat, "which month did I spend the most >> and the least?")
    assert f"The lowest total was {rupees(total)}, {stated(days)}." in reply.response


@pytest.mark.parametrize(
    "messages",
    [
        "बिजली का बिल आखिरी बार कब भरा था >> कितना था?",
        "கடைசியா கரண்ட் பில் எப்போ கட்டினேன் >> எவ்வளவு?",
        "when did I last pay for electricity >> how much was it?",
        "when did I last pay for electricity >> how much did that cost",
        "bijli ka bill kab bhara >> kitna tha",
    ],
)
def test_how_much_is_about_the_entry_just_given(chat, ledger, messages):
    bill = next(entry for entry in ledger if entry.description == "City Power")
    assert f"You paid {rupees(-bill.amount)} to City Power" in ask(chat, messages).response


@pytest.mark.parametrize(
    ("follow_ups", "places"),
    [("what about November", slice(1, 2)), ("what about November >> top 5", slice(5))],
)
def test_a_place_in_a_ranking_is_followed_up(chat, ledger, follow_ups, places):
    reply = ask(chat, f"top 3 expenses of October >> and the second biggest? >> {follow_ups}")
    amounts = sorted(entry.amount for entry in ledger if entry.day.month == 11)[places]
    assert [row["amount"] for row in reply.structured_data["transactions"]] == [
        f"{amount:.2f}" for amount in amounts
    ]


@pytest.mark.parametrize(
    ("message", "answer"),
    [
        ("Did I spend more than 30000 last month?", "Yes"),
        ("क्या मैंने पिछले महीने 90000 से ज़्यादा खर्च किया", "No"),
        ("did I earn more than 100000 this year", "Yes"),
        ("did I make any payment above 30000 last month", "No"),
        ("did I spend more on fuel than rent last month", "No"),
        ("am I spending less than last month", "Yes"),
        ("did I spend more than I earned in November", "No"),
        ("is my balance above 2 lakh", "Yes"),
        ("क्या इस महीने की सैलरी आ गई?", "Yes"),
        ("सैलरी आ गई क्या", "Yes"),
        ("is mahine salary aa gayi kya", "Yes"),
        ("did I pay Arjun", "No"),
        ("did I pay Meena twice?", None),
        ("did I forget to pay rent this month", None),
        ("did I not pay rent this month", None),
        ("did I overspend on food last month", None),
        ("did I pay Meena and Arjun in November", None),
        ("kya kharida maine Green Basket se", None),
    ],
)
def test_a_yes_or_a_no_is_given_only_when_it_cannot_mislead(chat, message, answer):
    reply = ask(chat, message)
    opening = reply.response.partition(".")[0]
    assert (opening if opening in ("Yes", "No") else None) == answer
    assert reply.structured_data["type"] in FIGURES and "except Rent" not in reply.response


def test_the_opening_deposit_is_named_in_hindi(chat):
    assert "शुरुआती जमा को छोड़कर" in chat.say("इस साल कितना कमाया", "hindi").response


def test_a_stored_conversation_keeps_its_last_total():
    found = recall({"spending": {"start": "2026-11-01", "end": "2026-11-30", "category": "fuel"}})
    assert found.periods == ((date(2026, 11, 1), date(2026, 11, 30)),)
    assert found.included.categories == ("fuel",)
