"""Whether the server is ready."""

from fastapi import APIRouter

from api.dependencies import CurrentHub
from services.llm import setup_problem

router = APIRouter()


@router.get("/api/health")
def health(hub: CurrentHub) -> dict[str, object]:
    if hub.failure:
        raise type(hub.failure)(hub.failure.text)
    model = hub.finder.rewriter
    problem = setup_problem(hub.settings)
    return {
        "status": "ok" if hub.ready.is_set() else "starting",
        "llm": {
            "mode": hub.settings.llm,
            "model": model and model.name,
            "available": bool(model and model.available()),
            "remote": bool(model and model.remote),
            **({"problem": problem} if problem else {}),
        },
    }
