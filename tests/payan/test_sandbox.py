import json
from decimal import Decimal

import pytest

from agents.assistant.bank import Bank
from services.database import Database
from services.settings import Settings


@pytest.fixture
def bank(tmp_path, monkeypatch):
    monkeypatch.setenv("PAYAN_HOME", str(tmp_path))
    return Bank(Database(Settings()))


def test_reset_reaches_a_bank_that_is_in_use(payan, bank):
    payment = bank.prepare_payment("asha", "meena@sandbox", Decimal(500), "upi")
    bank.confirm_payment("asha", payment.id, "2468")
    run = payan("sandbox", "reset")
    assert run.status == 0 and "asha  ₹2,50,000" in run.out
    assert bank.accounts("asha")[0].balance == 250_000


def test_feedback_is_exported_as_json_or_as_inert_csv(payan, bank):
    bank.add_feedback("asha", "=நன்றி", 4)
    [record] = json.loads(payan("sandbox", "feedback", "--json").out)["feedback"]
    assert (record["user_id"], record["text"], record["rating"]) == ("asha", "=நன்றி", 4)
    assert payan("sandbox", "feedback").out.splitlines()[1].endswith('"asha",4,"\'=நன்றி"')
