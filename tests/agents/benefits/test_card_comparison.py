import pytest

from agents.benefits.card_comparison import compare_cards
from agents.catalogue.cards.card import Card
from agents.catalogue.cards.files import all_cards
from agents.catalogue.cards.wording import records_of
from agents.catalogue.catalogue import Catalogue
from agents.catalogue.catalogue_file import built_in_records
from agents.catalogue.earning import in_force
from services.errors import InvalidRequestError
from services.language import Language
from services.safety.compliance import TERMS_APPLY, ComplianceRejectedError
from tests.support.fixed import TODAY

SOURCE = {"url": "https://bank.example/terms", "kind": "official", "date": "2026-11-01"}
RUPEE_A_POINT = [{"value": 1, "redemption": {"en": "statement credit"}}]


def card(name, **fields):
    for key in ("earn", "lounges", "perks"):
        facts = enumerate(fields.get(key, ()))
        fields[key] = [{"id": f"{name}-{key}-{at}"} | fact for at, fact in facts]
    usual = {"issuer": "HDFC Bank", "card_type": "credit", "market": "IN", "grade": "A"}
    named = {"id": name, "name": name.title(), "product": name, "sources": {"terms": SOURCE}}
    return Card.model_validate(usual | named | fields)


def compared(*cards, catalogue=None, language=Language.ENGLISH, city=None):
    records = [record for each in dict.fromkeys(cards) for record in records_of(each)]
    catalogue = catalogue or Catalogue("sourced", records, None)
    return compare_cards(cards, catalogue, language, TODAY, [TERMS_APPLY], city)


def rows(comparison):
    return {row.id: row.cells for section in comparison.sections for row in section.rows}


def gist(cell):
    return [cell.gap] if cell.gap else [w for s in cell.statements for w in (s.text, *s.notes)]


def leaders(cells):
    return [bool(cell.best) for cell in cells]


@pytest.fixture(scope="module")
def sourced():
    return Catalogue("sourced", built_in_records("sourced"), None)


def test_a_fee_that_no_source_states_is_not_a_free_card():
    paid = card("paid", fees={"joining": 500, "annual": 1000, "waiver_spend": 100_000})
    free, silent = card("free", fees={"annual": 0}), card("silent")
    found = rows(compared(paid, free, silent))
    assert [gist(cell) for cell in found["annual_fee"]] == [["₹1,000"], ["No fee"], ["Not known"]]
    assert [gist(cell)[0] for cell in found["fee_waiver"]] == [
        *("₹1,00,000", "No fee to waive", "Not known")
    ]
    assert leaders(found["annual_fee"]) == [False] * 3
    assert leaders(rows(compared(paid, free))["annual_fee"]) == [False, True]


def test_points_are_set_beside_cashback_as_a_percentage_with_their_cap():
    cap = {"amount": 2000, "unit": "points", "period": "month"}
    rule = {"points": 4, "per": 200, "cap": cap}
    points = card("points", earn=[rule], point_values=RUPEE_A_POINT)
    cash = card("cash", earn=[{"percent": 1.5, "cap": "none"}])
    cells = rows(compared(points, cash))["dining"]
    assert gist(cells[0]) == ["4 points per ₹200", "About 2%", "Up to 2,000 points a month"]
    assert gist(cells[1]) == ["1.5%", "No cap"]
    assert leaders(cells) == [True, False]


def test_points_with_no_value_get_no_percentage_and_lose_to_nothing():
    points = card("points", earn=[{"points": 1, "per": 100}])
    cells = rows(compared(points, card("cash", earn=[{"percent": 5}])))["other"]
    assert gist(cells[0]) == ["1 point per ₹100", "Worth not known", "Cap not known"]
    assert leaders(cells) == [False, False]


def test_an_exclusion_a_silence_and_a_doubt_are_told_apart():
    strict = card("strict", earn=[{"percent": 1}], exclusions={"categories": ["rent"]})
    unlisted = card("unlisted", earn=[{"percent": 2}])
    cells = rows(compared(strict, card("silent"), unlisted))["rent"]
    assert [cell.standing for cell in cells] == ["nothing", "unknown", "known"]
    assert [gist(cell)[0] for cell in cells] == ["Earns nothing", "Not known", "2%"]
    assert "often exclude" in gist(cells[2])[-1]
    assert leaders(rows(compared(strict, unlisted))["rent"]) == [False, False]


def test_a_merchants_rate_stands_only_in_the_rows_of_its_merchants():
    shops = {"percent": 5, "merchants": ["swiggy", "amazon"]}
    partner = card("partner", earn=[{"percent": 1}, shops])
    found = rows(compared(partner, card("flat", earn=[{"percent": 2}])))
    better = {name: [s.text for s in cells[0].better] for name, cells in found.items()}
    assert {name: texts for name, texts in better.items() if texts} == {
        "online": ["5% back at Amazon"],
        "food_delivery": ["5% back at Swiggy"],
    }
    assert leaders(found["food_delivery"]) == [False, False]
    assert leaders(found["dining"]) == [False, True]


def test_no_card_leads_one_whose_points_can_be_worth_more():
    values = [{"value": value, "redemption": {"en": "travel"}} for value in (0.2, 1)]
    points = card("points", earn=[{"points": 3, "per": 100}], point_values=values)
    cells = rows(compared(points, card("cash", earn=[{"percent": 1}])))["other"]
    assert gist(cells[0])[1] == "About 0.6%"
    assert leaders(cells) == [False, False]


def test_a_lesser_kind_of_spending_gets_a_row_only_where_a_card_sets_it_apart():
    plain = card("plain", earn=[{"percent": 1}])
    chemist = card("chemist", earn=[{"percent": 1}, {"percent": 0.5, "categories": ["pharmacy"]}])
    found = rows(compared(plain, chemist))
    assert [gist(cell)[0] for cell in found["pharmacy"]] == ["1%", "0.5%"]
    assert "tolls" not in found


def test_lounges_are_in_rows_by_place_with_their_spend_rule_and_lapsed_ones_are_gone():
    spend = {"amount": 50_000, "within": "previous_quarter"}
    lounges = [
        {"scope": "domestic", "visits": 2, "period": "quarter", "needs_spend": spend},
        {"scope": "railway", "visits": 4, "period": "year"},
        {"scope": "international", "visits": 6, "period": "year", "valid_until": "2026-01-31"},
    ]
    found = rows(compared(card("flyer", lounges=lounges), card("plain")))
    assert gist(found["domestic"][0]) == [
        *("2 visits a quarter", "Spend ₹50,000 or more in the previous quarter")
    ]
    assert gist(found["railway"][0]) == ["4 visits a year", "No spend rule in our sources"]
    assert gist(found["international"][0]) == gist(found["domestic"][1]) == ["None in our sources"]


def test_rupees_are_not_set_against_dollars():
    indian = card("indian", fees={"annual": 99}, earn=[{"percent": 1}])
    american = card("us", issuer="Chase", market="US", fees={"annual": 95}, earn=[{"percent": 2}])
    comparison = compared(indian, american)
    assert [gist(cell) for cell in rows(comparison)["annual_fee"]] == [["₹99"], ["$95"]]
    assert not any(cell.best for cells in rows(comparison).values() for cell in cells)
    assert "Rupees and dollars" in comparison.warnings[0]
    assert compared(indian, card("other")).warnings == []


def test_a_weak_card_is_flagged_once_and_a_disputed_fact_where_it_stands():
    dispute = {"source": "terms", "says": {"en": "₹750"}}
    fees = {"annual": 500, "disputes": [dispute]}
    weak = card("weak", grade="C", fees=fees, earn=[{"percent": 1}])
    comparison = compared(weak, card("sound"))
    fee, rate = (rows(comparison)[name][0].statements[0] for name in ("annual_fee", "other"))
    assert [flag.kind for flag in comparison.cards[0].flags] == ["weak"]
    assert ([flag.kind for flag in fee.flags], rate.flags) == (["disputed"], [])
    assert fee.source == comparison.cards[0].sources[0]
    assert "1 November 2026" in fee.source.note


@pytest.mark.parametrize(("city", "shown"), [("Madras", True), (None, True), ("Pune", False)])
def test_a_perk_for_one_city_follows_the_city_given(city, shown):
    offer = {"id": "valet", "title": "Valet", "description": "Parking.", "cities": "Chennai"}
    local = card("local", records=[offer | {"source_url": SOURCE["url"]}])
    assert ("services" in rows(compared(local, card("plain"), city=city))) == shown


def test_compliance_softens_a_promise_and_blocks_a_card_number():
    def noted(words):
        return compared(card("noted", notes=[{"en": words}]), card("plain"))

    comparison = noted("You get guaranteed cashback")
    assert "cashback" in gist(rows(comparison)["notes"][0])[-1]
    assert "guaranteed" not in comparison.model_dump_json()
    assert comparison.disclaimers == [str(TERMS_APPLY)]
    with pytest.raises(ComplianceRejectedError):
        noted("Use 4111 1111 1111 1111")


@pytest.mark.parametrize("names", ["a", "aa", "aba", "abcd"])
def test_it_takes_two_or_three_different_cards(names):
    with pytest.raises(InvalidRequestError):
        compared(*map(card, names))


def test_every_benefit_of_every_card_is_shown_with_a_source(sourced):
    cards = list(all_cards().values())
    for first, second in zip(cards, [*cards[1:], cards[0]], strict=True):
        found = rows(compared(first, second, catalogue=sourced))
        del found["card_type"]
        said = [s for cells in found.values() for s in (*cells[0].statements, *cells[0].better)]
        shown = {statement.id for statement in said}
        live = {b.told_by or b.id for b in first.benefits() if in_force(b, TODAY)}
        assert live - shown == set(), first.id
        assert all(statement.source for statement in said), first.id


def test_no_two_cards_share_the_name_that_the_form_holds():
    assert len({each.name for each in all_cards().values()}) == len(all_cards())


def test_visas_benefits_go_only_to_a_card_whose_tier_is_stated(sourced):
    stated, unstated = (card(n, issuer="Chase", market="US") for n in ("stated", "unstated"))
    stated = stated.model_copy(update={"tier": "Infinite"})
    cells = rows(compared(stated, unstated, catalogue=sourced))["visa"]
    assert [cell.standing for cell in cells] == ["known", "unknown"]


@pytest.mark.parametrize("language", [Language.TAMIL, Language.HINDI])
def test_every_heading_and_label_is_translated(sourced, language):
    cards = (all_cards()[each] for each in ("sbi-cashback", "hdfc-regalia-gold", "axis-atlas"))
    sections = compared(*cards, catalogue=sourced, language=language).sections
    labels = [text for s in sections for text in (s.heading, *(row.label for row in s.rows))]
    assert [label for label in labels if not language.share_of(label)] == []
