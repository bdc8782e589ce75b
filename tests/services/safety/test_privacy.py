import os
import subprocess
import sys

import pytest

from tests.support.fixed import ROOT
from tests.support.recorder import recorder

RUN_A_GRAPH = """
from langchain_core.tracers.langchain import wait_for_all_tracers
from langgraph.graph import StateGraph
from services.safety.privacy import stay_local

{first}
graph = StateGraph(dict).add_node("step", lambda state: state).set_entry_point("step").compile()
graph.invoke({{"city": "Chennai"}})
wait_for_all_tracers()
"""


@pytest.mark.parametrize(("first", "uploads"), [("", True), ("stay_local()", False)])
def test_tracing_variables_upload_nothing_once_told_to_stay_local(first, uploads):
    with recorder(200) as (url, seen):
        inherited = {k: v for k, v in os.environ.items() if not k.startswith(("LANGC", "LANGS"))}
        tracing = {
            "LANGCHAIN_TRACING_V2": "true",
            "LANGSMITH_TRACING": "false",
            "LANGSMITH_ENDPOINT": url,
            "LANGSMITH_API_KEY": "made-up",
            "no_proxy": "127.0.0.1",
        }
        command = [sys.executable, "-c", RUN_A_GRAPH.format(first=first)]
        subprocess.run(command, cwd=ROOT, env=inherited | tracing, check=True)
    assert bool(seen) is uploads
