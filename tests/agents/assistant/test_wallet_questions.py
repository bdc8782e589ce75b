"""Which messages reach the wallet, and what it is asked."""

from decimal import Decimal
from pathlib import Path

import pytest
import yaml

from tests.support.chat import Chat

CASES = yaml.safe_load(Path(__file__).with_name("wallet_questions.yaml").read_text("utf-8"))


@pytest.fixture(scope="module")
def chat(tmp_path_factory, finder):
    return Chat(tmp_path_factory.mktemp("chat"), finder)


def observed(reply):
    answer = (reply.structured_data or {}).get("answer", {})
    rows = answer.get("ranked") or answer.get("cards") or []
    spend = {line["id"]: Decimal(line["monthly"]) for line in answer.get("monthly_spend", ())}
    return {
        "gets": reply.action if reply.intent == "card_benefits" else reply.intent,
        "cards": sorted(row["card_id"] for row in rows),
        "amount": answer.get("amount") and Decimal(answer["amount"]),
        "spend": "typical" if answer.get("typical") else spend,
        "nets": {row["card_id"]: row["net"] and Decimal(row["net"]) for row in rows},
        "clean": not any("understand" in w or "could not" in w for w in answer.get("warnings", ())),
    }


@pytest.mark.parametrize("case", CASES, ids=lambda case: " > ".join(case["say"]))
def test_a_conversation(chat, case):
    session = str(CASES.index(case))
    reply = [chat.say(message, session, **case.get("with", {})) for message in case["say"]][-1]
    seen = observed(reply)
    seen["nets"] = {card: seen["nets"].get(card) for card in case.get("nets", ())}
    expected = {key: value for key, value in case.items() if key in seen}
    if "cards" in expected:
        expected["cards"] = sorted(expected["cards"])
    assert {key: seen[key] for key in expected} == expected, reply.response
    assert seen["gets"] != case.get("not")
    assert [words for words in case.get("has", ()) if words not in reply.response] == []
