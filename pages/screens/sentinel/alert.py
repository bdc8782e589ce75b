"""One alert: why it was raised, on what authority, and what has been done about it."""

import streamlit as st

from agents.access.roles import Audience
from agents.sentinel.alerts import Alert, Status
from agents.sentinel.sentinel import Sentinel
from pages.screens.sentinel.flow import exact_money, money_flow
from pages.widgets.caller import Caller
from pages.widgets.markup import html, plain
from services import bounds
from services.errors import PayanError

_TRANSACTIONS_READ = 1000
_TRANSACTIONS_SHOWN = 100

_NEXT: dict[Status, tuple[Status, str]] = {
    "pending": ("acknowledged", "Acknowledge"),
    "acknowledged": ("closed", "Close the alert"),
}
_FAULT = "alert_decision_fault"


def show_alert(sentinel: Sentinel, caller: Caller, alert_id: str) -> None:
    org = caller.org()
    alert = sentinel.alerts.get(alert_id, org=org)
    transactions = sentinel.transactions.get(alert.transaction_ids[:_TRANSACTIONS_READ], org=org)
    html("sentinel_alert", alert=alert)
    _summaries(alert)

    html("heading", heading="Money flow")
    flow = money_flow(transactions)
    with st.container(horizontal_alignment="center"):
        st.graphviz_chart(flow.dot, alt=flow.description)
    for note in flow.notes:
        st.caption(note)
    if len(alert.transaction_ids) > _TRANSACTIONS_READ:
        st.caption(f"Drawn from the first {_TRANSACTIONS_READ:,} transactions.")

    shown = transactions[:_TRANSACTIONS_SHOWN]
    html("sentinel_evidence", alert=alert, transactions=shown, money=exact_money)
    html("sentinel_citations", snippets=alert.regulatory_snippets)
    # Its parts come and go. Uncontained, they would shift the trail, which would then show twice.
    with st.container():
        _decision(sentinel, caller, alert)
    html("sentinel_audit", entries=sentinel.alerts.audit(alert.id, org=org))


def _summaries(alert: Alert) -> None:
    summaries = alert.audience_summaries
    audiences = {
        "Compliance": (summaries.compliance, alert.compliance_actions),
        "Front office": (summaries.front, alert.recommended_actions),
        "Legal": (summaries.legal, []),
    }
    for tab, (summary, actions) in zip(st.tabs(list(audiences)), audiences.values(), strict=True):
        with tab:
            html("sentinel_summary", summary=summary, actions=actions)


def _decision(sentinel: Sentinel, caller: Caller, alert: Alert) -> None:
    html("sentinel_decision", ack=alert.ack)
    # The place is kept, since a form that moved would be drawn twice.
    notice = st.empty()
    if fault := st.session_state.pop(_FAULT, None):
        notice.error(plain(fault))
    if alert.ack.status not in _NEXT:
        return
    status, label = _NEXT[alert.ack.status]
    form = f"decision_{alert.id}_{status}"
    holder = caller.among(Audience.ANALYSTS).name

    # A callback records what the button said, even if a colleague has since moved the alert on.
    def decide() -> None:
        who = holder or st.session_state["analyst"].strip()
        note = st.session_state[f"{form}_note"].strip()
        if not who:
            st.session_state[_FAULT] = "Give your name: the audit trail records who decided."
            return
        try:
            sentinel.alerts.acknowledge(alert.id, status, who, note or None, org=caller.org())
        except PayanError as error:
            st.session_state[_FAULT] = error.text

    with st.form(form, enter_to_submit=False):
        if holder:
            st.caption(plain(f"The audit trail will name {holder}."))
        else:
            st.text_input(
                "Your name", max_chars=bounds.NAME_CHARS, key="analyst", persist_state="session"
            )
        st.text_area("Note (optional)", max_chars=bounds.NOTE_CHARS, key=f"{form}_note")
        st.form_submit_button(label, type="primary", on_click=decide)
