"""Requests to choose a product get the right products, whichever label the router gives them."""

import pytest

from tests.support.chat import Chat

UNUSED = "I could not take this into account"
ADULT = "I am 28, salaried, 45k a month."
PPF, NSC = "Public Provident Fund (PPF)", "National Savings Certificate (NSC)"
FD, RD = "Fixed deposit (FD)", "Recurring deposit (RD)"


@pytest.fixture(scope="module")
def chat(tmp_path_factory, finder):
    return Chat(tmp_path_factory.mktemp("choices"), finder)


@pytest.fixture
def say(chat, request):
    """Plays turns that are split by " >> ", and gives the last reply, in English."""
    session = str(hash(request.node.name))
    return lambda turns: [chat.say(m, session, language="en") for m in turns.split(" >> ")][-1]


def products(reply):
    return reply.structured_data["products"]


def names(reply):
    return [product["name"] for product in products(reply)]


@pytest.mark.parametrize(
    ("turns", "eligible"),
    [
        ("I'm self employed, 40, 60k a month, can I get a personal loan", "Neem Murabaha Finance"),
        (f"{ADULT} Can I get a personal loan of 15 lakh?", "Neem Murabaha Finance"),
        (f"credit card with no annual fee >> am I eligible? {ADULT}", "Neem Visa Classic"),
    ],
)
def test_only_what_the_person_can_have_is_eligible(say, turns, eligible):
    assert say(turns).eligible_products == [eligible]


@pytest.mark.parametrize(
    ("turns", "compared", "winner"),
    [
        ("compare PPF and NSC, I have only 600 rupees", [PPF, NSC], PPF),
        (f"{ADULT} Compare savings schemes", [NSC, PPF, RD], NSC),
        ("FD or RD which is best", [FD, RD], RD),
        ("FD ya RD kaun sa accha hai", [FD, RD], RD),
        ("FD ah RD ah edhu best", [FD, RD], RD),
        ("FD RD edhu nalladhu", [FD, RD], RD),
        (
            "I'm 30, 50k a month, compare personal loans",
            ["Neem Murabaha Finance", "Personal loan"],
            "Personal loan",
        ),
        (
            "I need a loan of 3 lakh for 2 years >> which is cheapest",
            ["Personal loan", "Neem Murabaha Finance", "Home loan"],
            "Personal loan",
        ),
        ("where should I invest >> which is best", [NSC, FD, PPF], NSC),
        (
            "show me credit cards >> compare the first two",
            ["Neem Visa Classic", "Neem Visa Gold"],
            "Neem Visa Classic",
        ),
    ],
)
def test_a_comparison_holds_what_was_meant_and_names_its_winner(say, turns, compared, winner):
    reply = say(turns)
    assert (names(reply), reply.structured_data["recommended"]) == (compared, winner)
    assert UNUSED not in reply.response


@pytest.mark.parametrize(
    ("turns", "deposit"),
    [
        ("where should I invest 1 lakh for 6 months", 100_000),
        ("I want to invest 2 lakh for 1 year", 200_000),
        ("mere paas 50 hazar hai 1 saal ke liye kahan rakhu", 50_000),
        ("where should I invest my money >> 2 lakh >> for 3 years", 200_000),
        ("I'm retired, 67, pension 25000 a month. Where should I put 5 lakh for a year?", 500_000),
    ],
)
def test_one_sum_for_a_short_term_gets_a_deposit_and_no_pension_or_monthly_plan(
    say, turns, deposit
):
    reply = say(turns)
    assert reply.structured_data["profile"]["deposit"] == deposit
    assert FD in names(reply)
    assert {product["amount_per"] for product in products(reply)} == {None}


@pytest.mark.parametrize(
    "turns",
    [
        "maasam 2000 semikka mudiyum, enna pannalam",
        "main har mahine 2000 bacha sakta hu, kya karu",
        "where should I invest 1 lakh >> actually 2000 a month",
    ],
)
def test_a_monthly_saving_is_neither_an_income_nor_a_payment(say, turns):
    reply = say(turns)
    assert reply.structured_data["profile"]["income_monthly"] is None
    assert "₹2,000 each month" in reply.response
    assert RD in names(reply) and FD not in names(reply)


@pytest.mark.parametrize(
    "turns",
    [
        "I don't want anything with interest, show me savings options",
        "I want a loan without interest",
        "வட்டி இல்லாத சேமிப்புத் திட்டம் வேண்டும்",
        "bina byaj ka loan chahiye >> what about savings accounts",
        "only Shariah compliant products >> show me loans",
    ],
)
def test_no_interest_means_shariah_compliant_products(say, turns):
    assert {product["shariah_compliant"] for product in products(say(turns))} == {True}


@pytest.mark.parametrize(
    "turns",
    [
        "safe investment for 5 years, no risk",
        "where should I invest my money >> no risk",
        "enkitta 50000 irukku, risk illama enga podalam",
        "my father is 72, where should he keep 10 lakh safely",
    ],
)
def test_safety_leaves_out_what_follows_the_market(say, turns):
    reply = say(turns)
    assert {product["category"] for product in products(reply)} == {"deposit"}
    assert UNUSED not in reply.response


@pytest.mark.parametrize(
    ("turns", "unused"),
    [
        ("I need a loan for my son's wedding, which is best?", "for my son's wedding"),
        ("I want to invest 50000 for 3 to 5 years", "for 3 to 5 years"),
        ("I already have PPF, what else can I invest in", "PPF"),
        ("compare PPF and FD for NRIs", "for NRIs"),
    ],
)
def test_nothing_is_said_to_fit_while_words_go_unused(say, turns, unused):
    first = say(turns)
    assert f"“{unused}”" in first.response
    for reply in (first, say("I am 30")):
        assert "Leaving aside" in reply.response
        assert not [
            claim for claim in ("fit your", "best", "suggestion") if claim in reply.response
        ]


@pytest.mark.parametrize(
    ("turns", "first"),
    [
        ("paisa kahan invest karu >> FD nahi chahiye", NSC),
        ("show me credit cards >> tell me more about the second one", "Neem Visa Gold"),
        ("cheapest loan for 3 lakh", "Personal loan"),
        ("sabse sasta loan kaun sa hai", "Personal loan"),
        ("I have gold, need 1 lakh for 6 months, which loan is cheapest", "Gold loan"),
        ("I'm 45, what is the highest interest deposit I can open", NSC),
        ("I want to save tax, what are my options", NSC),
    ],
)
def test_a_request_to_choose_is_ranked(say, turns, first):
    assert names(say(turns))[0] == first


@pytest.mark.parametrize(
    ("turns", "said"),
    [
        ("which loan has the lowest interest", "met, Home loan has the lowest"),
        ("I have only 500 rupees, which deposit can I open", "a deposit of ₹500"),
        ("compare PPF and NSC, I have 5 lakh", "at most ₹1,50,000 a year"),
        ("I can save 20000 a month, which is best, PPF or RD", f"That rules out {PPF}"),
        ("Am I eligible for a personal loan >> I'd rather not say", "need: the age, the monthly"),
        ("Am I eligible for a personal loan >> I'd rather not say >> 50k", "income of ₹50,000"),
        ("only Shariah compliant products >> personal loan", "Not listed as such: Personal loan"),
        ("what is the EMI for 10 lakh home loan for 20 years", "do not work out an EMI"),
        ("how much will I get if I put 1 lakh in FD for 5 years", "not applied them"),
        ("is NPS good for 1 year?", "after 15 years or at 60"),
        ("is my deposit safe if the bank fails", "DICGC"),
        ("is ELSS safe", "the value can fall"),
        ("tell me about NSC >> is it good for 2 years?", "runs for 5 years"),
        ("PPF pathi sollu >> when can I take it out", "After 5 years"),
        ("PPF pathi sollu >> eppo edukkalam", "After 5 years"),
        ("NPS pathi sollu", "retirement account"),
        ("sukanya yojana kya hai >> kaun khol sakta hai", "A guardian"),
        ("sukanya yojana kya hai >> zyada se zyada kitna daal sakte hai", "₹1,50,000"),
        ("gold loan pathi sollunga >> evlo varaikum kidaikum", "85%"),
        ("gold loan pathi sollunga >> ethana maasam", "12 months"),
    ],
)
def test_the_reply_speaks_to_what_was_asked(say, turns, said):
    assert said in say(turns).response


@pytest.mark.parametrize(
    ("turns", "misread"),
    [
        ("why did I get no interest on my FD", "Shariah"),
        ("I don't need to save tax, where should I invest", "a tax deduction"),
        ("I want to buy a 50 lakh house, which loan is best", "a loan of"),
        ("I want a pension of 20000 a month", "income of"),
        ("show me credit cards >> one second", "Visa Gold"),
    ],
)
def test_a_lookalike_is_not_taken_for_a_wish(say, turns, misread):
    assert misread not in say(turns).response


def test_a_sum_to_deposit_does_not_narrow_an_open_question(say):
    reply = say(f"what products am I eligible for? {ADULT} Have 10000 to deposit")
    assert "Neem Visa Classic" in reply.eligible_products
    assert "Conditions for each" not in reply.response


def test_what_is_out_of_reach_is_not_suggested_but_programs_still_get_a_name(say):
    reply = say("compare credit cards >> I earn 20000 a month")
    assert "suggestion is" not in reply.response and reply.structured_data["for_later"]
    assert reply.structured_data["recommended"] == "Neem Visa Classic"


@pytest.mark.parametrize(
    "turns",
    [
        "am I eligible for a home loan, 31, govt employee, 70000 pm",
        "मेरी उम्र 40 है, दुकान चलाता हूँ, महीने के 60 हज़ार कमाता हूँ। कौन सा लोन मिलेगा?",
        "என் மகனுக்கு 3 வயது, எந்த திட்டம் சிறந்தது",
    ],
)
def test_words_that_were_used_are_not_quoted(say, turns):
    assert UNUSED not in say(turns).response


@pytest.mark.parametrize(
    ("turns", "action"),
    [
        ("I can send 2000 every month to Meena", "mandate_create"),
        ("where should I invest 1 lakh >> send 500 to Meena", "transfer"),
        ("check my eligibility >> remind me to check my salary of 45000 tomorrow", "reminders"),
        ("where should I put my PIN", "pin_change"),
    ],
)
def test_other_requests_stay_with_their_specialists(say, turns, action):
    assert say(turns).action == action
