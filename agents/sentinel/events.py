"""What a run reports while it works. The pages, the SSE route and the command all listen."""

import logging
from collections.abc import Callable
from datetime import datetime
from typing import Any, Literal

from pydantic import BaseModel, Field

from services.clock import Clock
from services.errors import PayanError, log_unexpected

logger = logging.getLogger(__name__)

Kind = Literal["on_node_start", "on_tool_call", "on_node_end", "on_artifact", "on_error", "final"]


class Event(BaseModel):
    event: Kind
    run_id: str
    graph: Literal["sentinel"] = "sentinel"
    node: str
    ts: datetime
    data: dict[str, Any] = {}
    ethos_version: str | None = Field(default=None, serialization_alias="ethosVersion")
    tool: str | None = None
    type: Literal["alert"] | None = None
    error: dict[str, str] | None = None


OnEvent = Callable[[Event], None]


class Reporter:
    """Stamps one run's events and keeps its errors. A listener that fails is dropped."""

    def __init__(self, run_id: str, clock: Clock, listener: OnEvent | None) -> None:
        self.run_id = run_id
        self.errors: list[dict[str, str]] = []
        self._clock = clock
        self._listener = listener

    def emit(self, event: Kind, node: str, data: dict[str, Any], **fields: Any) -> None:
        if self._listener is None:
            return
        try:
            self._listener(
                Event(
                    event=event,
                    run_id=self.run_id,
                    node=node,
                    ts=self._clock(),
                    data=data,
                    **fields,
                )
            )
        except Exception as error:
            log_unexpected(logger, "A run's listener", error)
            self._listener = None

    def error(self, node: str, error: PayanError, **data: Any) -> None:
        self.errors.append(error.body())
        self.emit("on_error", node, data, error=error.body())
