"""An answer drawn from the guides."""

from dataclasses import dataclass
from typing import Any, Literal

Specialist = Literal["loan", "investment", "support"]


@dataclass(frozen=True)
class KnowledgeAnswer:
    text: str
    """Already in the language that was asked for."""
    structured_data: dict[str, Any] | None
    specialist: Specialist
    answered: bool
    decision: str
    """For the trace. It never quotes the question."""
