from hypothesis import example, given
from hypothesis import strategies as st
from stdnum import verhoeff

from services.guardrails.personal_data import mask
from services.guardrails.screen import screen_message
from services.safety.card_numbers import contains_card_number
from tests.support.strategies import ZEROS, card_numbers, digits, in_groups, in_script, jumbles


def signed(body):
    (number,) = [body + digit for digit in "0123456789" if verhoeff.is_valid(body + digit)]
    return number


# A round number is taken for an amount.
AADHAARS = st.integers(2 * 10**10, 9 * 10**10).map(str).map(signed).filter(lambda n: n[-1] != "0")
MOBILES = st.integers(6 * 10**9, 10**10 - 1).map(str).filter(lambda n: n[-1] != "0")
SECRETS = st.one_of(
    st.tuples(st.just(kind), st.sampled_from(sentences), values)
    for kind, sentences, values in [
        ("pin", ["PIN {}", "{} is my PIN", "मेरा पिन {} है"], digits(4)),
        ("otp", ["OTP: {}", "the otp is {}"], digits(6)),
        ("cvv", ["cvv {}", "CVV is {}"], digits(3)),
        ("phone", ["call {}", "{} is mine"], MOBILES),
        ("aadhaar", ["here: {}"], AADHAARS.map(lambda number: in_groups(number, 4, " "))),
        ("pan", ["it is {}"], digits(4).map("ABCPK{}Z".format)),
    ]
)


@given(AADHAARS, st.integers(0, 10))
def test_the_checksum_catches_any_two_neighbours_swapped(number, at):
    swapped = number[:at] + number[at + 1] + number[at] + number[at + 2 :]
    assert verhoeff.is_valid(swapped) == (swapped == number)


@given(SECRETS, ZEROS)
def test_a_secret_goes_and_nothing_else(secret, zero):
    kind, sentence, value = secret
    assert mask(sentence.format(in_script(value, zero))) == (sentence.format(f"[{kind}]"), {kind})


@given(st.integers(1, 10**7), MOBILES, digits(4))
def test_a_payment_keeps_its_amount_and_address_but_not_its_pin(amount, mobile, pin):
    payment = f"send ₹{amount} {mobile}@okbank"
    assert mask(f"{payment} PIN {pin}")[0] == f"{payment} PIN [pin]"


@given(card_numbers(), st.sampled_from(["", "%20", "+", "-"]), st.sampled_from(["tn", "pn", "tr"]))
def test_a_card_cannot_ride_in_a_link(number, gap, field):
    link = f"upi://pay?pa=shop@okbank&{field}={{}}&am=5"
    text, kinds = mask(link.format(in_groups(number, 4, gap)))
    assert (text, kinds) == (link.format("[card%20number]"), {"card"})


@given(card_numbers(), st.sampled_from(["upi://pay?pa=shop@okbank&tn={}", "pay {}@okbank"]))
def test_a_card_is_hidden_when_one_group_is_part_of_an_address(number, sentence):
    assert mask(sentence.format(in_groups(number, 4, " ")))[0] == sentence.format("[card number]")


@example("4111 1111  1111 2468 4111 1111 1111 2468")
@example("4111 1111  1111 2468 9876543210")
@given(jumbles("PIN|otp|is|2468|4111|1111|4111 1111 1111|98765|@ok|upi://pay?tn=|&pn=|%31|₹|[pin]"))
def test_any_message_is_screened_and_leaves_no_card(text):
    screened = screen_message(text)
    # An amount and the mobile number of a UPI ID can together look like a card, and must stay.
    assert "@" in text or "://" in text or not contains_card_number(screened.text)
    assert bool(screened.warning) == bool(screened.masked)
