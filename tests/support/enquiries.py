"""Asking the assistant about the ledger, each time in a new conversation."""

from datetime import UTC, datetime
from itertools import count

from tests.support.chat import Chat

FIGURES = ("balance", "spending", "transactions", "statement")
_sessions = count()


def chat_in_mid_december(folder, finder):
    chat = Chat(folder, finder)
    chat.now = datetime(2026, 12, 16, 6, tzinfo=UTC)
    return chat


def ask(chat, messages):
    """The reply, in English, to the last of the messages between >> signs."""
    session = f"enquiry-{next(_sessions)}"
    return [chat.say(each, session, language="en") for each in messages.split(" >> ")][-1]
