"""For presenters: one click a scenario."""

import streamlit as st

from pages.widgets import links
from pages.widgets.language import shown, t
from pages.widgets.scenario_list import SCENARIOS


def show() -> None:
    st.title(t("Scenarios"))
    st.write(t("Each runs the real finder. Its link can be shared, and carries no card digits."))
    address = (st.context.url or "").removesuffix("scenarios")
    for slug, scenario in SCENARIOS.items():
        with st.container(border=True):
            st.page_link(
                links.page_at(links.FINDER),
                label=f"**{shown(scenario.title)}**",
                icon="▶️",
                query_params={"scenario": slug},
            )
            st.write(shown(scenario.shows))
            st.code(f"{address}?scenario={slug}", language=None)
