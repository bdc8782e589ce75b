"""The advisor's form. It offers Shariah compliance as a preference and never asks a religion."""

from collections.abc import Mapping

import streamlit as st
from babel import Locale

from agents.advisor.product import CURRENCIES
from agents.advisor.profile import LARGEST_SUM, OLDEST, YOUNGEST, Profile
from pages.widgets.language import language, shown, t
from pages.widgets.markup import plain
from services.language import _

_EMPLOYMENT = {
    "salaried": _("Salaried"),
    "self-employed": _("Self-employed"),
    "student": _("Student"),
    "retired": _("Retired"),
    "unemployed": _("Not working"),
}
_BLANK = {
    "market": "IN",
    "shariah": False,
    **dict.fromkeys(("age", "income", "deposit", "employment")),
}
_MOST = f"{LARGEST_SUM:,}"
_BOUNDS = {
    "age": _("Age must be from {least} to {most}.", least=YOUNGEST, most=OLDEST),
    "income_monthly": _("Monthly income must be from 0 to {most}.", most=_MOST),
    "deposit": _("The deposit must be from 0 to {most}.", most=_MOST),
}


def fill_profile(answers: Mapping[str, object]) -> None:
    """Replace whatever the form holds. Call before it is drawn."""
    for name, answer in {**_BLANK, **answers}.items():
        st.session_state[f"advisor_{name}"] = answer


def ask_market() -> str:
    st.session_state.setdefault("advisor_market", _BLANK["market"])
    countries = Locale.parse(language().locale).territories
    market = st.segmented_control(
        t("Where do you bank?"),
        list(CURRENCIES),
        format_func=lambda code: f"{countries[code]} ({CURRENCIES[code]})",
        required=True,
        key="advisor_market",
        persist_state="session",
    )
    return str(market)


def ask_profile(currency: str) -> tuple[Profile | None, bool]:
    """The profile that the controls show, or None if impossible; and if the button was pressed.

    An `st.form` would hold a change back, and leave results on screen that contradict it.
    """
    with st.container(border=True):
        age, income, deposit = st.columns(3, vertical_alignment="bottom")
        with age:
            given: dict[str, object] = {"age": _number(t("Age"), "age", step=1)}
        with income:
            label = t("Monthly income ({currency})", currency=currency)
            given["income_monthly"] = _number(label, "income", step=1000)
        with deposit:
            label = t("Sum to deposit ({currency})", currency=currency)
            given["deposit"] = _number(label, "deposit", step=1000)
        given["employment_type"] = st.pills(
            t("Employment"),
            list(_EMPLOYMENT),
            format_func={kind: shown(name) for kind, name in _EMPLOYMENT.items()}.__getitem__,
            key="advisor_employment",
            persist_state="session",
        )
        given["shariah_only"] = st.toggle(
            t("Show only Shariah-compliant products"),
            key="advisor_shariah",
            persist_state="session",
        )
        submitted = st.button(
            t("Check my eligibility"), type="primary", width="stretch", key="advisor_check"
        )
    faults = [
        bounds
        for field, bounds in _BOUNDS.items()
        if given[field] is not None and Profile.checked(field, given[field]) is None
    ]
    for fault in faults:
        st.error(plain(fault))
    return None if faults else Profile.model_validate(given), submitted


def _number(label: str, name: str, *, step: int) -> int | None:
    return st.number_input(
        label, value=None, step=step, key=f"advisor_{name}", persist_state="session"
    )
