"""What routes ask FastAPI to hand them."""

import asyncio
import threading
from collections.abc import Callable
from typing import Annotated, TypeVar

from fastapi import Depends, Request
from starlette.concurrency import run_in_threadpool

from agents.access.roles import Holder
from agents.hub import Hub
from services.llm import Awaited

Reply = TypeVar("Reply")


async def _hub(request: Request) -> Hub:
    hub: Hub = request.app.state.hub
    return hub


async def _holder(request: Request) -> Holder:
    holder: Holder = request.state.holder
    return holder


CurrentHub = Annotated[Hub, Depends(_hub)]
CurrentHolder = Annotated[Holder, Depends(_holder)]
"""For routes that are not public."""


async def while_connected(request: Request, work: Callable[[Awaited], Reply]) -> Reply:
    """Run blocking work, letting it see when the client has gone. The body must have been read."""
    gone = threading.Event()

    async def watch() -> None:
        while (await request.receive())["type"] != "http.disconnect":
            pass
        gone.set()

    watcher = asyncio.create_task(watch())
    try:
        return await run_in_threadpool(work, lambda: not gone.is_set())
    finally:
        watcher.cancel()
