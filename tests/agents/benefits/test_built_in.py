"""The sample and the sourced catalogue."""

from collections import Counter
from datetime import date
from itertools import product

import pytest

from agents.benefits.answer import Recommendation
from agents.benefits.compose import compose
from agents.benefits.presentation import benefit_fields
from agents.catalogue.budget import budget_for
from agents.catalogue.catalogue_file import built_in_records
from agents.catalogue.directories import known_cities, known_issuers
from agents.catalogue.record import Wording
from agents.catalogue.worth import worth_of
from services.amounts.figures import figures
from services.language import Language
from services.safety.compliance import approve
from services.safety.grounding import check_rewording
from tests.support.answers import (
    DEMO_CLASSIC,
    DEMO_INFINITE,
    DEMO_SIGNATURE,
    ids,
    noticed,
    reasons,
)
from tests.support.fixed import TODAY

SAMPLE, SOURCED = built_in_records("sample"), built_in_records("sourced")
RECORDS = SAMPLE + SOURCED
BENEFITS = [record for record in RECORDS if record.kind == "benefit"]
CITIES = ["Bengaluru", "Chennai", "Delhi", "Hyderabad", "Mumbai"]
CONTEXTS = ["student", "traveler", "family"]
DEMO_CARDS = [DEMO_CLASSIC, DEMO_SIGNATURE, DEMO_INFINITE]


def everything_in(answer):
    return answer.ranked_benefits + answer.may_apply + answer.good_to_know + answer.left_out


def test_every_record_has_its_own_id():
    assert [id_ for id_, count in Counter(ids(RECORDS)).items() if count > 1 or not id_] == []


def test_the_sample_is_large_and_claims_no_source():
    assert len(SAMPLE) >= 60
    assert sorted({city for record in SAMPLE for city in record.cities}) == CITIES
    assert [r.id for r in SAMPLE if r.source_url or r.issuer or not r.sample] == []


def test_every_sourced_record_says_where_it_came_from():
    assert {record.market for record in SOURCED} == {"IN", "US"}
    for record in SOURCED:
        assert record.source_url and record.source_kind and record.checked_on, record.id
        assert not record.sample and record.rolling_years is None, record.id


def test_banks_and_cities_are_spelt_as_the_directories_spell_them():
    for record in RECORDS:
        assert not record.issuer or known_issuers().exact(record.issuer) == record.issuer
        assert tuple(map(known_cities().exact, record.cities)) == record.cities


def test_a_demo_card_gets_a_local_offer_for_every_context_and_city(ask):
    for card, context, city in product(DEMO_CARDS, CONTEXTS, CITIES):
        answer = ask(card_number=card, user_context=context, location=city)
        assert answer.ranked_benefits[0].scores.lifestyle == 1.0
        assert any(benefit.cities == [city] for benefit in answer.ranked_benefits)
        assert set(ids(everything_in(answer))) <= set(ids(SAMPLE))
        assert answer.recommended_benefit.sample and noticed(answer, "fictional")


@pytest.mark.parametrize("tier", ["Classic", "Gold", "Platinum", "Signature", "Infinite"])
def test_a_real_card_never_sees_the_sample(ask, tier):
    answer = ask(card_number=DEMO_INFINITE, card_tier=tier, location="Mumbai")
    assert set() < set(ids(everything_in(answer))) <= set(ids(SOURCED))
    assert not noticed(answer, "fictional")


@pytest.mark.parametrize("day", [date(2001, 1, 1), date(2028, 2, 29), date(2099, 12, 31)])
def test_the_sample_never_expires(ask, day):
    assert all(record.valid_until is record.valid_from is None for record in SAMPLE)
    request = {"card_number": DEMO_INFINITE, "location": "Delhi", "user_context": "family"}
    then, now = ask(**request, as_of=day).ranked_benefits, ask(**request).ranked_benefits
    assert [(b.id, b.scores) for b in then] == [(b.id, b.scores) for b in now]
    assert all((benefit.valid_until or day) >= day for benefit in then)


def test_an_sbi_credit_card_does_not_get_the_debit_cards_accident_cover(ask):
    cover, card = "sbi-signature-debit-accidental-death", {"card_tier": "Signature"}
    assert cover in ids(ask(**card, issuer="SBI", card_type="debit").ranked_benefits)
    assert cover in ids(ask(**card, issuer="SBI").may_apply)
    credit = ask(**card, issuer="SBI", card_type="credit")
    assert cover not in ids(credit.ranked_benefits + credit.may_apply)
    assert reasons(credit.left_out)[cover] == "Only for debit cards."


def test_a_row_with_no_stated_tier_matches_by_card_name(ask):
    answer = ask(card_tier="Infinite", issuer="HDFC", card_name="Regalia Gold", need="lounge")
    assert answer.recommended_benefit.id.startswith("hdfc-regalia-gold-lounge")
    assert answer.recommended_benefit.source_url.startswith("https://")


def test_little_held_for_a_card_is_said_to_be_little(ask):
    thin = ask(card_tier="Gold", issuer="Canara Bank", card_type="debit")
    assert thin.metadata.thin_coverage and noticed(thin, "does not mean missing from your card")
    assert "rbi-zero-liability" in ids(thin.good_to_know)
    well_known = ask(card_tier="Infinite", issuer="DBS", card_name="Treasures")
    assert not well_known.metadata.thin_coverage and well_known.notices == []


@pytest.mark.parametrize("language", [each for each in Language if each is not Language.ENGLISH])
def test_every_record_is_translated_with_the_same_figures(language):
    for record, field in product(RECORDS, Wording.model_fields):
        english, stored = getattr(record, field), getattr(record.translations[language], field)
        pairs = zip(english, stored, strict=True) if field == "conditions" else [(english, stored)]
        for original, translation in pairs:
            assert (language.share_of(translation) > 0) == bool(original), (record.id, field)
            assert figures(translation) == figures(original), (record.id, field)


@pytest.mark.parametrize("language", Language)
def test_every_record_and_its_explanation_pass_compliance_unchanged(language):
    for record in RECORDS:
        explained = Recommendation(
            **benefit_fields(record, language, TODAY),
            explanation=compose(record, language),
            wording_note="",
            source_chunks=[],
        )
        assert approve(explained) == explained


def test_every_explanation_would_pass_as_its_own_rewording():
    for record in BENEFITS:
        text = compose(record, Language.ENGLISH, worth_of(record, budget_for(record.market, None)))
        assert check_rewording(text, text, conditions=record.conditions) is None, text


@pytest.mark.parametrize("language", Language)
def test_every_explanation_opens_with_the_benefit_and_its_spend_rule_heads_the_rest(language):
    spending = [record for record in BENEFITS if record.spend_needed]
    assert len(spending) > 20
    for record in spending:
        text, description = compose(record, language), record.wording(language).description
        assert text.startswith(description), record.id
        conditions = text.removeprefix(description).partition(";")[0]
        assert record.spend_needed in figures(conditions), record.id


def test_a_link_to_someones_repository_is_never_called_the_banks_own_page():
    copies = [r for r in SOURCED if "github" in r.source_url.split("/")[2]]
    assert copies and [r.id for r in copies if r.source_kind == "official"] == []
