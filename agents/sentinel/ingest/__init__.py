"""Reads transaction files into the database, once each, and hands them to the rules."""

from agents.sentinel.ingest.errors import (
    RatesFileError,
    UnknownJobError,
    UnknownTransactionsError,
)
from agents.sentinel.ingest.fields import FIELDS, Fields
from agents.sentinel.ingest.report import IngestJob, IngestReport, Rejected
from agents.sentinel.ingest.store import TransactionStore

__all__ = [
    "FIELDS",
    "Fields",
    "IngestJob",
    "IngestReport",
    "RatesFileError",
    "Rejected",
    "TransactionStore",
    "UnknownJobError",
    "UnknownTransactionsError",
]
