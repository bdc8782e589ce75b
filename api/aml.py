"""Transaction monitoring over HTTP."""

from typing import Annotated, Any, Literal

from fastapi import APIRouter, Form, Query, Response, UploadFile
from pydantic import BaseModel, Field, TypeAdapter, ValidationError
from starlette.concurrency import run_in_threadpool

from agents.sentinel.alerts import Alert, AuditEntry, Classification, Dashboard, Severity, Status
from agents.sentinel.events import Event
from agents.sentinel.receipt import receipt
from agents.sentinel.selection import Selection
from api.dependencies import CurrentHolder, CurrentHub
from api.event_stream import Send, event_stream
from services import bounds
from services.errors import InvalidRequestError
from services.language import Text, _

router = APIRouter(prefix="/api/aml")

_MAPPING = TypeAdapter(dict[str, str])


class MonitorRequest(Selection):
    stream: bool = Field(default=True, exclude=True)


class Filters(BaseModel):
    severity: Severity | None = None
    status: Status | None = None
    classification: Classification | None = None
    search: str | None = Field(default=None, max_length=bounds.NEED_CHARS)


class PagedFilters(Filters):
    limit: int = Field(default=bounds.ALERTS_PER_PAGE, ge=1)
    """A larger one is cut to the bound."""
    offset: int = Field(default=0, ge=0, lt=2**31)


class Alerts(BaseModel):
    alerts: list[Alert]
    total: int
    next_offset: int | None


class AckRequest(BaseModel):
    status: Status
    note: str | None = Field(default=None, max_length=bounds.NOTE_CHARS)
    who: str = Field(default="api", max_length=bounds.NAME_CHARS)
    """With an access key, its holder is recorded instead."""


@router.post("/transactions/ingest")
def ingest(
    file: list[UploadFile],
    hub: CurrentHub,
    holder: CurrentHolder,
    mapping: Annotated[str, Form()] = "{}",
    date_order: Annotated[Literal["dmy", "mdy"] | None, Form()] = None,
) -> dict[str, Any]:
    """`mapping` is a JSON object, from a field's name to its heading in the file."""
    if len(file) > 1:
        raise InvalidRequestError(_("Send one file at a time."))
    try:
        headings = _MAPPING.validate_json(mapping)
    except ValidationError:
        raise InvalidRequestError(
            Text("The field mapping must be a JSON object, from field names to headings.")
        ) from None
    report = hub.sentinel.transactions.ingest(
        file[0].file,
        file[0].filename or "",
        mapping=headings,
        date_order=date_order,
        org=holder.org,
    )
    return receipt(report)


@router.get("/transactions/ingest/{job_id}/rejected.csv")
def rejected_rows(job_id: str, hub: CurrentHub, holder: CurrentHolder) -> Response:
    return _download(hub.sentinel.transactions.rejected_csv(job_id, org=holder.org), "rejected.csv")


@router.post("/monitor")
async def monitor(request: MonitorRequest, hub: CurrentHub, holder: CurrentHolder) -> Response:
    """Server-sent events, the last named `final`. With `stream: false`, that event's data alone."""
    if not request.stream:
        run = await run_in_threadpool(lambda: hub.sentinel.monitor(request, org=holder.org))
        return Response(run.model_dump_json(), media_type="application/json")

    def work(send: Send) -> None:
        def forward(event: Event) -> None:
            send(event.event, event.model_dump_json(by_alias=True, exclude_none=True))

        hub.sentinel.monitor(request, forward, org=holder.org)

    return await event_stream(work)


@router.get("/runs")
def runs(hub: CurrentHub, holder: CurrentHolder) -> dict[str, Any]:
    return {"runs": [run.model_dump(mode="json") for run in hub.sentinel.runs(org=holder.org)]}


@router.get("/summary")
def summary(hub: CurrentHub, holder: CurrentHolder) -> Dashboard:
    return hub.sentinel.alerts.summary(org=holder.org)


@router.get("/alerts")
def alerts(
    filters: Annotated[PagedFilters, Query()], hub: CurrentHub, holder: CurrentHolder
) -> Alerts:
    """Most urgent first."""
    limit = min(filters.limit, bounds.ALERTS_PER_PAGE)
    page = hub.sentinel.alerts.page(
        **filters.model_dump(exclude={"limit"}), limit=limit, org=holder.org
    )
    end = filters.offset + limit
    return Alerts(**dict(page), next_offset=end if end < page.total else None)


@router.get("/alerts.csv")
def export(
    filters: Annotated[Filters, Query()], hub: CurrentHub, holder: CurrentHolder
) -> Response:
    return _download(hub.sentinel.alerts.export_csv(**dict(filters), org=holder.org), "alerts.csv")


@router.get("/alerts/{id}")
def alert(id: str, hub: CurrentHub, holder: CurrentHolder) -> Alert:
    return hub.sentinel.alerts.get(id, org=holder.org)


@router.post("/alerts/{id}/ack")
def acknowledge(id: str, request: AckRequest, hub: CurrentHub, holder: CurrentHolder) -> Alert:
    who = holder.name or request.who
    return hub.sentinel.alerts.acknowledge(id, request.status, who, request.note, org=holder.org)


@router.get("/alerts/{id}/audit")
def audit(id: str, hub: CurrentHub, holder: CurrentHolder) -> dict[str, list[AuditEntry]]:
    return {"entries": hub.sentinel.alerts.audit(id, org=holder.org)}


def _download(content: bytes, name: str) -> Response:
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return Response(content, headers=headers, media_type="text/csv")
