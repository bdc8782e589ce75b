"""Whether the server is ready, and what it is doing without. Public, so it gives names alone."""

import asyncio

from fastapi import APIRouter

from agents.hub import Hub
from api.dependencies import CurrentHub
from services.llm import setup_problem
from vectorstore.models.files import Download, current_download

router = APIRouter()


@router.get("/api/health")
async def health(hub: CurrentHub) -> dict[str, object]:
    if failure := hub.failure:
        # A fresh error, since raising the one that is kept would grow its traceback each time.
        raise type(failure)(failure.text)
    # Not FastAPI's threads: requests that wait for a hung database can take up all of those.
    return await asyncio.to_thread(_report, hub)


def _report(hub: Hub) -> dict[str, object]:
    status = "ok" if hub.ready.is_set() else "starting"
    model = hub.finder.rewriter
    available = bool(model and model.available())
    download = current_download()
    problem = setup_problem(hub.settings)
    # With `auto`, having no model is normal.
    model_missing = hub.settings.llm not in ("auto", "off") and not available
    return {
        "status": status,
        "degraded": hub.degraded() + (["llm"] if model_missing else []),
        "problems": [
            {"part": part, "error_code": error.code, "message": str(error)}
            for part, error in hub.damage().items()
        ],
        **({"download": _described(download)} if download else {}),
        "llm": {
            "mode": hub.settings.llm,
            "model": model and model.name,
            "available": available,
            "remote": bool(model and model.remote),
            **({"problem": problem} if problem else {}),
        },
    }


def _described(download: Download) -> dict[str, object]:
    return {name: getattr(download, name) for name in ("megabytes", "percent", "stalled")}
