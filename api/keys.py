"""Access keys over HTTP: whose key this is, and a key for a visitor to a shared demo."""

from datetime import datetime

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel

from agents.access.roles import Holder
from api.access import client_address
from api.dependencies import CurrentHolder, CurrentHub

router = APIRouter(prefix="/api")


class VisitorKey(BaseModel):
    key: str
    user_id: str | None
    expires_at: datetime | None


@router.get("/me")
def me(holder: CurrentHolder) -> Holder:
    return holder


@router.post("/visitors", status_code=201)
def add_visitor(request: Request, response: Response, hub: CurrentHub) -> VisitorKey:
    """Only with PAYAN_VISITORS: a customer's key, for a new sandbox customer."""
    key, secret = hub.gate.welcome_visitor(client_address(request))
    response.headers["Cache-Control"] = "no-store"
    return VisitorKey(key=secret, user_id=key.holder.customer, expires_at=key.holder.expires_at)
