import json

import pytest

from tests.support.fixed import TODAY

CARDS = ["--card", "SBI Cashback", "--card", "icici-amazon-pay", "--as-of", str(TODAY)]


def test_a_purchase_names_the_card_to_pay_with(payan):
    run = payan("wallet", "best", "a ₹40,000 phone on Amazon", *CARDS)
    assert run.status == 0
    assert "1. CASHBACK SBI Card: ₹2,000 back  ← Pay with this" in run.out
    assert "--reply amazon_prime=yes" in run.out


def test_a_reply_changes_the_sum(payan):
    options = ["--amount", "40k", "--reply", "amazon_prime=yes", "--json"]
    answer = json.loads(payan("wallet", "best", "Amazon", *CARDS, *options).out)
    assert [card["reward"] for card in answer["ranked"]] == ["2000.00", "2000.00"]


def test_a_warning_is_printed_once(payan):
    assert payan("wallet", "best", "a zorblax", *CARDS).out.count("could not tell") == 1


@pytest.mark.parametrize(
    "arguments",
    [
        "--card sbi-cashback icici-amazon-pay --spend online=60000 fuel=0",
        "--spend online=60k --card sbi-cashback --spend fuel=0 --card icici-amazon-pay",
    ],
)
def test_an_option_is_repeated_or_followed_by_its_values(payan, arguments):
    run = payan("wallet", "year", *arguments.split(), "--as-of", str(TODAY), "--json")
    assert json.loads(run.out)["together"]["rewards"] == "26400.00"


def test_a_year_shows_its_sums_and_sources(payan):
    out = payan("wallet", "year", *CARDS, "--spend", "online=60000").out
    assert "₹24,000" in out and "The best way to use them" in out and "https://" in out


@pytest.mark.parametrize(
    ("arguments", "status", "said"),
    [
        (["best", "fuel", "--card", "zorblax"], 1, "UNKNOWN_CARD"),
        (["best", "fuel", "--card", "hdfc"], 1, "AMBIGUOUS_CARD"),
        (["best", "fuel", "--card", "4111111111111111"], 1, "discarded"),
        (["best", "fuel"], 2, "--card"),
        (["year", "--card", "sbi-cashback", "--spend", "fuel=5", "fuel=6"], 2, "once for each"),
        (["year", "--card", "sbi-cashback", "--spend", "5000"], 2, "CATEGORY=AMOUNT"),
        (["year", "--card", "sbi-cashback", "--spend", "online=lots"], 1, "INVALID_REQUEST"),
    ],
)
def test_bad_input_is_one_line(payan, arguments, status, said):
    run = payan("wallet", *arguments)
    assert (run.status, run.out, run.err.count("\n")) == (status, "", 1)
    assert said in run.err and "4111" not in run.err
