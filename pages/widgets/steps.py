"""The trace panel that every area shares."""

from collections.abc import Iterable, Sequence
from itertools import pairwise

import streamlit as st

from agents.trace import Step
from pages.widgets.language import shown
from pages.widgets.markup import html
from services.language import _

_LABELS = {
    "supervisor": _("Read your request"),
    "card_intelligence": _("Checked your card"),
    "retrieval": _("Searched the sources"),
    "recommendation": _("Ranked what applies"),
    "explanation": _("Put it in plain words"),
    "language": _("Gave it in your language"),
    "compliance": _("Checked that it is safe to show"),
    "guard_in": _("Checked your message"),
    "banking": _("Asked the banking specialist"),
    "upi": _("Asked the UPI specialist"),
    "mandates": _("Looked at your mandates"),
    "reminders": _("Looked at your reminders"),
    "knowledge": _("Looked in the guides"),
    "card_benefits": _("Asked the benefits finder"),
    "wallet": _("Asked the wallet"),
    "advisor": _("Asked the product advisor"),
    "slot_collection": _("Took your details"),
    "eligibility": _("Applied the eligibility rules"),
    "product_retrieval": _("Searched the products"),
    "comparison": _("Compared the products"),
    "rag_explanation": _("Looked in the guides"),
    "greeting": _("Greeted you"),
    "feedback": _("Took your feedback"),
    "decline": _("Declined an unrelated request"),
    "guard_out": _("Checked the reply"),
}


def agent_label(agent: str) -> str:
    return shown(_LABELS.get(agent, agent))


def step_summary(steps: Sequence[Step]) -> None:
    """Each step in a cardholder's words."""
    html("step_summary", steps=steps, label=agent_label)


def step_detail(step: Step) -> None:
    """One step for a tester: its decision, time, input and output."""
    html("step_detail", step=step)


def graph_picture(edges: Iterable[tuple[str, str]], steps: Sequence[Step]) -> None:
    """The graph, with the path that the steps took lit."""
    path = ["__start__", *(step.agent for step in steps), "__end__"]
    taken = set(pairwise(path))
    lines = [
        "digraph { bgcolor=transparent; ranksep=0.25",
        'node [shape=box style="rounded,filled" fontname=Helvetica fontsize=11 height=0.35 '
        'color="#94a3b8" fillcolor="#e2e8f0" fontcolor="#475569"]',
        'edge [color="#94a3b8" style=dashed arrowsize=0.7]',
        '__start__, __end__ [shape=point width=0.12 height=0.12 fillcolor="#12897f"]',
    ]
    for step in steps:
        fill = "#0f766e" if step.status == "ok" else "#b45309"
        lines.append(f'"{step.agent}" [fillcolor="{fill}" color="{fill}" fontcolor=white]')
    for edge in edges:
        lit = ' [color="#12897f" style=solid penwidth=2 weight=5]' if edge in taken else ""
        lines.append(f'"{edge[0]}" -> "{edge[1]}"{lit}')
    with st.container(horizontal_alignment="center"):
        st.graphviz_chart("\n".join([*lines, "}"]), alt=" → ".join(path[1:-1]))
