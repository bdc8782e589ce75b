"""The regulatory agent: cites the rules behind each case that needs it."""

from langgraph.runtime import Runtime

from agents.sentinel.state import Context, SentinelState, needs_citation
from agents.trace import Outcome
from services.language import counted


def cite(state: SentinelState, runtime: Runtime[Context]) -> Outcome:
    regulations, reporter = runtime.context.regulations, runtime.context.reporter
    hits_before = regulations.cache_hits
    snippets = {
        position: regulations.cite([hit.rule_id for hit in case.rule_hits], case.jurisdictions)
        for position, case in enumerate(state["detection"].cases)
        if needs_citation(case)
    }
    sources = {snippet.id: snippet for cited in snippets.values() for snippet in cited}
    reporter.emit(
        "on_tool_call",
        "regulatory",
        {"regulatory_snippets": [snippet.model_dump(mode="json") for snippet in sources.values()]},
        tool="regulatory_retrieval",
    )
    counters = {
        "citations_count": sum(map(len, snippets.values())),
        "rce_cache_hits": regulations.cache_hits - hits_before,
    }
    return Outcome(
        {"snippets": snippets, "counters": counters},
        f"Cited {counted(len(sources), 'passage')} for {counted(len(snippets), 'case')}.",
        input={"cases": len(snippets)},
        output=counters | {"cited": list(sources)},
    )
