import subprocess
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from threading import Barrier

import pytest
from sqlalchemy.exc import IntegrityError

from agents.assistant.bank import ledger
from services.clock import utc_now
from services.errors import PayanError
from tests.support.fixed import ROOT


@pytest.fixture
def present(clock):
    """Other processes go by the real time."""
    clock.now = utc_now()


def in_threads(work, arguments):
    start = Barrier(len(arguments))

    def run(argument):
        start.wait()
        try:
            return work(argument)
        except PayanError as error:
            return error.code

    with ThreadPoolExecutor(len(arguments)) as pool:
        return Counter(pool.map(run, arguments))


def in_processes(count, *arguments):
    command = [sys.executable, "-m", "tests.support.payer", *arguments]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with ExitStack() as stack:
        payers = [
            stack.enter_context(subprocess.Popen(command, cwd=ROOT, **pipes)) for _ in range(count)
        ]
        for payer in payers:
            assert payer.stdout.readline() == "ready\n"
        for payer in payers:
            payer.stdin.close()
        return [(payer.stdout.read().strip(), payer.wait()) for payer in payers]


def test_threads_confirming_one_payment_get_one_receipt(bank, prepare, balance):
    receipts = in_threads(lambda p: bank.confirm_payment("asha", p, "2468"), [prepare(500)] * 8)
    assert list(receipts.values()) == [8]
    assert balance() == 249_500


def test_competing_payments_cannot_overdraw(bank, prepare, balance):
    payments = [prepare(100_000, "transfer") for _ in range(6)]
    outcomes = in_threads(lambda p: bank.confirm_payment("asha", p, "2468").status, payments)
    assert outcomes == {"completed": 2, "INSUFFICIENT_FUNDS": 4}
    assert balance() == 50_000


def test_wrong_pins_sent_together_are_all_counted(bank, prepare):
    outcomes = in_threads(lambda p: bank.confirm_payment("asha", p, "0000"), [prepare(1)] * 8)
    assert outcomes == {"WRONG_PIN": 2, "PIN_LOCKED": 6}


def test_readers_collect_a_due_mandate_once(pay, balance, clock):
    pay(100, frequency="daily")
    clock.advance(days=3)
    assert in_threads(balance, ["asha"] * 8) == {249_700: 8}


def test_processes_confirming_one_payment_get_one_receipt(present, prepare, balance, tmp_path):
    [(_receipt, status)] = set(in_processes(3, tmp_path, prepare(500)))
    assert (status, balance()) == (0, 249_500)


def test_simultaneous_first_starts_migrate_and_seed_once(database, tmp_path):
    assert in_processes(3, tmp_path) == [("250000.00", 0)] * 3


@pytest.mark.parametrize("after", ["UPDATE bank_accounts", "UPDATE bank_payments"])
def test_a_killed_payment_leaves_nothing_and_can_be_retried(
    present, bank, prepare, balance, tmp_path, after
):
    payment = prepare(500)
    [(output, status)] = in_processes(1, tmp_path, payment, after)
    assert output == "" and status not in (0, 1)
    assert (balance(), bank.payment("asha", payment).status) == (250_000, "pending")
    assert bank.confirm_payment("asha", payment, "2468").balance_after == 249_500


def test_the_database_itself_refuses_overdrafts_and_double_posting(bank, database, pay):
    sides = ledger.Side("asha-savings", ""), ledger.Side(ledger.CLEARING, "")
    for reference, paise, rule in [
        (pay(1).id, 100, "(?i)unique"),
        ("new", 25_000_000, "no_overdraft"),
    ]:
        movement = ledger.Movement(reference, bank.today(), *sides, paise, "transfers")
        with pytest.raises(IntegrityError, match=rule), database.write() as connection:
            ledger.post(connection, [movement])
