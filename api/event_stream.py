"""Server-sent events from blocking work, which goes on when its client has gone."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable

from starlette.responses import StreamingResponse

from services.errors import PayanError, log_unexpected

logger = logging.getLogger(__name__)

Send = Callable[[str, str], None]
"""Takes an event's name, and its data as one line."""

_KEEP_ALIVE_SECONDS = 15


async def event_stream(work: Callable[[Send], object]) -> StreamingResponse:
    """A fault before the first event is raised, and so gets its own HTTP status.

    After that the status has been sent, and the work must report its faults as events.
    """
    loop = asyncio.get_running_loop()
    frames: asyncio.Queue[str | PayanError | None] = asyncio.Queue()

    def put(frame: str | PayanError | None) -> None:
        loop.call_soon_threadsafe(frames.put_nowait, frame)

    def run() -> None:
        try:
            work(lambda name, data: put(f"event: {name}\ndata: {data}\n\n"))
        except PayanError as error:
            put(error)
        except Exception as error:
            log_unexpected(logger, "A stream", error)
            put(PayanError())
        else:
            put(None)

    async def body(frame: str | PayanError | None) -> AsyncIterator[str]:
        while isinstance(frame, str):
            yield frame
            try:
                frame = await asyncio.wait_for(frames.get(), _KEEP_ALIVE_SECONDS)
            except TimeoutError:
                frame = ": working\n\n"

    # The loop waits for its executor when it shuts down, so a stopping server finishes the work.
    loop.run_in_executor(None, run)
    first = await frames.get()
    if isinstance(first, PayanError):
        raise first
    headers = {"Cache-Control": "no-cache", "X-Accel-Buffering": "no"}
    return StreamingResponse(body(first), headers=headers, media_type="text/event-stream")
