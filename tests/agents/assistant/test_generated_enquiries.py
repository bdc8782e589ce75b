"""Generated questions about the account get the ledger's figure, or none."""

from collections import Counter

import pytest

from benchmarks.dialogues.enquiries import judged
from tests.support.chat import Chat


@pytest.mark.parametrize("every", [11, pytest.param(1, marks=pytest.mark.slow)])
def test_no_figure_is_wrong_and_few_questions_are_needed(tmp_path, finder, every):
    chat = Chat(tmp_path, finder)
    results = list(judged(chat, every))

    faults = [
        f"{verdict}: {question.messages} -> {reply.response}"
        for verdict, question, reply in results
        if verdict in ("wrong", "asked")
    ]
    assert not faults, "\n".join(faults)
    counts = Counter(verdict for verdict, _question, _reply in results)
    assert counts["right"] > counts["asked_rightly"] > 0
    assert {reply.intent for _verdict, _question, reply in results} == {"banking_operation"}
