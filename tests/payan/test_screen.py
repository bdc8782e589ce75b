import json

import pytest

from tests.support.sanctions import ALT, SDN, UN, saved

NAMES = ["Kasimir Dravenko", "Zoë Müller", "Osvrik Beldanov", "Kasimir Dravenko"]


@pytest.fixture
def lists(tmp_path):
    return [str(path) for path in saved(tmp_path, SDN, ALT, UN)]


@pytest.fixture
def names(tmp_path):
    path = tmp_path / "names.txt"
    path.write_text("\n".join(NAMES), encoding="utf-8")
    return path


def found(run):
    return [(row["name"], [match["id"] for match in row["matches"]]) for row in json.loads(run.out)]


@pytest.mark.parametrize("repeated", [False, True])
def test_json_keeps_the_order_of_the_names(payan, names, lists, repeated):
    flags = [f"--sanctions={path}" for path in lists] if repeated else ["--sanctions", *lists]
    run = payan("screen", str(names), *flags, "--json")
    assert found(run) == list(zip(NAMES, [["11"], [], ["701"], ["11"]], strict=True))
    assert run.status == 0 and "UN consolidated list: 2 entries, dated 2026-02-27" in run.err


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
def test_common_encodings_and_blank_lines(payan, names, lists, encoding):
    names.write_bytes("\r\n\r\n".join(NAMES).encode(encoding))
    run = payan("screen", str(names), "--json", "--sanctions", *lists)
    assert [name for name, _ in found(run)] == NAMES


def test_text_shows_the_alias_from_lists_in_the_settings(payan, names, lists, monkeypatch):
    monkeypatch.setenv("PAYAN_SANCTIONS", lists[2])
    names.write_text("Harn Welkiss\nJane Roe\n")
    assert payan("screen", str(names)).out.splitlines() == [
        "Harn Welkiss",
        "  1.00  OSVRIK BELDANOV, as Harn Welkiss (UN consolidated list 701)",
        "Names screened: 2. With a possible match: 1.",
    ]


def test_failures_take_one_line_and_name_no_path(payan, names, lists, tmp_path):
    missing = str(tmp_path / "missing")
    for arguments, cause in [
        ([str(names)], "name the lists"),
        ([str(names), lists[0]], "after --sanctions"),
        ([missing, "--sanctions", lists[0]], "names file cannot be opened"),
        ([str(names), "--sanctions", missing], "file 1 of 1 cannot be used"),
    ]:
        run = payan("screen", *arguments, "--json")
        assert run.status and not run.out
        assert cause in run.err and run.err.count("\n") == 1 and str(tmp_path) not in run.err


def test_code_pages_are_named_apart_from_the_json(payan, names, tmp_path):
    names.write_text("François Lefèvre", "cp1252")
    (listed,) = saved(tmp_path, ('7,"François Lefèvre",-0- ,"TEST"' + ",-0- " * 8).encode("cp1252"))
    run = payan("screen", str(names), "--json", "--sanctions", str(listed))
    assert found(run) == [("François Lefèvre", ["7"])]
    told = [line.partition(":")[0] for line in run.err.splitlines() if "Windows-1252" in line]
    assert told == ["The names file", "Sanctions file 1"]
