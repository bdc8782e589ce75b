"""Which list a record lands in: ranked, may apply, good to know, left out, or none."""

import pytest

from services.bounds import LISTED_BENEFITS
from tests.support.answers import ids, noticed, reasons

HDFC = {"issuer": "HDFC Bank"}


@pytest.fixture
def place(ask_of):
    """The list that a lone record lands in, with the reason given."""

    def find(row, **request):
        answer = ask_of(row, **request)
        lists = ("ranked_benefits", "may_apply", "good_to_know", "left_out")
        places = [
            f"{name}: {getattr(entry, 'reason', '')}".rstrip(": ")
            for name in lists
            for entry in getattr(answer, name)
        ]
        return " and ".join(places) or "nowhere"

    return find


@pytest.mark.parametrize(
    ("row", "told", "expected"),
    [
        ({"tiers": "Gold; Signature"}, {}, "ranked_benefits"),
        ({"tiers": "Infinite;Signature"}, {"card_tier": "Gold"}, "left_out: Needs Signature."),
        ({"tiers": "Classic"}, {}, "left_out: Only for Classic cards."),
        ({"card_type": "debit"}, {"card_type": "Debit card"}, "ranked_benefits"),
        ({"card_type": "debit"}, {}, "may_apply: Only for debit cards."),
        ({"card_type": "debit"}, {"card_type": "credit"}, "left_out: Only for debit cards."),
        (HDFC, {}, "may_apply: Only for cards from HDFC Bank."),
        (HDFC, {"issuer": "SBI"}, "nowhere"),
        ({"card_name": "Coral"}, {}, "may_apply: Only for Coral cards."),
        ({"card_name": "Coral"}, {"card_name": "Rubyx"}, "left_out: Only for Coral cards."),
        ({"cities": "Pune"}, {}, "may_apply: Only in Pune."),
        ({"cities": "Pune"}, {"location": "Delhi"}, "left_out: Only in Pune."),
        ({"market": "US"}, {}, "nowhere"),
        ({"market": "US"}, {"market": "usa"}, "ranked_benefits"),
        ({"market": "IN"}, {"market": "us"}, "nowhere"),
        ({"depends_on": "The bank must opt in."}, {}, "may_apply: The bank must opt in."),
        ({"valid_from": "2026-12-25", "valid_until": "2026-12-25"}, {}, "ranked_benefits"),
        ({"valid_until": "2026-12-24"}, {}, "left_out: Expired on 24 December 2026."),
        ({"valid_until": "2026-12-24"}, {"as_of": "2026-01-01"}, "ranked_benefits"),
        ({"valid_from": "2027-01-01"}, {}, "left_out: Not started yet: starts on 1 January 2027."),
        ({"status": "withdrawn"}, {}, "left_out: Withdrawn by the bank."),
        ({"status": "superseded"}, {}, "left_out: Replaced by newer terms."),
        ({"status": "old"}, {}, "left_out: The source is too old to rely on."),
        ({"tiers": "Infinite", "cities": "Pune"}, {"location": "Delhi"}, "nowhere"),
        ({"tiers": "Infinite", "valid_until": "2020-01-01"}, {}, "nowhere"),
        ({"kind": "good_to_know"}, {}, "good_to_know"),
        ({"kind": "good_to_know", "card_type": "debit"}, {}, "good_to_know: Only for debit cards."),
        ({"kind": "good_to_know", "status": "withdrawn"}, {}, "nowhere"),
        ({"kind": "good_to_know", **HDFC}, {"issuer": "SBI"}, "nowhere"),
    ],
)
def test_a_record_lands_in_one_list_with_its_reason(place, row, told, expected):
    assert place(row, **told) == expected


@pytest.mark.parametrize(
    ("listed", "typed"),
    [
        ("Bengaluru", "bangalore"),
        ("Bangalore", "Bengaluru"),
        ("Chennai", "Madras"),
        ("Chennai", "சென்னை"),
        ("Mumbai", "मुंबई"),
        ("Chennai", "Chenai"),
        ("Hyderabad", "Hydrabad"),
        ("Delhi", " new  DELHI "),
        ("Delhi", "Delhi NCR"),
        ("Chennai", "Chennai, Tamil Nadu"),
        ("Chennai", "T Nagar, Chennai"),
        ("Chennai", "Chennai - 600017"),
        ("Mumbai", "Mumbai (Bombay)"),
        ("Ooty", "ooty"),
    ],
)
def test_a_city_is_known_by_its_other_names(place, listed, typed):
    assert place({"cities": listed}, location=typed) == "ranked_benefits"


@pytest.mark.parametrize(
    ("listed", "typed"),
    [("Bangalore", "Mangalore"), ("Vellore", "Nellore"), ("Mumbai", "Navi Mumbai")],
)
def test_a_city_with_a_like_name_is_another_city(place, listed, typed):
    assert place({"cities": listed}, location=typed) == f"left_out: Only in {listed}."


def test_an_unknown_city_gets_nationwide_benefits_and_a_notice(ask_of):
    rows = ({"id": "local", "cities": "Pune"}, {"id": "nationwide"})
    answer = ask_of(*rows, location="Atlantis")
    assert ids(answer.ranked_benefits) == ["nationwide"]
    assert noticed(answer, "do not know that city")
    assert ask_of(*rows, location="Madurai").notices == []


@pytest.mark.parametrize(
    ("listed", "typed", "same"),
    [
        ("State Bank of India", "sbi", True),
        ("SBI", "State Bank of India", True),
        ("State Bank of India", "SBI Card", True),
        ("State Bank of India", "एसबीआई", True),
        ("HDFC Bank", "hdfc bank ltd.", True),
        ("IndusInd Bank", "Indusland", True),
        ("Riverside Co-op Bank", "riverside co-op", True),
        ("HDFC Bank", "IDFC", False),
        ("State Bank of India", "Bank of India", False),
        ("Bank of India", "Indian Bank", False),
        ("HDFC Bank", "bank", False),
    ],
)
def test_banks_match_loosely_but_never_one_another(place, listed, typed, same):
    assert place({"issuer": listed}, issuer=typed) == ("ranked_benefits" if same else "nowhere")


def test_an_unknown_bank_gets_only_what_any_bank_gives(ask_of):
    answer = ask_of(HDFC, {"id": "any"}, issuer="Bank of Atlantis")
    assert ids(answer.ranked_benefits + answer.may_apply) == ["any"]
    assert noticed(answer, "do not know that bank")


@pytest.mark.parametrize(
    ("listed", "typed", "expected"),
    [
        ("Regalia Gold", "HDFC Bank Regalia Gold Visa credit card", "ranked_benefits"),
        ("Regalia Gold", "regaila gold", "ranked_benefits"),
        ("Legend", "Legend Signature", "ranked_benefits"),
        ("Aspire; EMT", "emt", "ranked_benefits"),
        ("MoneyBack", "Money Back", "ranked_benefits"),
        ("Regalia Gold", "Regalia", "may_apply"),
        ("Venture X", "Venture", "may_apply"),
        ("Regalia Gold", "Visa card", "may_apply"),
        ("Regalia", "Regalia Gold", "left_out"),
        ("Tata Neu Infinity", "Tata Neu Plus", "left_out"),
        ("Miles 1", "Miles 2", "left_out"),
        ("MoneyBack", "MoneyBack+", "left_out"),
        ("MoneyBack+", "Moneyback Plus", "ranked_benefits"),
    ],
)
def test_card_names_match_loosely_but_never_a_sister_card(place, listed, typed, expected):
    assert place({"card_name": listed, **HDFC}, card_name=typed, **HDFC).startswith(expected)


def test_a_product_name_can_settle_debit_or_credit_unless_told_otherwise(place):
    row = {"card_name": "Regalia Gold", "card_type": "credit", **HDFC}
    told = {"card_name": "Regalia Gold", **HDFC}
    assert place(row, **told) == "ranked_benefits"
    assert place(row, **told, card_type="debit") == "left_out: Only for credit cards."


def test_the_two_lists_are_shown_even_with_nothing_to_rank(ask_of):
    answer = ask_of({"id": "maybe", **HDFC}, {"id": "fee", "kind": "good_to_know"})
    assert answer.error_code == "NO_BENEFITS_FOUND"
    assert (ids(answer.may_apply), ids(answer.good_to_know)) == (["maybe"], ["fee"])


def test_what_hangs_on_the_fewest_unknowns_is_listed_first(ask_of):
    answer = ask_of({"id": "a", "card_type": "debit", **HDFC}, {"id": "b", **HDFC})
    assert ids(answer.may_apply) == ["b", "a"]


def test_lists_are_capped_and_no_kind_of_miss_crowds_out_another(ask_of):
    many = [{"valid_until": "2020-01-01"}, HDFC, {"kind": "good_to_know"}] * (LISTED_BENEFITS + 5)
    answer = ask_of(*many, {"id": "near", "tiers": "Infinite"})
    lists = (answer.left_out, answer.may_apply, answer.good_to_know)
    assert [len(entries) for entries in lists] == [LISTED_BENEFITS] * 3
    assert reasons(answer.left_out)["near"] == "Needs Infinite."


def test_a_form_is_offered_only_the_names_that_could_apply(catalogue_of):
    catalogue = catalogue_of(
        {"issuer": "SBI", "card_name": "Elite", "tiers": "Signature", "card_type": "credit"},
        {"issuer": "State Bank of India", "card_name": "Yuva", "card_type": "debit"},
        {"issuer": "Chase", "card_name": "Quest", "market": "US"},
    )
    assert catalogue.markets() == ["IN", "US"]
    assert catalogue.issuers("IN") == ["State Bank of India"]
    assert catalogue.card_names("sbi", None, None) == ["Elite", "Yuva"]
    assert catalogue.card_names("sbi", "Gold", None) == ["Yuva"]
    assert catalogue.card_names("sbi", "Signature", "credit") == ["Elite"]
