import csv
import io
from xml.etree.ElementTree import Element, SubElement, tostring

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from agents.sentinel.sanctions import Screener
from agents.sentinel.sanctions.entries import SanctionsFileError
from agents.sentinel.sanctions.files import read_lists
from agents.sentinel.sanctions.names import parse
from tests.support.sanctions import ALT, SDN, UN, saved
from tests.support.strategies import NAMES, damaged, jumbles

WRITTEN = st.builds(str.replace, NAMES, st.just(" "), st.sampled_from([" ", ", ", " & ", ' "É" ']))
ENTRIES = st.dictionaries(
    st.integers(1, 10**6).map(str),
    st.tuples(WRITTEN, st.booleans(), st.lists(WRITTEN, max_size=2), st.lists(NAMES, max_size=2)),
    min_size=1,
    max_size=3,
)
"""By id: the name, whether it is a person's, the aliases and the weak aliases."""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("lists")


def as_ofac(entries):
    main, alt = io.StringIO(), io.StringIO()
    for id, (name, is_person, aliases, weak) in entries.items():
        remarks = "; ".join(["DOB 1970", *(f"a.k.a. '{alias}'" for alias in weak)]) + "."
        kind = "individual" if is_person else "-0- "
        csv.writer(main).writerow([id, name, kind, "SDGT", *["-0- "] * 7, remarks])
        csv.writer(alt).writerows([id, 1, "aka", alias, "-0- "] for alias in aliases)
    return [file.getvalue() + "\x1a" for file in (alt, main) if file.getvalue()]


def as_un(entries):
    root = Element("CONSOLIDATED_LIST")
    for id, (name, is_person, aliases, weak) in entries.items():
        tag = "INDIVIDUAL" if is_person else "ENTITY"
        record = SubElement(SubElement(root, "GROUP"), tag)
        SubElement(record, "DATAID").text = id
        for part, text in zip(["FIRST_NAME", "SECOND_NAME"], name.split(" ", 1), strict=True):
            SubElement(record, part).text = f"\n  {text} "
        for quality, texts in ("Good", aliases), ("Low", weak):
            for text in texts:
                alias = SubElement(record, f"{tag}_ALIAS")
                SubElement(alias, "QUALITY").text = quality
                SubElement(alias, "ALIAS_NAME").text = text
    return [tostring(root, "unicode")]


@settings(max_examples=60)
@given(ENTRIES, st.sampled_from([as_ofac, as_un]), st.sampled_from(["utf-8", "utf-16"]))
def test_every_entry_and_alias_survives_its_file(folder, entries, write, encoding):
    (read,) = read_lists(saved(folder, *(text.encode(encoding) for text in write(entries))))
    assert {
        e.id: (e.name, e.is_person, {e.name, *e.aliases}, e.weak_aliases) for e in read.entries
    } == {
        id: (name, is_person, {name, *aliases}, weak)
        for id, (name, is_person, aliases, weak) in entries.items()
    }
    screener = Screener([read])
    for id, (name, _is_person, aliases, _weak) in entries.items():
        assert all(id in [match.id for match in screener.screen(n)] for n in (name, *aliases))


@given(st.integers(0, len(UN.encode().rstrip()) - 1))
def test_a_list_cut_short_anywhere_is_refused(folder, length):
    with pytest.raises(SanctionsFileError):
        read_lists(saved(folder, UN.encode()[:length]))


@given(damaged(SDN.encode(), [b'"', b"\n", b","]) | damaged(UN.encode(), [b"(", b"&a;", b"<a>"]))
def test_a_damaged_list_has_whole_entries_or_is_refused(folder, content):
    try:
        lists = read_lists(saved(folder, content, SDN, ALT))
    except SanctionsFileError as error:
        assert str(error).startswith("Sanctions file 1 of 3")
    else:
        assert all(entry.id and entry.name for read in lists for entry in read.entries)


@given(NAMES, st.sampled_from(["Mr. {}", "DR {}", " {}."]), st.sampled_from(["-", ", ", "\u00a0"]))
def test_a_name_is_its_words_whatever_their_dress(name, form, gap):
    dressed = form.format(name.upper().replace(" ", gap).replace("E", "É"))
    assert parse(dressed).words == tuple(name.lower().split())


@given(jumbles("al|van|Ltd|Co.|S.A.|Mr|1st|'|-|محمد|李|Иван|ரவி"))
def test_any_name_gives_plain_words(text):
    name = parse(text)
    assert all(word.isascii() and word.isalnum() and word == word.lower() for word in name.words)
    assert set(name.core) <= set(name.words) and bool(name.core) == bool(name.words)
