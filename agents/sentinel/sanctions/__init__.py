"""Screens names against sanctions lists as their publishers issue them."""

from agents.sentinel.sanctions.entries import ListInfo, SanctionsFileError
from agents.sentinel.sanctions.screener import NameMatch, Screener

__all__ = ["ListInfo", "NameMatch", "SanctionsFileError", "Screener"]
