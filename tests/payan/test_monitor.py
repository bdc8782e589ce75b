import json
from pathlib import Path

import pytest

from agents.sentinel import notify
from tests.support.monitoring import LISTED, QUIET, FakeChannel, as_file, deposits, own_database


@pytest.fixture
def write(tmp_path, monkeypatch):
    monkeypatch.setenv("PAYAN_DATABASE_URL", own_database(tmp_path)["database_url"])

    def write(rows):
        (tmp_path / "rows.csv").write_bytes(as_file(rows))
        return str(tmp_path / "rows.csv")

    return write


def test_json_lists_the_alerts_of_this_file_old_or_new(payan, write):
    payan("monitor", write(LISTED))
    path = write([*deposits(1, 5), "X,2025-03-01T09:00:00,lots,USD,A,B,Shop"])
    first, again = (json.loads(payan("monitor", path, "--json").out) for _ in range(2))

    assert (first["accepted"], again["accepted"], again["duplicates"]) == (5, 0, 5)
    assert [rejected["row"] for rejected in first["rejected"]] == [7]
    assert [alert["classifications"] for alert in first["alerts"]] == [["structuring"]]
    assert first["alerts"][0]["regulatory_snippets"]
    assert again["alerts"] == first["alerts"]


def test_a_given_list_is_screened_and_its_alert_sent_before_exit(
    payan, write, tmp_path, monkeypatch
):
    channel, listed = FakeChannel(), tmp_path / "sdn.csv"
    monkeypatch.setattr(notify, "channels", lambda settings: [channel])
    listed.write_text('7,"CORNER BAKERY",-0- ,"TEST"' + ",-0- " * 8 + "\n")

    run = payan("monitor", write(QUIET), "--sanctions", str(listed))

    assert run.status == 0
    assert f"{channel.received[0]}  high" in run.out
    assert "Reading: 100%" in run.err


def test_a_missing_file_is_one_line(payan, write, tmp_path):
    run = payan("monitor", str(tmp_path / "none.csv"), "--json")
    assert (run.status, run.out, run.err.count("\n")) == (1, "", 1)


def test_a_code_page_is_named(payan, write):
    path = Path(write(["X,2025-03-01T09:00:00,5,USD,A,B,José García"]))
    path.write_text(path.read_text("utf-8"), "cp1252")
    assert "Windows-1252" in payan("monitor", str(path)).out
    assert "Windows-1252" in json.loads(payan("monitor", str(path), "--json").out)["notices"][0]
