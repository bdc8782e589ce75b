import pytest

from agents.benefits.comparison import compare, tier_to_compare
from agents.benefits.masked_number import DEMO_TIERS
from agents.benefits.request import BenefitsRequest
from agents.catalogue.vocabulary import Tier
from services.bounds import RANKED_BENEFITS
from services.errors import InvalidRequestError
from services.language import Language
from services.safety.compliance import TERMS_APPLY, ComplianceRejectedError
from tests.support.answers import ids, reasons
from tests.support.fixed import TODAY


def compared(catalogue, *tiers, language=Language.ENGLISH):
    cards = [BenefitsRequest(card_tier=tier, as_of=TODAY) for tier in tiers]
    return compare(cards, catalogue, language, [TERMS_APPLY])


def apart(*rows):
    return [{"title": f"Offer {number}"} | row for number, row in enumerate(rows)]


def test_each_card_is_held_against_the_first(catalogue_of):
    rows = [{"tiers": "Gold"}, {"tiers": "Signature;Infinite"}, {}, {"tiers": "Gold;Infinite"}]
    lapsed = {"valid_until": "2020-01-01"}
    comparison = compared(catalogue_of(*apart(*rows, lapsed)), "Gold", "Signature", "Infinite")
    second, third = comparison.change_to(1), comparison.change_to(2)
    assert (ids(second.gain), ids(second.lose), ids(second.same)) == (["r1"], ["r0", "r3"], ["r2"])
    assert (ids(third.gain), ids(third.lose), ids(third.same)) == (["r1"], ["r0"], ["r2", "r3"])


OFFER = {"title": "Air cover", "description": "Cover of ₹5,000.", "conditions": "use the card"}


def test_one_offer_recorded_once_for_each_card_stays_the_same(catalogue_of):
    catalogue = catalogue_of(OFFER | {"tiers": "Gold"}, OFFER | {"tiers": "Infinite"})
    comparison = compared(catalogue, "Gold", "Infinite", "Classic")
    assert [benefit.standings for benefit in comparison.benefits] == [["yes", "yes", "no"]]


@pytest.mark.parametrize(
    "difference",
    [
        {"description": "Cover of ₹9,000."},
        {"conditions": "spend ₹500"},
        {"value": "9000"},
        {"valid_until": "2099-01-01"},
    ],
    ids=lambda difference: next(iter(difference)),
)
def test_an_offer_on_other_terms_is_a_change(catalogue_of, difference):
    catalogue = catalogue_of(OFFER | {"tiers": "Gold"}, OFFER | difference | {"tiers": "Infinite"})
    change = compared(catalogue, "Gold", "Infinite").change_to(1)
    assert [ids(pair) for pair in change.changed] == [["r0", "r1"]]
    assert change.gain == change.lose == change.same == []


def test_one_offer_is_not_paired_with_either_of_two_namesakes(catalogue_of):
    tiers = ["Gold", "Infinite", "Infinite"]
    rows = [{"tiers": tier, "description": f"Save {at}%."} for at, tier in enumerate(tiers)]
    change = compared(catalogue_of(*rows), "Gold", "Infinite").change_to(1)
    assert (ids(change.gain), ids(change.lose), change.changed) == (["r1", "r2"], ["r0"], [])


def test_the_cap_on_the_ranked_list_hides_nothing(catalogue_of):
    catalogue = catalogue_of(*apart(*[{"tiers": "Infinite"}] * (RANKED_BENEFITS * 3)))
    assert len(compared(catalogue, "Gold", "Infinite").change_to(1).gain) == RANKED_BENEFITS * 3


def test_what_may_apply_is_neither_gained_nor_lost(catalogue_of):
    rows = [{"tiers": "Infinite", "cities": "Pune"}, {"tiers": "Gold", "depends_on": "Opt in."}]
    change = compared(catalogue_of(*rows), "Gold", "Infinite").change_to(1)
    assert change.gain == change.lose == change.same == []
    assert reasons(change.unsure) == {"r0": "Only in Pune.", "r1": "Opt in."}


@pytest.mark.parametrize("demo", [True, False])
def test_fictional_and_real_benefits_never_meet(finder, demo):
    catalogue = finder.catalogues.catalogue(demo=demo)
    comparison = compared(catalogue, "Classic", "Infinite", language=Language.TAMIL)
    assert {benefit.sample for benefit in comparison.benefits} == {demo}
    assert comparison.disclaimers == [TERMS_APPLY.render(Language.TAMIL)]


def test_compliance_softens_a_promise_and_blocks_a_card_number(catalogue_of):
    promise = catalogue_of({"description": "You get guaranteed cashback."})
    assert "guaranteed" not in compared(promise, "Gold", "Infinite").benefits[0].description
    with pytest.raises(ComplianceRejectedError):
        compared(catalogue_of({"description": "Use 4111 1111 1111 1111."}), "Gold", "Infinite")


@pytest.mark.parametrize("tiers", [["Gold"], ["Gold"] * 4, ["Gold", "Classic", None]])
def test_it_takes_two_or_three_cards_with_tiers(catalogue_of, tiers):
    with pytest.raises(InvalidRequestError):
        compared(catalogue_of({}), *tiers)


def holder_of(tier, catalogue, city=None):
    return BenefitsRequest(location=city, as_of=TODAY).holder(Tier(tier)).as_spelt_in(catalogue)


@pytest.mark.parametrize(
    ("own", "rows", "other"),
    [
        ("Classic", ["Classic", "Signature", "Infinite"], "Signature"),
        ("Gold", ["Classic", "all", "Infinite"], "Infinite"),
        ("Infinite", ["Classic", "Signature;Infinite"], "Classic"),
        ("Infinite", ["Gold;Infinite"], "Gold"),
        ("Gold", ["all"], "Platinum"),
    ],
)
def test_a_tier_is_held_against_the_nearest_that_has_something(catalogue_of, own, rows, other):
    catalogue = catalogue_of(*apart(*({"tiers": tiers} for tiers in rows)))
    assert tier_to_compare(holder_of(own, catalogue), catalogue) == other


@pytest.mark.parametrize("city", [None, "Chennai", "Mumbai", "Bengaluru", "Madurai"])
@pytest.mark.parametrize("tier", sorted(set(DEMO_TIERS.values())))
def test_no_demo_card_opens_on_nothing_to_gain(finder, tier, city):
    catalogue = finder.catalogues.catalogue(demo=True)
    other = tier_to_compare(holder_of(tier, catalogue, city), catalogue)
    cards = [BenefitsRequest(card_tier=each, location=city, as_of=TODAY) for each in (tier, other)]
    assert compare(cards, catalogue, Language.ENGLISH, []).change_to(1).gain
