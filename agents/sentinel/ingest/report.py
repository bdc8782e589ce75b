"""What became of an upload."""

from dataclasses import dataclass
from datetime import datetime

from pydantic import BaseModel


@dataclass(frozen=True, slots=True)
class Rejected:
    row: int
    """As a spreadsheet shows it, so the header is usually row 1."""
    reason: str


class IngestReport(BaseModel):
    ingest_job_id: str
    accepted: int
    duplicates: int
    rejected: list[Rejected]
    notices: list[str]


class IngestJob(BaseModel):
    ingest_job_id: str
    name: str
    created_at: datetime
    accepted: int
    duplicates: int
    rejected: int
    notices: list[str]
