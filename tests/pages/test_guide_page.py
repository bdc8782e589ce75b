"""The page, over a reader that reports what each test gives it."""

import gc
import re
from dataclasses import dataclass, field
from types import SimpleNamespace

import pytest
import streamlit as st
from selectolax.lexbor import LexborHTMLParser
from streamlit.testing.v1 import AppTest

from agents.catalogue.cards.facts import Fees
from agents.catalogue.own_cards.draft import DocumentSubject
from agents.document_qa.document import Upload
from agents.document_qa.reader import DocumentReader, Reading
from agents.document_qa.report import AnswerTable, Coverage, GuideAnswer, Quote, Report
from pages import guide
from pages.screens.guide import asking
from pages.widgets import links
from tests.support.kept_drafts import draft, rule
from vectorstore.document_errors import (
    EncryptedDocumentError,
    ScannedDocumentError,
    WrongPasswordError,
)

OPEN = SimpleNamespace(pages=3, blank_pages=(), chars=99, notices=(), pdf=None)
QUOTE = Quote(text="Fuel earns nothing.", page=2, heading="Rewards", key_sentence="Fuel")
HERON = DocumentSubject(issuer="Marsh Bank", cards=("Heron",), card_type="credit")
SWIGGY, BASE = draft(rule(5, id="a", merchants=["swiggy"])), draft(rule(1, id="b"))


@dataclass
class Script:
    report: Report = field(default_factory=Report)
    answer: dict = field(default_factory=lambda: {"outcome": "not_found"})
    password: str | None = None

    def read(self, source, questions=None, *, card=None, **_options):
        if isinstance(source, Upload) and (error := self._fault(source)):
            return Reading(Report(), error, None)
        report = self.report.model_copy()
        report.facts = [f for f in report.facts if not (card and f.cards) or card in f.cards]
        said = {"answer": "", "passages": [QUOTE]} | self.answer
        report.answers = [GuideAnswer(question=each, **said) for each in questions or ()]
        return Reading(report, None, OPEN)

    def _fault(self, upload):
        if upload.name == "scan.pdf":
            return ScannedDocumentError()
        if upload.password != self.password:
            return WrongPasswordError() if upload.password else EncryptedDocumentError()
        return None


@pytest.fixture
def script(monkeypatch):
    script = Script()
    monkeypatch.setattr(DocumentReader, "read", script.read)
    for module in (guide, asking):
        monkeypatch.setattr(module, "has_torch", lambda: True)
    monkeypatch.setattr(links, "page_at", lambda path: path)
    monkeypatch.setattr(st, "page_link", lambda page, label: None)
    return script


def uploaded(name="heron.pdf"):
    app = AppTest.from_string("from pages.guide import show; show()", default_timeout=60).run()
    return app.file_uploader[0].upload(name, b"%PDF").run()


def press(app, label, place=0):
    [each for each in app.button if each.label == label][place].click().run()
    assert not app.exception
    return app


def labelled(widgets, label):
    return next(each for each in widgets if each.label == label)


def texts(app, selector):
    page = LexborHTMLParser("".join(each.proto.body for each in app.get("html")))
    return [" ".join(node.text().split()) for node in page.css(selector)]


def asked(script, **answer):
    script.answer = answer
    app = uploaded()
    app.text_input[0].set_value("What about fuel?")
    return press(app, "Ask")


def making(script, *drafts, subject=HERON):
    script.report = Report(subject=subject, facts=drafts)
    app = uploaded()
    app.session_state["guide"].open_tab = 1
    return app.run()


def saved(app):
    (card,) = press(app, "Save my card").session_state["wallet"].own_cards.values()
    return card


@pytest.mark.parametrize(
    ("outcome", "said"),
    [
        ("answer", "Your guide says:"),
        ("not_sure", "Not sure. The closest passage is:"),
        ("not_found", "Not found. This guide does not say."),
    ],
)
def test_each_outcome_is_named_in_words(script, outcome, said):
    assert texts(asked(script, outcome=outcome), f".{outcome} .outcome") == [said]


def test_a_row_is_a_table_under_its_headings_and_stays_text(script):
    table = AnswerTable(headings=["Card", "Fee"], rows=[["<b>Heron</b>", "Nil"]])
    app = asked(script, outcome="answer", table=table)
    assert texts(app, ".guide-rows :is(th, td)") == ["Card", "Fee", "<b>Heron</b>", "Nil"]


def test_a_list_item_follows_its_lead_in_once(script):
    app = asked(script, outcome="answer", answer="Not eligible: fuel", lead_in="Not eligible:")
    assert texts(app, ".lead-in, .lead") == ["Not eligible:", "fuel"]


def test_choosing_a_card_asks_again_for_it(script):
    app = asked(script, outcome="answer", which_card=["Heron", "Egret"])
    assert texts(app, ".answer .outcome") == ["Your guide says:"]
    assert app.caption[0].value == "These cards have their own terms:"
    press(app, "Egret")
    assert texts(app, ".newest .eyebrow") == ["What about fuel? (Egret)"]


def test_an_answer_that_depends_on_the_card_only_asks_for_it(script):
    app = asked(script, outcome="not_sure", which_card=[f"Heron {each}" for each in "ABCDEFGHI"])
    assert texts(app, ".guide-answer > *") == [
        "What about fuel?",
        "It depends on the card. Which is yours?",
    ]
    script.answer = {"outcome": "answer"}
    app.selectbox[0].set_value("Heron C").run()
    assert texts(app, ".newest .eyebrow") == ["What about fuel? (Heron C)"]


def test_rows_in_a_passage_are_a_table_with_the_closest_one_marked(script):
    text = "Our fees:\nCard | Joining | Annual\nHeron | Nil | <i>9</i>\nEgret | 7\nTax is extra."
    quote = Quote(text=text, page=1, heading="", key_sentence="Heron | Nil | <i>9</i>")
    app = asked(script, outcome="not_sure", passages=[quote])
    assert texts(app, ".passage th") == ["Card", "Joining", "Annual"]
    assert texts(app, ".marked td") == ["Heron", "Nil", "<i>9</i>"]
    assert texts(app, "td[colspan='3']") == ["Egret · 7"]
    assert texts(app, ".prose") == ["Our fees:", "Tax is extra."]


@pytest.mark.parametrize("above", ["", "Card | Fee\n"])
def test_a_drafts_row_stands_under_its_headings_once(script, above):
    quote = f"{above}Heron | Rs 9 … [page 2] Tax is extra."
    app = press(
        making(script, draft(Fees(annual=9), quote=quote, headings="Card | Fee")), "Continue"
    )
    assert texts(app, ".passage :is(th, td)") == ["Card", "Fee", "Heron", "Rs 9"]
    assert texts(app, ".prose") == ["… [page 2] Tax is extra."]


def test_a_question_sent_twice_is_listed_once(script):
    assert len(texts(press(asked(script, outcome="answer"), "Ask"), ".guide-answer")) == 1


def test_what_is_excluded_or_only_mentioned_is_not_listed_as_given(script):
    statuses = {"lounge": "given", "fuel": "excluded", "golf": "mentioned", "movies": "absent"}
    script.report.coverage = [
        Coverage(topic=topic, status=status, passage=None if status == "absent" else QUOTE)
        for topic, status in statuses.items()
    ]
    app = uploaded()
    assert texts(app, "ul.given strong") == ["Airport lounges"]
    for selector in ("ul.excluded strong", "ul.mentioned strong", ".missing .tag"):
        assert len(texts(app, selector)) == 1


def test_a_locked_pdf_opens_without_a_new_upload_and_its_password_is_kept_nowhere(script):
    script.password = "heron-2468"
    app = uploaded()
    app.text_input[0].set_value("egret-1357")
    assert "does not open" in press(app, "Open it").error[0].value
    assert app.text_input[0].value == ""
    assert "egret" not in repr(app.session_state)
    app.text_input[0].set_value(script.password)
    assert texts(press(app, "Open it"), ".guide-file") == ["heron.pdf Pages: 3"]
    assert script.password not in repr(app.session_state)
    gc.collect()
    assert not [each for each in gc.get_objects() if type(each) is Upload and each.password]


def test_an_error_names_its_file_and_goes_with_the_next_one(script):
    app = uploaded("scan.pdf")
    assert "scan" in app.run().error[0].value
    assert not app.file_uploader[0].upload("heron.pdf", b"%PDF").run().error


def test_nothing_is_kept_until_the_person_says_so(script):
    app = press(making(script, SWIGGY, BASE, draft(Fees(annual=9))), "Continue")
    assert labelled(app.button, "Save my card").disabled
    app.button_group[0].set_value("keep").run()
    app.button_group[1].set_value("drop").run()
    card = saved(app)
    assert [fact.quote for fact in card.facts()] == [SWIGGY.quote]
    assert texts(app, ".guide-saved .lead") == ["Saved: Marsh Bank Heron Credit Card"]


def test_keeping_the_rest_leaves_a_dropped_fact_out(script):
    app = press(making(script, SWIGGY, BASE), "Continue")
    app.button_group[0].set_value("drop").run()
    assert [each.percent for each in saved(press(app, "Keep the rest")).earn] == [1]


def test_an_edit_is_checked_and_marked(script):
    app = press(press(making(script, SWIGGY), "Continue"), "Edit")
    labelled(app.text_input, "Cashback (%)").set_value("500")
    assert "percentage" in press(app, "Keep with these changes").error[0].value
    labelled(app.text_input, "Cashback (%)").set_value("4")
    press(app, "Keep with these changes")
    assert texts(app, ".guide-draft h3, .guide-draft .warn") == [
        "4% back at Swiggy",
        "Edited by you",
    ]
    assert [(each.percent, each.edited) for each in saved(app).earn] == [(4, True)]


def test_a_card_cannot_be_made_without_its_bank(script):
    app = press(making(script, BASE, subject=DocumentSubject()), "Continue")
    assert app.error[0].value == "Give the bank, the card's name and its type."


def test_in_a_document_of_several_cards_the_person_picks_theirs_first(script):
    fees = [draft(Fees(annual=fee), cards=[card]) for card, fee in (("Heron", 9), ("Egret", 7))]
    app = making(script, *fees, subject=HERON.model_copy(update={"cards": ("Heron", "Egret")}))
    assert not app.text_input
    app.selectbox[0].set_value("Egret").run()
    card = saved(press(press(app, "Continue"), "Keep all"))
    assert (card.product, card.fees.annual) == ("Egret", 7)


def test_a_card_that_we_hold_shows_both_dates_and_waits_for_a_choice(script):
    subject = DocumentSubject(issuer="Axis Bank", cards=("Flipkart",), card_type="credit")
    app = press(making(script, draft(rule("1.25")), subject=subject), "Continue")
    press(app.button(key="guide_is_axis-flipkart").click().run(), "Keep all")
    theirs, ours = (option.replace("\\", "") for option in app.radio[0].options)
    assert "Your document, page 1 (undated)**: 1.25% back" in theirs
    assert re.search(r"Payan's source \(\d+ \w+ 20\d\d\)\*\*: 1% back", ours)
    assert labelled(app.button, "Save my card").disabled
    card = saved(app.radio[0].set_value(0).run())
    assert (card.id, card.base_rule.percent) == ("axis-flipkart", 1.25)
    assert card.fees.annual == 500
