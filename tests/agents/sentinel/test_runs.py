import time
from concurrent.futures import ThreadPoolExecutor
from multiprocessing import get_context

import pytest

from agents.sentinel import transaction_agent
from agents.sentinel.alerts import wording
from agents.sentinel.sentinel import Selection
from services.errors import PayanError
from tests.support.monitoring import (
    LISTED,
    QUIET,
    MovableClock,
    analyse,
    deposits,
    make_sentinel,
    upload,
)
from tests.support.processes import wait_until


@pytest.fixture
def sentinel(tmp_path):
    return make_sentinel(tmp_path)


def broken(*_arguments):
    raise RuntimeError("a secret")


def agents(run):
    return [step.agent for step in run.trace]


def test_a_run_cites_files_routes_and_is_recorded(tmp_path, database_url):
    sentinel, events = make_sentinel(tmp_path, database_url=database_url), []
    run = analyse(sentinel, QUIET + LISTED + deposits(1, 5), events.append)

    assert agents(run) == ["transaction", "regulatory", "alert"]
    high, medium = sentinel.alerts.get_many(run.alert_ids)
    assert (high.transaction_ids, high.queue) == (["L1"], "escalation")
    assert (medium.transaction_ids, medium.queue) == (["S1", "S2", "S3", "S4", "S5"], "compliance")
    assert run.citations_count == len(high.regulatory_snippets + medium.regulatory_snippets) > 0
    assert [e.data["alert_id"] for e in events if e.event == "on_artifact"] == run.alert_ids
    assert (run.status, run.transactions, run.new_alerts) == ("finished", 7, 2)
    assert sentinel.runs() == [run]


def test_quiet_transactions_stop_after_the_first_agent(sentinel):
    run = analyse(sentinel, QUIET)
    assert (agents(run), run.alert_ids) == (["transaction"], [])


def test_a_case_that_needs_no_citation_skips_the_regulatory_agent(sentinel, monkeypatch):
    monkeypatch.setattr("agents.sentinel.graph.needs_citation", lambda case: False)
    assert agents(analyse(sentinel, deposits(1, 5))) == ["transaction", "alert"]


def test_running_again_changes_nothing_however_the_rows_are_selected(sentinel):
    rows = LISTED + deposits(1, 5)
    first = analyse(sentinel, rows)
    before = sentinel.alerts.page()

    assert analyse(sentinel, rows).alert_ids == first.alert_ids
    assert sentinel.monitor(Selection(transaction_ids=["S3"])).alert_ids == first.alert_ids[1:]
    window = Selection(window={"from": "2025-03-02T14:00:00+05:30", "to": "2025-03-02T10:00:00Z"})
    assert sentinel.monitor(window).alert_ids == first.alert_ids[:1]
    assert sentinel.alerts.page() == before


def test_runs_at_once_raise_each_alert_once(tmp_path, database_url):
    servers = [make_sentinel(tmp_path, database_url=database_url) for _ in range(4)]
    sentinel = servers[0]
    selection = upload(sentinel, LISTED + deposits(1, 5))
    with ThreadPoolExecutor(4) as pool:
        runs = list(pool.map(lambda server: server.monitor(selection), servers))

    assert sum(run.new_alerts for run in runs) == sentinel.alerts.page().total == 2
    assert all(run.alert_ids == runs[0].alert_ids for run in runs)


def test_a_later_upload_grows_the_open_alert(sentinel):
    (id,) = analyse(sentinel, deposits(1, 5)).alert_ids
    sentinel.alerts.acknowledge(id, "acknowledged", "analyst")

    run = analyse(sentinel, deposits(6, 7))

    assert (run.alert_ids, run.new_alerts, run.extended_alerts) == ([id], 0, 1)
    alert = sentinel.alerts.get(id)
    assert alert.transaction_ids == [f"S{n}" for n in range(1, 8)]
    assert alert.total_usd == sum(9400 + 37 * n for n in range(1, 8))
    assert "7 transactions" in alert.audience_summaries.front
    assert alert.ack.acked_by == "analyst"
    assert sentinel.alerts.audit(id)[-1].event == "alert_extended"


def test_a_closed_case_comes_back_only_with_new_transactions(sentinel):
    (id,) = analyse(sentinel, deposits(1, 5)).alert_ids
    closed = sentinel.alerts.acknowledge(id, "closed", "analyst")
    assert analyse(sentinel, deposits(1, 5)).new_alerts == 0

    (new,) = analyse(sentinel, deposits(6, 7)).alert_ids

    assert sentinel.alerts.get(new).related_alert_ids == [id]
    assert sentinel.alerts.get(id) == closed


def test_only_compliance_and_legal_read_of_a_suspicion_report(sentinel):
    rows = [row.replace("L-1", "STR suspicious") for row in LISTED] + deposits(1, 5)
    alerts = sentinel.alerts.get_many(analyse(sentinel, rows).alert_ids)

    assert len(alerts) == 2
    for alert in alerts:
        front = " ".join([alert.audience_summaries.front, *alert.recommended_actions]).lower()
        assert "suspic" not in front and "report" not in front
        assert "suspicious transaction report" in " ".join(alert.compliance_actions)


def test_the_ethos_gate_withholds_one_alert_and_the_run_goes_on(sentinel, monkeypatch):
    monkeypatch.setitem(wording._FRONT_STEP, "high", "We have filed an STR.")
    events = []
    run = analyse(sentinel, LISTED + deposits(1, 5), events.append)

    (error,) = [event for event in events if event.event == "on_error"]
    assert error.error["error_code"] == "ETHOS_VIOLATION"
    assert error.data == {"transaction_id": "L1", "violations": ["$.audience_summaries.front: not"]}
    assert (run.status, run.new_alerts, run.withheld_alerts) == ("finished", 1, 1)


def test_an_alert_is_raised_without_citations_and_gains_them_later(sentinel, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(sentinel.regulations, "cite", broken)
        run = analyse(sentinel, LISTED)
    assert [error["error_code"] for error in run.errors] == ["CITATIONS_UNAVAILABLE"]

    assert analyse(sentinel, LISTED).extended_alerts == 1
    assert sentinel.alerts.get(run.alert_ids[0]).regulatory_snippets


def test_a_failed_run_reports_ends_and_is_recorded(sentinel, monkeypatch):
    monkeypatch.setattr(transaction_agent, "detect", broken)
    events = []
    with pytest.raises(PayanError):
        analyse(sentinel, LISTED, events.append)

    assert [e.event for e in events] == ["on_node_start", "on_error", "on_node_end", "final"]
    assert "secret" not in str(events)
    assert sentinel.runs()[0].status == "failed"


def test_a_listener_that_fails_loses_no_alert(sentinel):
    assert analyse(sentinel, LISTED, broken).new_alerts == 1


def test_a_run_is_running_until_its_process_is_killed(tmp_path, database_url):
    clock, context = MovableClock(), get_context("spawn")
    sentinel = make_sentinel(tmp_path, clock, database_url=database_url)
    begun = context.Event()
    other = context.Process(target=hang_in_a_run, args=(tmp_path, database_url, begun))
    other.start()
    try:
        assert begun.wait(120)
        clock.advance(minutes=1)
        finished = analyse(sentinel, QUIET)
        assert [run.status for run in sentinel.runs()] == ["finished", "running"]
    finally:
        other.kill()
        other.join()

    wait_until(lambda: sentinel.runs()[1].status == "failed", "the lock to be freed")
    first, killed = sentinel.runs()
    assert first == finished
    assert [error["error_code"] for error in killed.errors] == ["RUN_INTERRUPTED"]


def hang_in_a_run(folder, database_url, begun):
    def hang(_event):
        begun.set()
        time.sleep(600)

    analyse(make_sentinel(folder, database_url=database_url), LISTED, hang)


def test_each_listed_party_that_one_customer_pays_is_named(sentinel):
    second = "L2,2025-03-02T10:00:00,500,USD,L-1,L-3,Brannoch Teskavar"
    (alert,) = sentinel.alerts.get_many(analyse(sentinel, [*LISTED, second]).alert_ids)

    assert [hit.evidence["transaction_ids"] for hit in alert.rule_hits] == [["L1"], ["L2"]]
    assert all(name in alert.rationale_summary for name in ("VORLANTHE", "TESKAVAR"))
    cited = [(snippet.rule_id, snippet.id) for snippet in alert.regulatory_snippets]
    assert len(cited) == len(set(cited))


def test_a_round_trip_is_worded_without_overstating_or_repeating(sentinel):
    rows = [
        f"R{n},2025-03-0{n + 1}T09:00:00,{900_000 - 10_000 * n},USD,{'ABCD'[n]},{'BCDA'[n]},"
        for n in range(4)
    ]
    (alert,) = sentinel.alerts.get_many(analyse(sentinel, rows).alert_ids)

    assert alert.classifications == ["round-tripping"]
    assert alert.rationale_summary.endswith(". Found more than once: large_amount 4 times.")
    for summary in dict(alert.audience_summaries).values():
        assert "USD 3,540,000.00 gross, counting the same money at each hop" in summary


def test_separate_payments_are_not_said_to_be_the_same_money(sentinel):
    (alert,) = sentinel.alerts.get_many(analyse(sentinel, deposits(1, 5)).alert_ids)
    assert "5 transactions (USD 47,555.00 gross) on" in alert.audience_summaries.front
