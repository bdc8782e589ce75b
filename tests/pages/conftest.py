import pytest
import streamlit as st


@pytest.fixture(autouse=True)
def local_visitor(monkeypatch):
    """AppTest mocks the request anew at each run, which would look like another person's."""
    for name, value in {"headers": {}, "cookies": {}, "ip_address": None}.items():
        monkeypatch.setattr(type(st.context), name, value)
