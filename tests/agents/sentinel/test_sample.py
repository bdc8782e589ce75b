from io import BytesIO

import pytest

from agents.sentinel.detection import detect, load_rules
from agents.sentinel.ingest import TransactionStore
from agents.sentinel.sample import SAMPLE_NAME, sample_csv
from agents.sentinel.sanctions import Screener
from services.database import Database
from services.settings import Settings

PLANTED = {
    "structuring",
    "pass_through",
    "round_trip",
    "fan_in",
    "fan_out",
    "blacklisted_country",
    "sanctions_match",
}


@pytest.fixture(scope="module")
def store(tmp_path_factory):
    settings = Settings(home=tmp_path_factory.mktemp("sample"))
    store = TransactionStore(Database(settings), settings)
    store.ingest(BytesIO(sample_csv()), SAMPLE_NAME)
    return store


def test_the_sample_imports_cleanly_and_is_the_same_when_made_again(store):
    sample_csv.cache_clear()
    again = store.ingest(BytesIO(sample_csv()), SAMPLE_NAME)
    assert (again.accepted, again.duplicates, again.rejected, again.notices) == (0, 996, [], [])


def test_every_planted_scheme_is_found_and_no_ordinary_payment_is_above_low(store):
    cases = detect(store.select(), load_rules(None), Screener.load([]), None).cases
    found, serious = set(), []
    for case in cases:
        rows = store.get(case.transaction_ids)
        if all(row["originator_account"].startswith("AC-3") for row in rows):
            found |= {hit.rule_id for hit in case.rule_hits}
        elif case.severity != "low":
            serious.append(case)
    assert found >= PLANTED
    assert serious == []
