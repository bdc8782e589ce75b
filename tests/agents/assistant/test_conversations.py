"""Plays the conversations in conversations/*.yaml, and checks what reached the ledger."""

from decimal import Decimal
from pathlib import Path

import pytest
import yaml

from services.errors import PayanError
from services.language import Language
from tests.support.chat import PIN, Chat

CONVERSATIONS = [
    pytest.param(Language(path.stem), script, id=f"{path.stem}: {name}")
    for path in sorted((Path(__file__).parent / "conversations").glob("*.yaml"))
    for name, script in yaml.safe_load(path.read_text(encoding="utf-8")).items()
]


@pytest.fixture(scope="module")
def chat(tmp_path_factory, finder):
    return Chat(tmp_path_factory.mktemp("chat"), finder)


@pytest.mark.parametrize(("language", "script"), CONVERSATIONS)
def test_conversation(chat, language, script):
    chat.start_afresh()
    history = len(chat.bank.transactions("asha"))
    opening = chat.bank.accounts("asha")[0].balance
    cards = []
    for step in script["steps"]:
        if "say" in step:
            cards += say(chat, step, language)
        elif "confirm" in step:
            assert confirm(chat, cards[0 if step["confirm"] == "first" else -1]) == step.get(
                "refused"
            )
        else:
            chat.wait(minutes=step["wait_minutes"])

    made = chat.bank.transactions("asha")[::-1][history:]
    expected = [line.split(" ", 1) for line in script["ledger"]]
    assert [f"{-entry.amount:.2f}" for entry in made] == [amount for amount, _ in expected]
    for entry, (_, payee) in zip(made, expected, strict=True):
        assert payee in entry.description
    spent = sum(Decimal(amount) for amount, _ in expected)
    assert chat.bank.accounts("asha")[0].balance == opening - spent
    assert sum(chat.bank.payment("asha", card).status == "pending" for card in set(cards)) <= 1


def say(chat, step, language):
    reply = chat.say(step["say"], upi_mode=step.get("upi_mode"))
    data = reply.structured_data or {}
    seen = {"intent": reply.intent, "action": reply.action, "type": data.get("type")}
    context = f"{step['say']} -> {reply.response} {reply.trace[1].output}"
    card = f"{data['amount']} {data['payee']}" if "payment_id" in data else None
    assert card == step.get("card"), context
    assert step.get("has", "") in reply.response, context
    assert seen == seen | {key: step[key] for key in seen.keys() & step.keys()}, context
    assert reply.language == language, context
    assert language.share_of(reply.response) > 0.5, context
    return [data["payment_id"]] if card else []


def confirm(chat, payment_id):
    try:
        chat.bank.confirm_payment("asha", payment_id, PIN)
    except PayanError as error:
        return error.code
    return None
