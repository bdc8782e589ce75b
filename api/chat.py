"""The banking assistant over HTTP."""

from fastapi import APIRouter, Request

from agents.assistant.messages import DEFAULT_CUSTOMER, ChatReply, ChatRequest, Identifier
from api.dependencies import CurrentHub, while_connected

router = APIRouter()


@router.post("/api/chat")
async def chat(turn: ChatRequest, request: Request, hub: CurrentHub) -> ChatReply:
    return await while_connected(request, lambda awaited: hub.assistant.chat(turn, awaited))


@router.delete("/api/chat/{session_id:path}")
def erase_conversation(
    session_id: Identifier, hub: CurrentHub, user_id: Identifier = DEFAULT_CUSTOMER
) -> dict[str, bool]:
    """The answer is the same whether or not there was such a conversation."""
    hub.assistant.erase(user_id, session_id)
    return {"success": True}
