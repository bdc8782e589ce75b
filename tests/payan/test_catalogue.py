import json
import subprocess
import sys

import pytest

from tests.support.fixed import ROOT

OFFERS = """title,description,tiers,valid_until,title_ta,4111111111111111
Books,You save ₹500.,Gold,01/02/2026,புத்தகம்
Films,Use 4111-1111-1111-1111.,Gold
"""


@pytest.fixture
def file(tmp_path):
    path = tmp_path / "offers.csv"
    path.write_text(OFFERS, encoding="utf-8")
    return str(path)


def test_json_lists_records_faults_and_flags(payan, file):
    run = payan("catalogue", "check", file, "--json", "--date-order=dmy", "--as-of=2026-02-02")
    report = json.loads(run.out)
    [record], [fault], [flag] = report["records"], report["faults"], report["flags"]
    assert (record["valid_until"], record["title_ta"]) == ("2026-02-01", "புத்தகம்")
    assert (fault["row"], fault["column"]) == (3, "description")
    assert flag["id"] == record["id"] and "Expired" in flag["reason"]
    assert run.status == 0 and "1111-" not in run.out and "11111" not in run.out


def test_the_date_order_is_asked_for_unless_it_is_set(payan, file, monkeypatch):
    run = payan("catalogue", "check", file)
    assert (run.status, run.out) == (1, "") and "--date-order" in run.err
    monkeypatch.setenv("PAYAN_DATE_ORDER", "mdy")
    assert "Row 3, column description" in payan("catalogue", "check", file).out


def test_a_missing_file_is_one_line(payan, tmp_path):
    run = payan("catalogue", "check", str(tmp_path / "none.csv"))
    assert run.status == 1 and "cannot be opened" in run.err and run.err.count("\n") == 1


def test_checking_loads_no_model(file):
    command = ["-X", "importtime", "-c", "from payan.cli import main; main()", "catalogue", "check"]
    run = subprocess.run(
        [sys.executable, *command, file, "--date-order=dmy"], cwd=ROOT, capture_output=True
    )
    assert run.returncode == 0 and b"services.tables" in run.stderr
    assert b"vectorstore.embedder" not in run.stderr and b"torch" not in run.stderr


def test_a_code_page_is_named(payan, tmp_path):
    (path := tmp_path / "a.csv").write_text("title,description,tiers\nCafé,Save €5.,all", "cp1252")
    assert "Windows-1252" in payan("catalogue", "check", str(path)).out
    report = json.loads(payan("catalogue", "check", str(path), "--json").out)
    assert report["records"][0]["title"] == "Café" and "Windows-1252" in report["notices"][0]
