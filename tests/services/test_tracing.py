from unittest.mock import MagicMock

import langsmith
import pytest
from langchain_core.tracers.langchain import wait_for_all_tracers
from langgraph.graph import StateGraph

from agents.trace import run_graph
from services.safety.privacy import stay_local, tracing


def graph_of(name, node):
    return StateGraph(dict).add_node(name, node).set_entry_point(name).compile()


@pytest.fixture
def uploads(monkeypatch):
    """Everything that is handed to LangSmith's client."""
    client = MagicMock(spec=langsmith.Client)
    monkeypatch.setattr("langsmith.run_trees._CLIENT", client)
    stay_local()

    def seen():
        wait_for_all_tracers()
        return str(client.mock_calls)

    return seen


@pytest.mark.parametrize("enabled", [True, False])
@pytest.mark.parametrize("run", [lambda g: g.invoke({}), lambda g: run_graph(g, {}, None)])
def test_only_the_graph_that_asked_is_traced(uploads, enabled, run):
    finder = graph_of("find", lambda state: state)

    def specialist(state):
        found = run_graph(finder, {"card": "private digits"}, None)
        return {"reply": f"found {len(found)}"}

    with tracing(enabled):
        run(graph_of("specialist", specialist))
    run_graph(finder, {"card": "private digits"}, None)

    assert ("found 1" in uploads()) is enabled
    assert "private digits" not in uploads()
