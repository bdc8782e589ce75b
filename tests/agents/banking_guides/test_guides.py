from decimal import Decimal

import pytest

from agents.banking_guides.guides import Aspect, all_aspects, all_guides, guides_of
from agents.banking_guides.query import find_guides
from services import bounds
from services.amounts.figures import figures
from services.language import Language

every_guide = pytest.mark.parametrize("guide", all_guides().values(), ids=all_guides())
PRODUCTS = guides_of("loan") + guides_of("investment")


def amounts(facts):
    return {figure.amount for fact in facts for figure in figures(fact.text["en"])}


def test_there_are_six_loans_and_seven_schemes():
    assert (len(guides_of("loan")), len(guides_of("investment"))) == (6, 7)


@every_guide
def test_translations_state_the_same_figures(guide):
    for text in (guide.summary, *(fact.text for fact in guide.facts)):
        for language in Language:
            assert figures(text[language]) == figures(text["en"]), text[language]
            assert language.share_of(text[language]) > 0.5


@every_guide
def test_every_fact_has_a_source_and_an_invented_figure_says_so(guide):
    for fact in guide.facts:
        assert fact.sources and set(fact.aspects) <= set(all_aspects())
        assert all(source.url or source.fictional for source in fact.sources)
        if amounts([fact]) and any(source.fictional for source in fact.sources):
            assert "fictional" in fact.text["en"]


@every_guide
def test_every_alias_finds_its_guide(guide):
    for language in Language:
        assert guide.aliases[language]
        for alias in guide.aliases[language]:
            assert guide in find_guides(alias), alias


@pytest.mark.parametrize("guide", PRODUCTS, ids=lambda guide: guide.id)
def test_terms_are_those_that_the_text_states(guide):
    terms, rates = guide.terms, guide.facts_on("rate")
    assert {terms.rate_min, terms.rate_max} - {None} <= amounts(rates)
    assert terms.rate_fictional == rates[0].sources[0].fictional
    assert not terms.rate_date or terms.rate_date[:4] in rates[0].text["en"]
    assert {terms.min_amount, terms.max_amount} - {None} <= amounts(guide.facts_on("amount"))
    for months in {terms.min_months, terms.max_months} - {None}:
        assert {months, Decimal(months) / 12} & amounts(guide.facts_on("tenure"))
    assert {terms.exit_age} - {None} <= amounts(guide.facts_on("tenure"))
    assert {terms.max_income_multiple} - {None} <= amounts(guide.facts_on("amount"))
    assert not terms.tax_deduction or "deduction" in guide.facts_on("tax")[0].text["en"]
    assert not terms.salaried_only or "salary" in guide.facts_on("eligibility")[0].text["en"]


def test_the_pin_guide_states_the_sandbox_limits():
    stated = amounts(all_guides()["pin_change"].facts[-1:])
    assert {bounds.PIN_TRIES, bounds.PIN_LOCK_MINUTES} <= stated


@pytest.mark.parametrize(
    ("text", "ids"),
    [
        ("my third card and a laptop premium", []),
        ("a mortgage loan", ["property"]),
        ("FDs or home loans", ["fd", "home"]),
        ("வீட்டுக் கடனுக்கு வட்டி", ["home"]),
        ("கல்வி கடனை", ["education"]),
        ("தொடர் வைப்பில்", ["rd"]),
        ("PPFஇல்", ["ppf"]),
        ("बिजनेस लोन और एफ़डी", ["business", "fd"]),
    ],
)
def test_aliases_are_whole_words_with_any_ending(text, ids):
    assert [guide.id for guide in find_guides(text)] == ids


def test_english_stands_in_for_a_missing_translation():
    label = Aspect(label={"en": "Rate", "hi": "दर"}).label
    assert (label[Language.TAMIL], label[Language.HINDI]) == ("Rate", "दर")
