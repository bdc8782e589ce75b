"""For presenters: one click a scenario."""

import streamlit as st

from pages.widgets import links
from pages.widgets.language import shown, t
from pages.widgets.markup import html, title
from pages.widgets.scenario_link import PARAMETER
from pages.widgets.scenario_list import SCENARIOS


def show() -> None:
    title(
        t("Scenarios"),
        t("Each runs the real product. Its link can be shared, and carries no card digits."),
    )
    address = (st.context.url or "").removesuffix("scenarios")
    for url_path, scenarios in SCENARIOS.items():
        page = links.page_at(url_path)
        html("heading", heading=page.title)
        for slug, scenario in scenarios.items():
            with st.container(border=True, gap="xsmall"):
                label = f"**{shown(scenario.title)}**"
                st.page_link(page, label=label, icon="▶️", query_params={PARAMETER: slug})
                st.write(shown(scenario.shows))
                st.code(f"{address}{url_path}?{PARAMETER}={slug}", language=None, wrap_lines=True)
