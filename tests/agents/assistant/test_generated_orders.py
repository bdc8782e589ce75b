"""Generated orders leave the ledger, mandates and reminders as the customer meant them."""

from collections import Counter
from datetime import UTC, datetime, time

import pytest

from benchmarks.dialogues.order_templates import TODAY
from benchmarks.dialogues.orders import judged
from tests.support.chat import Chat


@pytest.mark.parametrize("every", [19, pytest.param(1, marks=pytest.mark.slow)])
def test_nothing_changes_unless_it_was_meant(tmp_path, finder, every):
    chat = Chat(tmp_path, finder)
    chat.now = datetime.combine(TODAY, time(6), UTC)
    results = list(judged(chat, every))

    faults = [
        f"{verdict}: {script.messages} -> {reply.response}"
        for verdict, script, reply in results
        if verdict not in ("right", "asked_rightly")
    ]
    assert not faults, "\n".join(faults)
    counts = Counter(verdict for verdict, _script, _reply in results)
    assert counts["right"] > counts["asked_rightly"] > 0
