"""Two assistants over one store. On PostgreSQL their data folders differ."""

import io
import sqlite3
from concurrent.futures import ThreadPoolExecutor

import pytest
from langgraph.checkpoint.sqlite import SqliteSaver

from agents.assistant.checkpoints import open_checkpoints, thread_of
from agents.assistant.checkpoints.interface import (
    ConversationBusyError,
    ConversationsUnavailableError,
)
from agents.assistant.messages import ChatRequest
from agents.sentinel.ingest import TransactionStore
from services import bounds
from services.clock import utc_now
from services.database import Database, DatabaseUnavailableError
from services.settings import Settings
from tests.support.chat import Chat
from tests.support.monitoring import QUIET, as_file


@pytest.fixture
def chats(tmp_path, finder, backend, database_url):
    homes = ["one", "one"] if backend == "sqlite" else ["one", "two"]
    return [Chat(tmp_path / home, finder, database_url=database_url) for home in homes]


def said(chat):
    return [turn.message for turn in chat.assistant.transcript("asha", "one")]


def test_turns_sent_to_both_at_once_are_all_kept(chats):
    chats[0].say("Send 500 to Meena")
    with ThreadPoolExecutor(8) as pool:
        replies = list(pool.map(lambda n: chats[n % 2].say(f"make it {n}"), range(601, 609)))
    payments = [chats[0].bank.payment("asha", r.structured_data["payment_id"]) for r in replies]
    assert [payment.status for payment in payments].count("pending") == 1
    assert len(said(chats[1])) == 9


def test_any_kind_of_turn_is_kept_as_one_checkpoint(chats):
    first, second = chats
    # An import leaves a connection in the pool that a turn then takes.
    TransactionStore(first.database, first.settings).ingest(io.BytesIO(as_file(QUIET)), "a.csv")
    messages = ["remind me to pay\0rent", "I want to open a fixed deposit", "என் இருப்பு என்ன"]
    kept = [first.say(message, session_id="\0").masked_message for message in messages]
    assert [turn.message for turn in second.assistant.transcript("asha", "\0")] == kept
    assert len(second.saved_rows("checkpoints")) == 1


def test_a_fault_while_old_checkpoints_are_dropped_loses_no_turn(tmp_path, finder, monkeypatch):
    chat = Chat(tmp_path, finder)
    chat.say("hello")
    held = open_checkpoints(chat.settings, chat.database, lambda: chat.now)

    def fail(*_given):
        raise sqlite3.OperationalError("database or disk is full")

    monkeypatch.setattr(SqliteSaver, "put", fail)
    with pytest.raises(ConversationsUnavailableError), held.hold(thread_of("asha", "one")) as one:
        one.keep_latest()
    assert said(chat) == ["hello"]


def test_either_erases_and_expires_what_the_other_kept(chats):
    first, second = chats
    first.say("tell me about quinces")
    first.say("tell me about medlars", session_id="two")
    second.assistant.erase("asha", "one")
    assert said(first) == []
    assert b"quinces" not in first.stored() and b"medlars" in first.stored()
    second.wait(hours=bounds.CONVERSATION_HOURS)
    second.say("hello", session_id="three")
    assert b"medlars" not in first.stored()


def test_a_held_conversation_is_busy_and_others_are_not(chats, backend, monkeypatch):
    first, second = chats
    second.say("hello")
    held = open_checkpoints(first.settings, first.database, lambda: first.now)
    with held.hold(thread_of("asha", "one")):
        monkeypatch.setattr(f"agents.assistant.checkpoints.{backend}.WAIT_SECONDS", 0.05)
        with pytest.raises(ConversationBusyError):
            second.say("hello")
        assert second.say("hello", session_id="two").success


@pytest.mark.parametrize("backend", ["postgresql"])
def test_a_turn_that_loses_its_lock_does_not_overwrite_the_next(chats, postgresql, database_url):
    first, second = chats
    first.say("hello")

    def overtake(step):
        if step.agent == "guard_in":
            postgresql.disconnect_all(database_url)
            second.say("what is my balance")

    with pytest.raises(DatabaseUnavailableError):
        first.assistant.chat(
            ChatRequest(message="good morning", session_id="one"), on_step=overtake
        )
    assert said(first) == ["hello", "what is my balance"]


def test_simultaneous_first_uses_make_the_tables_once(postgresql_url):
    settings = Settings(database_url=postgresql_url)

    def first_use(number):
        with open_checkpoints(settings, Database(settings), utc_now).hold(str(number)) as thread:
            return thread.saver.get({"configurable": {"thread_id": thread.id}})

    with ThreadPoolExecutor(6) as pool:
        assert list(pool.map(first_use, range(6))) == [None] * 6
