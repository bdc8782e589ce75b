import pytest

from services.safety.promises import soften

SOFTENED = [
    ("You are guaranteed to save ₹500.", "You may save ₹500."),
    ("You're guaranteed to get a seat.", "You may get a seat."),
    ("You are guaranteed a seat.", "You are offered a seat."),
    ("You will always get 5% back.", "You may get 5% back."),
    ("You’ll definitely save money.", "You may save money."),
    ("You will always be covered.", "You may be covered."),
    ("You always earn 2 points.", "You may earn 2 points."),
    ("You will never be charged.", "You should not be charged."),
    ("You never pay a fee.", "You should not pay a fee."),
    ("You are never charged a fee.", "You should not be charged a fee."),
    ("Cashback is always credited.", "Cashback may be credited."),
    ("Entry is always free.", "Entry may be free."),
    ("Approval is 100% guaranteed.", "Approval is expected."),
    ("Guaranteed cashback on fuel.", "Cashback on fuel."),
    ("Pay by card. Guaranteed savings follow.", "Pay by card. Savings follow."),
    ("Get 5% back, guaranteed!", "Get 5% back!"),
    ("Get a guaranteed upgrade.", "Get an upgrade."),
    ("Get a guaranteed 8% back.", "Get an 8% back."),
    ("A guaranteed one-time bonus.", "A one-time bonus."),
    ("Get a guaranteed seat.", "Get a seat."),
    ("No fee and guaranteed savings.", "No fee and savings."),
    ("We guarantee that you save.", "We expect that you save."),
    ("We guarantee you a seat.", "We offer you a seat."),
    ("This card guarantees a seat.", "This card offers a seat."),
    ("It is definitely worth it.", "It is worth it."),
    ("Payments are 100% secure.", "Payments are secure."),
    ("गारंटीड कैशबैक पाएँ।", "कैशबैक पाएँ।"),
    ("உத்தரவாதமான சேமிப்பு.", "சேமிப்பு."),
]


@pytest.mark.parametrize(("promise", "softened"), SOFTENED)
def test_a_promise_is_softened_into_good_english(promise, softened):
    assert soften(promise) == softened
    assert soften(softened) == softened


@pytest.mark.parametrize(
    "text",
    [
        "Never share your PIN.",
        "Always carry your boarding pass.",
        "Your bank will never ask for your PIN.",
        "Make sure you always get a receipt.",
        "Keep it safe so that you never lose it.",
        "If you never pay late, there is no fee.",
        "You will always need your PIN.",
        "You will always be charged 3.5% abroad.",
        "Get a 100% fee waiver.",
        "Entry is not guaranteed.",
        "Entry isn't always guaranteed.",
        "A seat cannot be guaranteed.",
        "Nothing is guaranteed.",
        "No seat in the lounge is guaranteed.",
        "No card is 100% safe.",
        "It is not 100% secure.",
        "Deposits are guaranteed by the DICGC.",
        "The best rate guarantee applies.",
        "It extends the maker's guarantees by a year.",
        "कैशबैक गारंटीड नहीं है।",
    ],
)
def test_advice_warnings_figures_and_denials_stay(text):
    assert soften(text) == text


def test_long_text_does_not_stall_it():
    assert soften("You always get 5%. " * 2000) == "You may get 5%. " * 2000
    assert soften("not " * 20_000 + "guaranteed.").endswith("not guaranteed.")
