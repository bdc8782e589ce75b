"""Opens each screen through the real navigation. A screen added to it is covered at once."""

import re

import pytest
from markupsafe import Markup
from streamlit.testing.v1 import AppTest

from agents.access.gate import Gate
from agents.access.roles import Audience
from pages.navigation import SCREENS
from pages.widgets import links
from services.language import Language

SCRIPT = """
import streamlit as st
from app import main
from pages.widgets.links import page_at

if url_path := st.session_state.pop("go_to", None):
    st.switch_page(page_at(url_path))
main()
"""
LETTERS = {Language.ENGLISH: "[A-Za-z]", Language.TAMIL: "[அ-ஹ]", Language.HINDI: "[अ-ह]"}
HEADINGS = {links.FINDER: "Payan பயன்", links.SIGN_IN: "Sign in"}
"""Of the screens whose heading is not their name in the menu."""


def opened(url_path, language, **query):
    app = AppTest.from_string(SCRIPT, default_timeout=300)
    app.query_params.update(lang=language.value, **query)
    app.run()
    if url_path != links.FINDER:
        app.session_state["go_to"] = url_path
        app.run()
    assert not app.exception
    assert [error.value for error in app.error] == []
    return app


def panels(app):
    bodies = (each.proto.body for each in app.get("html"))
    return [body for body in bodies if body.startswith('<div class="payan"')]


def words(*markup):
    return Markup(" ".join(markup)).striptags()


@pytest.mark.parametrize("language", Language)
@pytest.mark.parametrize("url_path", SCREENS, ids=lambda url_path: url_path or "finder")
def test_a_screen_opens_with_its_heading_and_its_content(url_path, language, monkeypatch):
    screen = SCREENS[url_path]
    monkeypatch.setattr(Gate, "wants_keys", url_path == links.SIGN_IN)
    app = opened(url_path, language)
    # The analysts' screens are in English alone.
    shown_in = Language.ENGLISH if screen.audience is Audience.ANALYSTS else language

    top, *rest = panels(app)
    heading = words(re.search("<h1>.*</h1>", top)[0])
    if url_path not in HEADINGS:
        assert heading == screen.title.render(shown_in)
    elif language is Language.ENGLISH:
        assert heading == HEADINGS[url_path]
    labels = [each.label for each in (*app.button, *app.file_uploader)] + [
        each.value for each in app.info
    ]
    assert re.search(LETTERS[shown_in], words(*rest, *labels))


@pytest.mark.parametrize("language", Language)
def test_the_finder_answers_a_link_to_a_card(language):
    answer = words(*panels(opened(links.FINDER, language, card="sbi-cashback")))
    assert "SBI" in answer and "5%" in answer
    assert re.search(LETTERS[language], answer)


@pytest.mark.parametrize("language", Language)
@pytest.mark.parametrize(
    ("key", "content"),
    [("ranking", 'class="ranking"'), ("steps", 'class="rows steps"'), ("sources", 'class="rows"')],
)
def test_a_panel_of_the_finder_is_drawn_once_it_is_opened(language, key, content):
    app = opened(links.FINDER, language, card="sbi-cashback")
    assert [body for body in panels(app) if content in body] == []
    assert "disclaimers" in panels(app)[-1]

    app.session_state[key] = True
    (body,) = [body for body in panels(app.run()) if content in body]
    assert re.search(LETTERS[language], words(body))
