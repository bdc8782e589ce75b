"""One visitor's side of a conversation. What was said is kept by the assistant, not here."""

from __future__ import annotations

import hashlib
import secrets
import threading
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

import regex
import streamlit as st

from agents.access.roles import Audience, Holder
from agents.hub import shared_hub
from pages.widgets.caller import Caller, current_caller
from pages.widgets.language import language
from services.errors import PayanError
from services.language import Language, Text, _

# The assistant is slow to import, and every page is imported before the first paint.
if TYPE_CHECKING:
    from agents.assistant.messages import ChatReply, Exchange

CUSTOMERS = {"asha": _("Asha"), "vikram": _("Vikram")}

_KEY = "chat_visit"
_SESSION_BYTES = 16
_SESSION_ID = regex.compile(f"[0-9a-f]{{{2 * _SESSION_BYTES}}}")


class Message(NamedTuple):
    text: str
    after: str | None = None
    """For a button's message, the `ending` of the conversation that the button was drawn in."""


def ending(exchanges: Sequence[Exchange]) -> str:
    """Changes whenever something new is said, even once the oldest exchanges are being dropped."""
    newest = exchanges[-1].model_dump_json() if exchanges else ""
    return hashlib.sha256(newest.encode()).hexdigest()[:16]


@dataclass
class Visit:
    caller: Caller
    session_id: str
    chosen: str
    """The customer asked for, which counts only if the visitor's key is tied to none."""
    upi_mode: bool = False
    queued: Message | None = None
    """To be sent during the next run."""
    sent: Message | None = None
    """The latest that the assistant has answered."""
    sent_in: Language | None = None
    """The page's language at that time."""
    needs_scroll: bool = False
    reply: ChatReply | None = None
    """The latest, for its trace."""
    failure: Text | None = None
    attempt: int = 0
    """How many times a PIN form has been submitted."""
    refusals: dict[str, Text] = field(default_factory=dict)
    """Why the bank turned an attempt down, by payment or by row of a list."""
    answered: str | None = None
    """The payment whose form was last submitted, until the next message."""
    revoking: str | None = None
    """The row of a list that is asking whether to revoke its mandate."""
    focus: str | None = None
    """The key of what takes the place of the button just pressed."""
    paying: threading.Lock = field(default_factory=threading.Lock)
    """A second click starts a new run while the first is still at the bank, and must wait."""
    sending: threading.Lock = field(default_factory=threading.Lock)
    """Likewise, while the first is with the assistant."""

    @property
    def holder(self) -> Holder:
        return self.caller.among(Audience.CUSTOMERS)

    @property
    def customer(self) -> str:
        return self.holder.acting_for(self.chosen)

    def exchanges(self) -> list[Exchange]:
        return shared_hub().assistant.transcript(self.customer, self.session_id)

    def queue(self, message: str, after: str | None = None) -> None:
        self.queued = Message(message, after)

    def take_queued(self) -> Message | None:
        message, self.queued = self.queued, None
        return message

    def send(self, message: Message) -> None:
        """A stale button sends nothing, or its "Yes" could answer a later question."""
        page_language = language()
        with self.sending:
            self.answered = self.revoking = self.failure = None
            try:
                if message.after is None or message.after == ending(self.exchanges()):
                    self.reply = self._reply_to(message, page_language)
                    self.sent, self.sent_in = message, page_language
                elif message != self.sent:
                    self.failure = _("The conversation has moved on, so that button did nothing.")
            except PayanError as error:
                self.failure = error.text
            self.needs_scroll = True

    def _reply_to(self, message: Message, page_language: Language) -> ChatReply:
        from agents.assistant.messages import ChatRequest

        request = ChatRequest(
            message=message.text,
            session_id=self.session_id,
            user_id=self.customer,
            upi_mode=self.upi_mode,
        )
        clicked = message.after is not None
        return shared_hub().assistant.chat(request, page_language=page_language, clicked=clicked)

    def switch_to(self, customer: str) -> None:
        self.chosen, self.reply, self.failure = customer, None, None

    def erase(self) -> None:
        try:
            shared_hub().assistant.erase(self.customer, self.session_id)
            self.reply = self.failure = None
        except PayanError as error:
            self.failure = error.text

    def reset_sandbox(self) -> None:
        """The conversations go too, as they speak of payments that no longer exist."""
        assistant = shared_hub().assistant
        try:
            self.caller.among(Audience.ADMINS)
            assistant.bank.reset()
            for customer in CUSTOMERS:
                assistant.erase(customer, self.session_id)
            self.reply = self.failure = None
        except PayanError as error:
            self.failure = error.text


def current_visit() -> Visit:
    """The visit so far, or the one that the address names, so that a reload carries on."""
    if _KEY not in st.session_state:
        session_id, customer = st.query_params.get("session", ""), st.query_params.get("customer")
        if not _SESSION_ID.fullmatch(session_id):
            session_id = secrets.token_hex(_SESSION_BYTES)
        chosen = customer if customer in CUSTOMERS else "asha"
        upi_mode = st.query_params.get("upi") == "on"
        st.session_state[_KEY] = Visit(current_caller(), session_id, chosen, upi_mode)
    visit: Visit = st.session_state[_KEY]
    address = {"session": visit.session_id, "customer": visit.customer, "lang": language().value}
    if visit.upi_mode:
        address["upi"] = "on"
    # Each write adds an entry to the browser's history.
    if st.query_params.to_dict() != address:
        st.query_params.from_dict(address)
    return visit
