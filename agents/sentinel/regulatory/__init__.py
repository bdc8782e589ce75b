"""Finds the regulation and the house principles that bear on an alert."""

from agents.sentinel.regulatory.regulations import Regulations
from agents.sentinel.regulatory.snippet import Snippet

__all__ = ["Regulations", "Snippet"]
