import os
from datetime import date, datetime

import pytest

from agents.sentinel.sanctions import ListInfo, SanctionsFileError, Screener
from tests.support.sanctions import ADD, ALT, COMMENTS, SDN, UN, saved


def ids(screener, name):
    return [match.id for match in screener.screen(name)]


@pytest.mark.parametrize("order", [1, -1])
def test_files_are_known_by_content_in_any_order(tmp_path, order):
    screener = Screener.load(saved(tmp_path, ALT, UN, COMMENTS, SDN, ADD)[::order])
    [match] = screener.screen("Kasimir Dravenko")
    assert (match.id, match.name) == ("11", "TARNOVEK ULDRIN, Casimir")
    assert (match.matched_name, match.list_name) == ("DRAVENKO, Kasimir", "OFAC SDN list")
    assert not any(screener.screen_many(["Harbour Town", "Someone Else", "Orphan Alias"]).values())


def test_lists_say_how_old_they_are(tmp_path):
    paths = saved(tmp_path, SDN, UN)
    os.utime(paths[0], (0, datetime(2025, 3, 4, 12).timestamp()))
    assert Screener.load(paths).lists == [
        ListInfo("OFAC SDN list", None, 2, saved=date(2025, 3, 4)),
        ListInfo("UN consolidated list", date(2026, 2, 27), 2),
    ]


def test_a_file_given_twice_counts_once(tmp_path):
    screener = Screener.load(saved(tmp_path, SDN, UN, SDN, UN))
    assert [info.entries for info in screener.lists] == [2, 2]


@pytest.mark.parametrize("alias", ["Abu Orrin", "Grello"])
def test_aliases_in_remarks_count_without_the_alias_file(tmp_path, alias):
    assert ids(Screener.load(saved(tmp_path, SDN)), alias) == ["11"]


@pytest.mark.parametrize(
    "name", ["Osvrik Beldanov", "أوسفريك بلدانوف", "Harn Welkiss", "Ferro Quandt", "Uncle Marrow"]
)
def test_a_un_entry_is_found_by_each_of_its_names(tmp_path, name):
    [match] = Screener.load(saved(tmp_path, UN)).screen(name)
    assert (match.id, match.name, match.reference) == ("701", "OSVRIK BELDANOV", "XXi.001")


def test_brackets_give_acronyms_but_not_notes(tmp_path):
    screener = Screener.load(saved(tmp_path, UN))
    assert ids(screener, "NUF") == ids(screener, "Northern Ultherra Front") == ["702"]
    assert ids(screener, "birth name") == []


def test_weak_aliases_score_less_and_must_be_whole(tmp_path):
    screener = Screener.load(saved(tmp_path, SDN, UN))
    assert screener.screen("Uncle Marrow")[0].score < screener.screen("Harn Welkiss")[0].score
    assert ids(screener, "Harn Peter Welkiss") == ["701"]
    assert ids(screener, "Uncle Peter Marrow") == ids(screener, "Grella") == []


def test_without_files_the_list_is_fictional():
    screener = Screener.load([])
    assert [info.fictional for info in screener.lists] == [True]
    assert ids(screener, "Dreskomir Vorlanthe") == ["900001"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "empty"),
        ("name,country\nA,B\n", "neither"),
        (b"PK\x03\x04\x00\x00\xff\xfe\x01", "not text"),
        (SDN[:-30], "cut short at line 2"),
        (SDN[:90], "neither"),
        (UN[:400], "cut short"),
        (UN.replace("<DATAID>702</DATAID>", ""), "lacks a DATAID"),
        (UN.replace("UTF-8", "UTF-99"), "unknown encoding"),
        ("<CONSOLIDATED_LIST/>", "nobody"),
        ("<sdnList/>", "not the UN's"),
        ('<!DOCTYPE a [<!ENTITY b "c">]><CONSOLIDATED_LIST>&b;</CONSOLIDATED_LIST>', "entities"),
    ],
)
def test_one_bad_file_refuses_them_all(tmp_path, content, cause):
    with pytest.raises(SanctionsFileError, match=f"file 2 of 2 .*{cause}"):
        Screener.load(saved(tmp_path, UN, content))


def test_aliases_need_the_main_file(tmp_path):
    with pytest.raises(SanctionsFileError, match=r"sdn\.csv"):
        Screener.load(saved(tmp_path, ALT, UN))


def test_an_oversized_file_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr("services.bounds.SANCTIONS_BYTES", 100)
    with pytest.raises(SanctionsFileError, match="larger than"):
        Screener.load(saved(tmp_path, UN))
