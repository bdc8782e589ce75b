"""Every file in data/cards is sound, and so is what is worded from it."""

from collections import Counter

import pytest
from pydantic import BaseModel

from agents.catalogue.cards.files import FOLDER, CardFileError, all_cards, read_card
from agents.catalogue.cards.wording import records_of
from agents.catalogue.phrases import Wordings
from agents.catalogue.record import Wording
from agents.catalogue.sources import source_day
from services.amounts.figures import figures
from services.bundled import DATA, read_toml
from services.language import Language
from services.safety.compliance import approve

FILE = """
issuer = "HDFC Bank"
name = "HDFC Bank Made Up Credit Card"
product = "Made Up"
card_type = "credit"
market = "IN"
grade = "A"
status = "open"

[sources.bank]
url = "https://bank.example/"
kind = "official"
date = "2026"

[[earn]]
id = "made-up-base"
percent = 1
min_payment = 100
cap = { amount = 500, unit = "cashback", period = "month" }

[[records]]
id = "made-up-own"
title = "A"
description = "B"
how_to_use_ta = "அ"
source_url = "https://bank.example/"
"""

each_language = pytest.mark.parametrize("language", [Language.TAMIL, Language.HINDI])


@pytest.fixture(scope="module")
def records():
    return [record for card in all_cards().values() for record in records_of(card)]


@pytest.fixture(scope="module")
def bank_wide_ids():
    paths = (DATA / "benefits").glob("*/*.toml")
    return [entry["id"] for path in paths for entry in read_toml(path)["benefit"] if "id" in entry]


def repeated(items):
    return [item for item, count in Counter(items).items() if count > 1]


def texts(wording):
    return [wording.title, wording.description, wording.how_to_use, *wording.conditions]


def phrases_in(value):
    if isinstance(value, Wordings):
        yield value
    elif isinstance(value, BaseModel):
        yield from phrases_in(tuple(getattr(value, name) for name in type(value).model_fields))
    elif isinstance(value, tuple):
        for item in value:
            yield from phrases_in(item)


def read_changed(tmp_path, old, new):
    path = tmp_path / "made-up.toml"
    path.write_text(FILE.replace(old, new), encoding="utf-8")
    return read_card(path)


def test_every_file_is_a_card_with_something_to_tell(records):
    names = {path.stem for path in FOLDER.iterdir()}
    assert len(names) >= 109
    assert {record.card.id for record in records} == names


@pytest.mark.parametrize(
    ("key", "misspelt"),
    [
        ("status", "staus"),
        ("date", "dated"),
        ("min_payment", "min_paymnet"),
        ("period", "peroid"),
        ("how_to_use_ta", "how_to_use_tamil"),
    ],
)
def test_a_misspelt_key_is_an_error_that_names_the_file_and_the_key(tmp_path, key, misspelt):
    path = tmp_path / "made-up.toml"
    path.write_text(FILE, encoding="utf-8")
    assert read_card(path).id == "made-up"

    with pytest.raises(CardFileError, match=rf"made-up\.toml: .*{misspelt}"):
        read_changed(tmp_path, f"{key} =", f"{misspelt} =")


@pytest.mark.parametrize("written", ["2026-06-25", '"2026-06-25"', '"2026-06"', "2026"])
def test_a_source_date_may_be_written_with_or_without_quotes(tmp_path, written):
    card = read_changed(tmp_path, '"2026"', written)
    assert card.sources["bank"].date == written.strip('"')


@pytest.mark.parametrize("written", ["25/06/2026", "25 June 2026", "2026-13", "2026-02-30"])
def test_any_other_source_date_is_shown_the_right_form(tmp_path, written):
    with pytest.raises(CardFileError, match=f'"{written}" is not a date like 2026-06-25'):
        read_changed(tmp_path, '"2026"', f'"{written}"')


def test_a_name_pasted_from_a_web_page_is_plainly_spaced(tmp_path):
    card = read_changed(tmp_path, "Bank Made Up", "Bank\N{NO-BREAK SPACE}Made  Up")
    assert card.name == "HDFC Bank Made Up Credit Card"


def test_an_empty_name_is_an_error(tmp_path):
    with pytest.raises(CardFileError, match=r"name: .*empty"):
        read_changed(tmp_path, "HDFC Bank Made Up Credit Card", " ")


def test_no_two_records_share_an_id(records, bank_wide_ids):
    assert repeated([*(record.id for record in records), *bank_wide_ids]) == []


def test_told_by_and_replaces_name_real_records(bank_wide_ids):
    cards = all_cards().values()
    named = {benefit.told_by for card in cards for benefit in card.benefits() if benefit.told_by}
    named |= {record_id for card in cards for record_id in card.replaces}
    assert named
    assert named - set(bank_wide_ids) == set()


def test_no_two_phrasebooks_share_an_id():
    paths = (DATA / "card_phrases").glob("*.toml")
    assert repeated(phrase_id for path in paths for phrase_id in read_toml(path)) == []


def test_no_card_tells_a_thing_twice(records):
    assert repeated((each.card.id, each.title, each.conditions) for each in records) == []


def test_every_record_has_a_source_and_any_date_is_a_real_one(records):
    assert [each.id for each in records if not (each.source_url and each.source_kind)] == []
    assert [each.id for each in records if each.source_date and not source_day(each)] == []


@each_language
def test_every_phrase_is_translated_with_its_figures(language):
    faulty = {
        phrase.render(Language.ENGLISH)
        for phrase in phrases_in(tuple(all_cards().values()))
        if not phrase.root.get(language)
        or figures(phrase.render(language)) != figures(phrase.render(Language.ENGLISH))
    }
    assert faulty == set()


@each_language
def test_translations_keep_the_figures_and_are_in_their_script(records, language):
    faulty = [
        (record.id, translated)
        for record in records
        for english, translated in zip(texts(record), texts(record.wording(language)), strict=True)
        if english
        and (figures(english) != figures(translated) or not language.share_of(translated))
    ]
    assert faulty == []


def test_a_stated_spend_is_the_first_condition_and_is_read_back(records):
    needing = [each for each in records if each.fact and each.min_spend]
    assert needing
    for record in needing:
        assert record.spend_rule == (0, (record.min_spend, record.currency)), record.id


def test_compliance_changes_no_wording(records):
    for record in records:
        for language in Language:
            worded = record.wording(language)
            wording = Wording(**{name: getattr(worded, name) for name in Wording.model_fields})
            assert approve(wording) == wording, record.id
