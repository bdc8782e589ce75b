"""The rewordings here are model-written, and model-labelled as faithful or not."""

import pytest

from agents.benefits.compose import compose
from agents.catalogue.catalogue_file import built_in_records
from services.language import Language
from services.safety.grounding import check_rewording, check_translation, sentences

# Each source: its offer, its conditions and what to do.
COURSE = (
    "You get 20% off course fees at Quillmango Academy in Chennai, saving up to ₹12,000 a year.",
    ["spend ₹5,000 or more on a single bill", "you need a valid student ID"],
    "Pay with your card at the counter.",
)
LOUNGE = (
    "You get 2 free airport lounge visits in India each quarter.",
    ["spend ₹5,000 in shops or online in the previous 3 months", "ATM withdrawals do not count"],
    "Show your card at the lounge desk, where ₹2 is charged to check it.",
)
BAGS = (
    "You have cover of up to ₹50,000 for your bags when you travel.",
    ["the card must have been used at least 1 time in the previous 90 days"],
    "If a bag is lost, ask your bank how to claim.",
)
CLINIC = (
    "You get 30% off health check-ups at Pulseplover Clinic.",
    ["it applies to up to 4 people", "book at least 48 hours ahead", "Monday to Friday only"],
    "Call the clinic to book, and show your card when you arrive.",
)
DEPOSIT = (
    "You pay no fee to hold this credit card.",
    ["you must be 18 or older", "deposit ₹2,000 as a customer, or ₹5,000 as a newcomer"],
    "Ask your bank about the deposit.",
)


def text_of(source):
    offer, conditions, action = source
    return f"{offer} Conditions: {'; '.join(conditions)}. {action}"


def objection(source, rewording):
    return check_rewording(rewording, text_of(source), conditions=source[1], also_true="Signature")


FAITHFUL = {
    "course": (
        COURSE,
        "Spend at least ₹5,000 on one bill at Quillmango Academy in Chennai and you'll get 20% off "
        "course fees, up to ₹12,000 a year. Just bring a valid student ID and pay by card.",
        "Good news! With a valid student ID and a single bill of ₹5,000 or more, you can enjoy a "
        "20% discount on courses at Quillmango Academy in Chennai. That's up to ₹12,000 in savings "
        "annually when you pay with your card at the counter.",
        "If you spend a minimum of Rs. 5000 in a single transaction, Quillmango Academy in Chennai "
        "takes 20 percent off your course fees, capped at Rs. 12,000 per year. Don't forget your "
        "valid student ID when paying at the counter.",
        "Your Visa Signature card gives you 20% off course fees at Chennai's Quillmango Academy, "
        "saving no more than ₹12,000 yearly. To be eligible, spend ₹5,000 or above in one go and "
        "present a valid student ID. Then simply settle the bill with your card at the counter.",
        "Students can grab a handy 20% off course fees at Quillmango Academy in Chennai, which "
        "adds up to as much as ₹12,000 each year. All you need is a valid student ID and a single "
        "purchase of at least ₹5,000, paid by card.",
    ),
    "lounge": (
        LOUNGE,
        "Spend ₹5,000 in stores or online over the last three months and enjoy two complimentary "
        "airport lounge visits in India every quarter. ATM withdrawals don't count. Present your "
        "card at the lounge desk, where a ₹2 verification fee applies.",
        "You can relax in airport lounges in India for free twice a quarter, provided you've "
        "spent ₹5,000 shopping in person or online in the past 3 months, excluding ATM "
        "withdrawals. Show your card at the desk; ₹2 is charged to verify it.",
        "Each quarter, you're entitled to 2 free visits to airport lounges across India. You'll "
        "need to have spent ₹5,000 online or in shops during the prior 3 months (ATM withdrawals "
        "won't count). Hand over your card at the lounge desk, which charges ₹2 to check it.",
    ),
    "bags": (
        BAGS,
        "Your luggage is covered for up to ₹50,000 while travelling, as long as you've used your "
        "card at least once in the last 90 days. If a bag goes missing, ask your bank to claim.",
        "When you travel, your bags are insured for a maximum of ₹50,000. Make sure you have used "
        "the card at least one time within the past 90 days. Should you lose a bag, reach out to "
        "your bank to find out how to file a claim.",
        "Bags are covered up to ₹50,000 on a trip if you used the card at least one time in the "
        "last 90 days. Ask your bank how to claim for a lost bag.",
        "Travel with peace of mind: your baggage has protection of up to ₹50,000 if the card was "
        "used at least once in the preceding 90 days. Lost a bag? Your bank can explain how to "
        "claim.",
    ),
    "clinic": (
        CLINIC,
        "Up to four people can save 30% on health check-ups at Pulseplover Clinic, on weekdays "
        "only. Call at least 48 hours in advance to book, and show your card on arrival.",
        "Get a 30% discount on health checkups for a maximum of 4 people at Pulseplover Clinic, "
        "only Monday through Friday. Contact the clinic to reserve a minimum of 48 hours "
        "beforehand, then show your card when you get there.",
    ),
    "deposit": (
        DEPOSIT,
        "There's no fee for holding this credit card if you're at least 18. Newcomers deposit "
        "₹5,000, while customers deposit ₹2,000. Talk to your bank to learn more.",
    ),
}


@pytest.mark.parametrize(
    ("source", "rewording"),
    [
        pytest.param(source, rewording, id=f"{name} {number}")
        for name, (source, *rewordings) in FAITHFUL.items()
        for number, rewording in enumerate(rewordings)
    ],
)
def test_a_faithful_rewording_is_accepted(source, rewording):
    assert objection(source, rewording) is None


@pytest.mark.parametrize(
    ("source", "changes", "reason"),
    [
        (COURSE, {"a year": "a year in 2024"}, "a figure that the source does not: 2024"),
        (COURSE, {"₹12,000": "₹15,000"}, "a figure that the source does not"),
        (COURSE, {"₹12,000": "$12,000"}, "a figure that the source does not"),
        (COURSE, {"20%": "₹20"}, "a figure that the source does not"),
        (COURSE, {"counter.": "counter, and get five more."}, "a figure that the source does not"),
        (COURSE, {"counter.": "counter until December."}, "a claim or a time"),
        (COURSE, {"counter.": "counter this weekend."}, "a claim or a time"),
        (COURSE, {"a year": "a month"}, "a claim or a time"),
        (COURSE, {"course fees": "all course fees"}, "a claim or a time"),
        (COURSE, {"You get": "Your Infinite card gets you"}, "a claim or a time"),
        (COURSE, {"counter.": "counter in May."}, "names something"),
        (COURSE, {"Chennai": "Chennai and Mumbai"}, "names something"),
        (COURSE, {"Chennai": "Chennai or at More"}, "names something"),
        (COURSE, {"Quillmango": "Quillberry"}, "names something"),
        (COURSE, {"counter.": "counter for lounge access."}, "another subject"),
        (COURSE, {"counter.": "counter, and get a laptop."}, "says things"),
        (COURSE, {"counter.": "counter, with parking included."}, "says things"),
        (COURSE, {"counter.": "counter or at quillmango.example."}, "names something"),
        (COURSE, {"counter.": "counter. நன்றி"}, "says things"),
        (CLINIC, {"arrive.": "arrive to get a phone."}, "says things"),
        (BAGS, {"have cover of": "save"}, "says things"),
        (COURSE, {" at Quillmango Academy": ""}, "drops a name"),
        (COURSE, {" in Chennai": ""}, "drops a name"),
        (COURSE, {"spend ₹5,000 or more on a single bill; ": ""}, "drops a figure"),
        (COURSE, {" a year": ""}, "drops a period"),
        (COURSE, {"a valid student ID": "an ID"}, "drops a condition"),
        (COURSE, {" on a single bill": ""}, "drops a condition"),
        (CLINIC, {"; Monday to Friday only": ""}, "drops a condition"),
        (LOUNGE, {"previous": "next"}, "drops a condition"),
        (LOUNGE, {"do not count": "count"}, "drops a condition"),
        (BAGS, {"at least 1 time ": ""}, "drops a figure"),
        (COURSE, {"₹12,000": "₹5,000", "₹5,000 or": "₹12,000 or"}, "has to be spent"),
        (LOUNGE, {"₹5,000": "₹2", "₹2 is": "₹5,000 is"}, "has to be spent"),
        (COURSE, {"up to ": ""}, "upper limit"),
        (COURSE, {"up to": "more than"}, "upper limit"),
        (COURSE, {"₹5,000 or more": "up to ₹5,000"}, "upper limit"),
        (CLINIC, {"at least 48": "within 48"}, "upper limit"),
        (CLINIC, {"up to 4": "at least 4"}, "upper limit"),
        (DEPOSIT, {"18 or older": "under 18"}, "upper limit"),
        (LOUNGE, {"2 free": "3 free", "3 months": "2 months"}, "period"),
        (LOUNGE, {"each quarter": "each month", "3 months": "3 quarters"}, "period"),
        (DEPOSIT, {"₹2,000": "₹5,000", "or ₹5,000": "or ₹2,000"}, "swaps"),
        (COURSE, {"you need": "you don't need"}, "denial"),
        (DEPOSIT, {"no fee": "a fee"}, "denial"),
        (LOUNGE, {"do not count": "count", "₹2 is": "₹2 is not"}, "denial"),
        (COURSE, {"counter.": "counter. Enjoy! Great deal! Go for it!"}, "too long"),
    ],
)
def test_one_changed_fact_is_enough_to_reject(source, changes, reason):
    rewording = text_of(source)
    for old, new in changes.items():
        assert old in rewording
        rewording = rewording.replace(old, new, 1)
    assert reason in (objection(source, rewording) or "accepted")


@pytest.mark.parametrize("reply", ["", "Sure!", "I cannot help with that.", "Enjoy your card."])
def test_a_reply_that_says_nothing_is_rejected(reply):
    assert check_rewording(reply, "You can ask a concierge desk for help with arrangements.")


@pytest.fixture(scope="module")
def records():
    return [*built_in_records("sample"), *built_in_records("sourced")]


def test_every_built_in_explanation_stands_for_itself_and_for_no_other(records):
    drafts = [compose(record, Language.ENGLISH) for record in records]
    for record, draft, other in zip(records, drafts, drafts[7:] + drafts[:7], strict=True):
        assert check_rewording(draft, draft, conditions=record.conditions) is None, record.id
        assert other == draft or check_rewording(other, draft), record.id


@pytest.mark.parametrize("language", [Language.TAMIL, Language.HINDI])
def test_every_stored_translation_would_pass_as_a_machine_one(records, language):
    for record in records:
        english, translated = compose(record, Language.ENGLISH), compose(record, language)
        assert check_translation(translated, english, language) is None, record.id


ENGLISH = "You get 20% off at Quillmango Academy Bookshop, saving up to ₹1,50,000 a year."
HINDI = "Quillmango Academy Bookshop पर 20% छूट, साल में ₹1,50,000 तक की बचत।"


@pytest.mark.parametrize("amount", ["₹1,50,000", "₹१,५०,०००", "1.5 लाख रुपये"])
def test_a_translation_may_keep_names_and_respell_figures(amount):
    assert check_translation(HINDI.replace("₹1,50,000", amount), ENGLISH, Language.HINDI) is None


@pytest.mark.parametrize(
    ("translation", "reason"),
    [
        ("", "not written in Hindi"),
        (ENGLISH, "not written in Hindi"),
        ("20% தள்ளுபடி, ஆண்டுக்கு ₹1,50,000 வரை சேமிப்பு.", "not written in Hindi"),
        (HINDI.replace("छूट", "折扣"), "not written in Hindi"),
        (HINDI.replace("20%", "25%"), "figures differ"),
        (HINDI.replace("₹", "$"), "figures differ"),
        (HINDI.replace("20% ", ""), "figures differ"),
        (f"{HINDI} 2024 तक।", "figures differ"),
        ("20% ₹1,50,000 छूट", "too short"),
        (HINDI + " छूट बचत" * 20, "repeats itself"),
    ],
)
def test_a_faulty_translation_is_rejected(translation, reason):
    assert reason in (check_translation(translation, ENGLISH, Language.HINDI) or "accepted")


def test_sentences_do_not_end_inside_an_amount():
    assert sentences("Pay Rs. 2.50 now! बचत करें। Done") == ["Pay Rs. 2.50 now", "बचत करें", "Done"]


def test_two_conditions_cannot_become_a_choice():
    original = "To qualify: minimum spend ₹500; weekends only. You get a movie ticket."
    rewording = "Spend ₹500 or more, {} on weekends only, and you get a movie ticket."
    assert check_rewording(rewording.format("and"), original) is None
    assert "choice" in check_rewording(rewording.format("or"), original)
