"""Server-sent events from blocking work, which goes on when its client has gone."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable

from fastapi.sse import KEEPALIVE_COMMENT, EventSourceResponse, format_sse_event

from services.errors import PayanError, log_unexpected

logger = logging.getLogger(__name__)

Send = Callable[[str, str], None]
"""Takes an event's name, and its data."""

_KEEP_ALIVE_SECONDS = 15


async def event_stream(work: Callable[[Send], object]) -> EventSourceResponse:
    """A fault before the first event is raised, and so gets its own HTTP status.

    After that the status has been sent, and the work must report its faults as events. A route that
    yields would send 200 at once, and could not answer with plain JSON instead.
    """
    loop = asyncio.get_running_loop()
    frames: asyncio.Queue[bytes | PayanError | None] = asyncio.Queue()

    def put(frame: bytes | PayanError | None) -> None:
        loop.call_soon_threadsafe(frames.put_nowait, frame)

    def run() -> None:
        try:
            work(lambda name, data: put(format_sse_event(event=name, data_str=data)))
        except PayanError as error:
            put(error)
        except Exception as error:
            log_unexpected(logger, "A stream", error)
            put(PayanError())
        else:
            put(None)

    async def body(frame: bytes | PayanError | None) -> AsyncIterator[bytes]:
        while isinstance(frame, bytes):
            yield frame
            try:
                frame = await asyncio.wait_for(frames.get(), _KEEP_ALIVE_SECONDS)
            except TimeoutError:
                frame = KEEPALIVE_COMMENT

    # The loop waits for its executor when it shuts down, so a stopping server finishes the work.
    loop.run_in_executor(None, run)
    first = await frames.get()
    if isinstance(first, PayanError):
        raise first
    headers = {"Cache-Control": "no-cache", "X-Accel-Buffering": "no"}
    return EventSourceResponse(body(first), headers=headers)
