"""The finder's answer for a card that it knows by name."""

from collections import Counter

import pytest

from agents.catalogue.cards.files import all_cards
from services.amounts.figures import figures
from services.language import Language
from tests.support.answers import DEMO_CLASSIC, ids, noticed, reasons


@pytest.mark.parametrize("language", Language)
def test_sbi_cashback_leads_with_its_online_cashback_cap_worth_and_source(ask, language):
    answer = ask(card_name="sbi cashback", preferred_language=language)
    top = answer.recommended_benefit
    assert (answer.card.id, answer.card_tier) == ("sbi-cashback", None)
    assert (top.id, top.yearly_value) == ("sbi-cashback-online-and-shops", "6000.00")
    assert top.explanation.startswith(top.title) and top.explanation.count("5%") == 1
    stated = {"5 %", "6000 INR", "10000 INR", "2000 INR", "100 INR"}
    assert set(map(str, figures(top.explanation))) == stated
    assert language.share_of(top.explanation) > 0.9
    assert top.source_url.startswith("https://www.sbicard.com/") and "2026" in top.source_note
    assert "5,000" not in top.model_dump_json() and answer.notices == []


@pytest.mark.parametrize("card", all_cards())
def test_every_card_has_an_answer_that_says_nothing_twice(finder, card):
    answer = finder.ask({"card_id": card}, every_benefit=True).answer
    assert (answer.status, answer.card.id) == ("success", card)
    listed = answer.ranked_benefits + answer.may_apply + answer.good_to_know
    said = Counter((benefit.title, benefit.min_spend) for benefit in listed)
    assert [title for title, count in said.items() if count > 1] == []
    told_by = {benefit.told_by for benefit in all_cards()[card].benefits()} - {None}
    assert told_by <= set(ids(listed + answer.left_out))


@pytest.mark.parametrize(
    ("spend", "yearly"),
    [
        ({"online": 20_000}, "12000.00"),
        ({"Online": "₹1.5 lakh"}, "24000.00"),
        ({"online": 5000, "food_delivery": 15_000}, "12000.00"),
        (66_000, "12000.00"),
        ("66,000", "12000.00"),
    ],
)
def test_the_person_can_change_the_spend(ask, spend, yearly):
    answer = ask(card_id="sbi-cashback", monthly_spend=spend)
    assert answer.recommended_benefit.yearly_value == yearly


@pytest.mark.parametrize("spend", [-5, "lots", {"yachts": 1}, {"online": None}, [1], 10**9, True])
def test_a_spend_that_cannot_be_read_is_refused(ask, spend):
    answer = ask(card_id="sbi-cashback", monthly_spend=spend)
    assert answer.error_code == "INVALID_REQUEST" and "monthly_spend" in answer.message


def test_visas_tier_benefits_wait_for_the_tier(ask):
    untold = ask(card_id="hdfc-infinia")
    assert untold.card_tier is None and untold.metadata.tier_would_add > 0
    assert not [id_ for id_ in ids(untold.ranked_benefits + untold.may_apply) if "visa" in id_]
    told = ask(card_id="hdfc-infinia", card_tier="Infinite")
    assert "visa-india-concierge" in ids(told.ranked_benefits)
    assert told.metadata.tier_would_add == 0 and noticed(told, "Visa Infinite adds: ")


def test_a_stated_tier_needs_no_asking(ask):
    answer = ask(card_name="dbs treasures")
    assert (answer.card_tier, answer.card.card_type) == ("Infinite", "debit")
    assert "dbs-infinite-debit-baggage" in ids(answer.ranked_benefits)


def test_the_gold_of_a_name_is_not_the_tier(ask):
    answer = ask(card_name="Regalia Gold", card_tier="Gold")
    assert answer.card_tier is None and noticed(answer, "part of this card's name")
    assert not [id_ for id_ in ids(answer.ranked_benefits) if id_.startswith("visa-gold")]


def test_a_former_name_finds_the_card(ask):
    answer = ask(card_name="EasyShop Platinum", issuer="HDFC", card_tier="Platinum")
    assert answer.card.id == "hdfc-platinum-debit"
    assert "Only for Platinum cards." not in reasons(answer.left_out).values()


def test_a_name_that_fits_two_cards_is_asked_about(ask):
    answer = ask(card_name="ICICI Coral")
    assert (answer.error_code, answer.card) == ("AMBIGUOUS_CARD", None)
    assert {"icici-coral", "icici-coral-debit"} <= set(ids(answer.card_choices))
    assert ask(card_name="ICICI Coral", card_type="debit").card.id == "icici-coral-debit"


def test_with_a_tier_an_unsure_name_grants_neither_cards_benefits(ask):
    answer = ask(card_name="ICICI Coral", issuer="ICICI", card_tier="Signature")
    assert answer.card is None and answer.card_choices
    assert not [id_ for id_ in ids(answer.ranked_benefits) if "coral" in id_]
    assert [id_ for id_ in ids(answer.may_apply) if "coral" in id_]


@pytest.mark.parametrize("request_", [{"card_name": "hdfc regalia first"}, {"card_id": "regalia"}])
def test_an_unknown_card_is_said_to_be_unknown(ask, request_):
    answer = ask(**request_)
    assert (answer.error_code, answer.card) == ("UNKNOWN_CARD", None)
    assert "upload its terms" in answer.message and "hdfc-regalia" in ids(answer.card_choices)


def test_an_unknown_name_with_a_tier_is_answered_by_the_tier_and_says_so(ask):
    answer = ask(card_name="Diners Black", issuer="HDFC", card_tier="Infinite", card_type="credit")
    assert answer.card is None and noticed(answer, "do not know a card of that name")
    assert not [id_ for id_ in ids(answer.ranked_benefits) if id_.startswith("hdfc-")]


def test_a_name_outweighs_a_demo_prefix_and_sets_the_market(ask):
    answer = ask(card_number=DEMO_CLASSIC, card_name="Wells Fargo Active Cash")
    assert (answer.metadata.catalogue, answer.metadata.spend_currency) == ("sourced", "USD")
    assert answer.recommended_benefit.title == "2% back on everything"


def test_a_catalogue_file_stands_in_for_the_card_files(ask_of):
    rows = ({"id": "own", "issuer": "SBI", "card_name": "Cashback"}, {"tiers": "Infinite"})
    answer = ask_of(*rows, card_tier=None, card_id="sbi-cashback")
    assert (answer.card.id, ids(answer.ranked_benefits)) == ("sbi-cashback", ["own"])


def test_a_card_with_no_known_benefit_says_so_and_gives_what_is_known(ask):
    top = ask(card_id="axis-platinum-debit").recommended_benefit
    assert top.kind == "good_to_know" and "no rewards or perks" in top.for_need
    assert "₹200" in top.explanation


def test_old_weak_and_disputed_facts_are_flagged(ask):
    def flags(card):
        answer = ask(card_id=card)
        return {f.kind for b in answer.ranked_benefits + answer.good_to_know for f in b.flags}

    assert "weak" in flags("sbi-gold-debit") and "weak" not in flags("sbi-cashback")
    assert "disputed" in flags("hdfc-millennia")
    assert "old" in flags("capital-one-venture-x")


def test_every_benefit_can_be_had_beyond_the_cap(finder, catalogue_of):
    many = catalogue_of(*[{}] * 31)
    answer = finder.ask({"card_tier": "Gold"}, catalogue=many, every_benefit=True).answer
    assert len(answer.ranked_benefits) == 31


@pytest.mark.parametrize(
    ("typed", "card"),
    [
        ("mere paas sbi ka cashback wala card hai", "sbi-cashback"),
        ("I just got the amazon icici card last week", "icici-amazon-pay"),
        ("என்னிடம் எஸ்பிஐ சிம்ப்ளி சேவ் கார்டு உள்ளது", "sbi-simplysave"),
        ("hdfc millennia swiggy", None),
        ("sbi elite advantage club", None),
    ],
)
def test_a_name_is_found_in_a_sentence_that_adds_nothing_to_it(ask, typed, card):
    answer = ask(card_name=typed)
    assert (answer.card and answer.card.id) == card


def test_what_only_suits_a_family_ranks_below_what_it_earns(ask):
    ranked = ids(ask(card_id="sbi-cashback", user_context="family").ranked_benefits)
    assert ranked.index("sbi-cashback-base") < ranked.index("sbi-cashback-family-cards")
