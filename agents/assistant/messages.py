"""What the assistant is asked and what it answers, for the page and the API alike."""

from datetime import datetime
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field, StringConstraints, model_validator

from agents.trace import Step
from services import bounds
from services.language import Language

DEFAULT_CUSTOMER = "asha"

Json = dict[str, Any]
Identifier = Annotated[str, StringConstraints(min_length=1, max_length=bounds.NAME_CHARS)]
Message = Annotated[str, StringConstraints(min_length=1, max_length=bounds.CHAT_MESSAGE_CHARS)]


class ChatRequest(BaseModel):
    model_config = ConfigDict(
        frozen=True,
        coerce_numbers_to_str=True,
        hide_input_in_errors=True,
        str_strip_whitespace=True,
    )

    message: Message = Field(repr=False)
    session_id: Identifier
    user_id: Identifier = DEFAULT_CUSTOMER
    language: Language | None = None
    message_history: list[Json] = Field(default=[], repr=False)
    """Read only for UPI's wake word: the assistant keeps its own record of a conversation."""
    user_context: Json = Field(default={}, repr=False)
    upi_mode: bool = False

    @model_validator(mode="before")
    @classmethod
    def _null_is_absent(cls, fields: Any) -> Any:
        if not isinstance(fields, dict):
            return fields
        return {k: v for k, v in fields.items() if v is not None and (k, v) != ("language", "")}


class ChatReply(BaseModel):
    success: bool
    """False when a guardrail refused the message or the reply."""
    response: str
    intent: str
    action: str | None = None
    language: Language
    structured_data: Json | None = None
    statement_data: Json | None = None
    eligible_products: list[str] = []
    """Product names."""
    timestamp: datetime
    warnings: list[str] = []
    masked_message: str
    """The message as it is kept. Show this, never what was typed."""
    trace: list[Step] = []


class Exchange(BaseModel):
    """One turn of a transcript."""

    message: str
    """Masked."""
    response: str
    language: Language | None = None
    """The response's. Version 1 did not store it."""
    structured_data: Json | None = None
    statement_data: Json | None = None
    warnings: list[str] = []
