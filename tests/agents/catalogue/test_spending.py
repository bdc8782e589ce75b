import pytest

from agents.catalogue.needs.vocabulary import need_words
from agents.catalogue.spending import categories, merchants
from agents.catalogue.wishes import read_need
from services.bundled import read_toml
from services.language import Language
from services.text.topics import all_topics

INDIAN = (Language.TAMIL, Language.HINDI)


def wanted(term):
    return read_need(term.replace(" + ", " ").replace("*", ""), "IN").wanted


def test_every_category_is_labelled_in_each_language_and_linked_to_real_ones():
    for category in categories().values():
        assert all(each.share_of(category.label.root[each]) > 0.25 for each in INDIAN), category.id
        assert category.within in {None, *categories()}
        assert category.topic in {None, *all_topics()}


def test_the_parts_of_a_category_are_no_more_than_the_whole():
    for wider in categories():
        assert sum(each.share for each in categories().values() if each.within == wider) <= 1


def test_every_term_finds_its_own_category():
    lost = [
        term
        for category in categories().values()
        for term in category.terms
        if category.id not in [wish.category for wish in wanted(term)]
    ]
    assert lost == []


def test_every_merchant_has_a_name_in_each_script():
    assert len(merchants()) >= 220
    for merchant in merchants().values():
        for language, names in zip(INDIAN, (merchant.names_ta, merchant.names_hi), strict=True):
            assert names, merchant.id
            assert all(language.share_of(name) == 1 for name in names), merchant.id
        assert merchant.part_of in {None, *merchants()} - {merchant.id}


def test_every_name_finds_its_own_merchant():
    lost = [
        name
        for each in merchants().values()
        for name in (each.name, *each.names, *each.names_ta, *each.names_hi)
        if [wish.through if each.portal else wish.merchant for wish in wanted(name)] != [each.id]
    ]
    assert lost == []


@pytest.mark.parametrize(
    ("table", "known"),
    [("topics", all_topics), ("vague_topics", all_topics), ("vague_categories", categories)],
)
def test_the_need_words_name_real_topics_and_categories(table, known):
    assert need_words()[table].keys() <= known().keys()


@pytest.mark.parametrize(
    "topic", ["dining", "movies", "fuel", "shopping", "groceries", "hotels", "flights", "education"]
)
def test_what_the_topics_call_a_purchase_is_read_as_one(topic):
    terms = [term for term in read_toml("topics.toml")[topic]["terms"] if "*" not in term]
    assert [term for term in terms if not any(wish.category for wish in wanted(term))] == []
