"""`payan monitor`."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from payan.options import AsJson, MoreSanctions, Org, Sanctions, sanctions_files
from payan.printing import print_json, print_lines
from services.language import Text, counted
from services.organisation import DEFAULT_ORG
from services.runtime.memory import loading_for_good
from services.settings import Settings, load_settings

if TYPE_CHECKING:
    from agents.sentinel.events import Event
    from agents.sentinel.ingest import IngestReport
    from agents.sentinel.sentinel import Sentinel

_LINES_SHOWN = 20


def monitor(
    file: Annotated[Path, typer.Argument(help="Transactions: CSV, gzipped CSV or xlsx.")],
    more_sanctions: MoreSanctions = None,
    sanctions: Sanctions = None,
    columns: Annotated[
        list[str] | None,
        typer.Option("--map", metavar="FIELD=HEADING", help="For a heading that is not known."),
    ] = None,
    date_order: Annotated[
        Literal["dmy", "mdy"] | None,
        typer.Option(case_sensitive=False, help="For dates such as 01/02/2026."),
    ] = None,
    org: Org = DEFAULT_ORG,
    as_json: AsJson = False,
) -> None:
    """Store a file's transactions, analyse them, and list the alerts that concern them."""
    if not all("=" in pair for pair in columns or ()):
        raise typer.BadParameter("write --map as FIELD=HEADING.")
    mapping = dict(pair.split("=", 1) for pair in columns or ())
    settings = load_settings()
    lists = sanctions_files(sanctions, more_sanctions) or settings.sanctions
    sentinel = _sentinel(settings.model_copy(update={"sanctions": lists}))

    from agents.sentinel.receipt import receipt
    from agents.sentinel.selection import Selection

    # A first run has to embed the regulations, which takes the second core while the file is read.
    # It begins with the reading, so that a file that cannot be opened waits for no model.
    with ThreadPoolExecutor(1) as background:
        prepare = cache(lambda: background.submit(sentinel.regulations.warm))
        report = _ingest(sentinel, file, mapping, date_order, org, prepare)
        run = sentinel.monitor(Selection(ingest_job_id=report.ingest_job_id), _tell_event, org=org)
    if sentinel.outbox.channels:
        sentinel.outbox.deliver_due()
        if waiting := sentinel.outbox.waiting():
            _tell(f"Waiting for the server or the next run: {counted(waiting, 'notification')}.")
    alerts = sentinel.alerts.get_many(run.alert_ids, org=org)
    result = receipt(report) | {
        "run": run.model_dump(mode="json", exclude={"alert_ids"}),
        "alerts": [alert.model_dump(mode="json") for alert in alerts],
    }
    if as_json:
        print_json(result)
    else:
        print_lines(_lines(result))


@loading_for_good()
def _sentinel(settings: Settings) -> Sentinel:
    from agents.sentinel.sentinel import Sentinel
    from services.database import Database

    sentinel = Sentinel(settings, Database(settings))
    sentinel.load()
    return sentinel


def _ingest(
    sentinel: Sentinel,
    path: Path,
    mapping: dict[str, str],
    date_order: Literal["dmy", "mdy"] | None,
    org: str,
    on_progress: Callable[[], object],
) -> IngestReport:
    from services.tables import AmbiguousDatesError, TableError

    told = 0

    def progress(share: float) -> None:
        nonlocal told
        on_progress()
        if (tenths := int(share * 10)) > told:
            told = tenths
            _tell(f"Reading: {tenths * 10}%")

    try:
        with path.open("rb") as file:
            report = sentinel.transactions.ingest(
                file, path.name, mapping=mapping, date_order=date_order, progress=progress, org=org
            )
    except OSError as error:
        cause = error.strerror or "it is not a plain file"
        raise TableError(Text("The file cannot be opened: {cause}.", {"cause": cause})) from None
    except AmbiguousDatesError as error:
        raise AmbiguousDatesError(
            Text("{cause} Add --date-order dmy or --date-order mdy.", {"cause": error.text})
        ) from None
    for source in sentinel.screener.lists:
        _tell(f"Sanctions list: {source.name}, {source.date or 'undated'}")
        print_lines(source.notices, sys.stderr)
    return report


def _tell_event(event: Event) -> None:
    if event.event == "on_node_end":
        _tell(f"{event.node}: {event.data['decision']}")
    elif event.error:
        _tell(f"{event.node}: {event.error['message']}")


def _tell(line: str) -> None:
    print_lines([line], file=sys.stderr)


def _lines(result: dict[str, Any]) -> Iterator[str]:
    run = result["run"]
    yield (
        f"Accepted {result['accepted']:,}, duplicates {result['duplicates']:,}, "
        f"rejected {result['rejected_count']:,}"
    )
    yield from _some([f"Row {row['row']}: {row['reason']}" for row in result["rejected"]])
    yield from result["notices"]
    for rule in run["rules"]:
        if rule["status"] != "ran":
            yield f"Rule {rule['rule_id']} {rule['status']}: {rule['note']}"
    counts = ", ".join(f"{count:,} {name}" for name, count in reversed(run["by_severity"].items()))
    yield f"Alerts: {len(result['alerts']):,} ({counts}), of which {run['new_alerts']:,} new"
    yield from _some(
        [
            f"{alert['id']}  {alert['severity']:<6}  {alert['score']:.2f}  "
            f"{counted(len(alert['transaction_ids']), 'transaction'):>17}  "
            + ", ".join(dict.fromkeys(hit["rule_id"] for hit in alert["rule_hits"]))
            for alert in result["alerts"]
        ]
    )


def _some(lines: list[str]) -> Iterator[str]:
    yield from (f"  {line}" for line in lines[:_LINES_SHOWN])
    if len(lines) > _LINES_SHOWN:
        yield "  Add --json for the rest."
