"""The banking assistant over HTTP."""

from fastapi import APIRouter, Request

from agents.assistant.messages import DEFAULT_CUSTOMER, ChatReply, ChatRequest, Identifier
from api.dependencies import CurrentHolder, CurrentHub, while_connected

router = APIRouter()


@router.post("/api/chat")
async def chat(
    turn: ChatRequest, request: Request, hub: CurrentHub, holder: CurrentHolder
) -> ChatReply:
    turn = turn.model_copy(update={"user_id": holder.acting_for(turn.user_id)})
    return await while_connected(request, lambda awaited: hub.assistant.chat(turn, awaited))


@router.delete("/api/chat/{session_id:path}")
def erase_conversation(
    session_id: Identifier,
    hub: CurrentHub,
    holder: CurrentHolder,
    user_id: Identifier = DEFAULT_CUSTOMER,
) -> dict[str, bool]:
    """The answer is the same whether or not there was such a conversation."""
    hub.assistant.erase(holder.acting_for(user_id), session_id)
    return {"success": True}
