"""Turns off the library defaults that would send data off this machine."""

import os

import langsmith


def stay_local() -> None:
    """Call before any graph runs or model loads. Streamlit's own are in its config.toml."""
    # LANGSMITH_TRACING=false is not enough: LANGCHAIN_TRACING_V2=true would still upload state.
    langsmith.configure(enabled=False)
    os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
