"""Starts the scenario that the address names, on the page that it belongs to."""

from collections.abc import Callable

import streamlit as st

from pages.widgets.language import set_language
from pages.widgets.scenario_list import SCENARIOS

PARAMETER = "scenario"


def start_scenario(page: str, prepare: Callable[..., object]) -> None:
    """Hand the scenario's inputs to `prepare` as keywords. Call before the page is drawn."""
    slug = st.query_params.pop(PARAMETER, "")
    if scenario := SCENARIOS[page].get(slug):
        set_language(scenario.language)
        prepare(**scenario.inputs)
        st.rerun()
