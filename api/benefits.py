"""The benefits finder over HTTP."""

from typing import Annotated, Any

from fastapi import APIRouter, Body, Request, Response

from agents.benefits.answer import Answer
from api.dependencies import CurrentHub, while_connected

router = APIRouter()


@router.post("/benefits", response_model=Answer)
async def find_benefits(
    fields: Annotated[dict[str, Any], Body()], request: Request, hub: CurrentHub
) -> Response:
    """The supervisor validates the fields, so that a refusal is traced and checked too."""
    result = await while_connected(request, lambda awaited: hub.finder.ask(fields, awaited=awaited))
    status = result.error.status if result.error else 200
    return Response(result.answer.model_dump_json(), status, media_type="application/json")
