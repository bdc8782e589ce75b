"""Conversations outlive an upgrade, with answers that lack the newer fields."""

import json
from pathlib import Path

from streamlit.testing.v1 import AppTest

SAVED = json.loads((Path(__file__).parent / "answer_saved_by_48b1596.json").read_text("utf-8"))


def draw(answer):
    from pages.screens.chat.advice import card_benefits
    from pages.screens.chat.payload import Card

    place = {"key": "turn", "ending": "", "newest": True, "superseded": False}
    card_benefits(Card({"answer": answer}, None, None, language="en", **place))


def test_an_answer_saved_by_the_last_release_is_drawn_in_full():
    page = AppTest.from_function(draw, args=(SAVED,), default_timeout=60).run()
    assert not page.exception
    drawn = "".join(element.proto.body for element in page.get("html"))
    # The top benefit is told by the reply's own text, which is saved beside this.
    assert SAVED["recommended_benefit"]["source_url"] in drawn
    for benefit in SAVED["ranked_benefits"][1:]:
        assert benefit["title"] in drawn and benefit["description"] in drawn
