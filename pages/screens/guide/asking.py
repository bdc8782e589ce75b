"""Questions to an open guide, their answers, and what the guide covers."""

from collections.abc import Sequence

import streamlit as st

from agents.document_qa.document import Document
from agents.document_qa.report import NOT_SAID, NOT_SURE, NOT_UNDERSTOOD, GuideAnswer
from pages.screens.guide.picture import show_page
from pages.screens.guide.quoting import cells_and_lines, parts_of
from pages.screens.guide.visit import GuideVisit
from pages.widgets.background import rerun_when_done
from pages.widgets.language import language, shown, t
from pages.widgets.markup import html, plain
from pages.widgets.steps import agent_label
from services import bounds
from services.language import _
from services.safety.card_numbers import hide_card_numbers
from services.text.topics import all_topics
from vectorstore.models.torch_model import has_torch

_STEP_LABELS = {"document": _("Opened your guide")}
_DECLINES = {"not_said": NOT_SAID, "not_sure": NOT_SURE, "not_understood": NOT_UNDERSTOOD}
_MOST_BUTTONS = 8


def show(visit: GuideVisit, guide: Document) -> None:
    if has_torch():
        _question_form(visit, guide)
    visit.take_rewording()
    answer, picture, rest = st.container(), st.container(), st.container()
    newest = visit.reports[0].answers[0] if visit.reports else None
    if newest:
        with answer:
            _show_answer(visit, guide, newest)
        with rest:
            _show_history(visit)
    labels = {topic.id: topic.labels[language()] for topic in all_topics().values()}
    html(
        "guide_coverage",
        coverage=visit.coverage,
        labels=labels,
        parts_of=parts_of,
        cells_and_lines=cells_and_lines,
    )
    # Last, so that nothing waits for it.
    if newest and newest.passages and guide.pdf and not _needs_card(newest):
        with picture:
            show_page(visit, guide.pdf, newest.passages[0].page, newest.marked)


def _question_form(visit: GuideVisit, guide: Document) -> None:
    """The question stays in its field. Emptied, a double click would send a blank one after it."""
    key = f"guide_question_{visit.making.id}"
    with st.form("guide_question"):
        question = st.text_input(
            t("Your question"),
            placeholder=t("How many free lounge visits do I get?"),
            max_chars=bounds.QUESTION_CHARS,
            autocomplete="off",
            key=key,
        )
        if st.form_submit_button(t("Ask"), type="primary", on_click=_hide_numbers, args=(key,)):
            _ask(visit, guide, question)


def _hide_numbers(key: str) -> None:
    if (hidden := hide_card_numbers(st.session_state[key])) != st.session_state[key]:
        st.session_state[key] = hidden


def _ask(visit: GuideVisit, guide: Document, question: str) -> bool:
    with st.spinner(t("Searching your guide…")):
        error = visit.ask(guide, question)
    if error:
        st.error(plain(error.text))
    return not error


def _show_answer(visit: GuideVisit, guide: Document, answer: GuideAnswer) -> None:
    _draw([answer], newest=True)
    rerun_when_done(visit.late, t("A language model is rewording this. The facts will stay."))
    if answer.which_card and (card := _chosen_card(answer)):
        named = f" ({card})"
        if _ask(visit, guide, answer.question[: bounds.QUESTION_CHARS - len(named)] + named):
            st.rerun()


def _draw(answers: Sequence[GuideAnswer], *, newest: bool) -> None:
    helpers = {"parts_of": parts_of, "needs_card": _needs_card}
    html("guide_answers", answers=answers, newest=newest, **helpers, **_DECLINES)


def _needs_card(answer: GuideAnswer) -> bool:
    """Any passage would be about one card, which may not be theirs."""
    return bool(answer.which_card) and not answer.answered


def _chosen_card(answer: GuideAnswer) -> str | None:
    if answer.answered:
        st.caption(t("These cards have their own terms:"))
    if len(answer.which_card) > _MOST_BUTTONS:
        return st.selectbox(
            t("Choose your card"),
            answer.which_card,
            index=None,
            placeholder=t("Choose your card"),
            label_visibility="collapsed",
            key=f"guide_which_card_{abs(hash(answer.question))}",
        )
    with st.container(horizontal=True, gap="xsmall"):
        pressed = [card for card in answer.which_card if st.button(plain(card))]
    return next(iter(pressed), None)


def _show_history(visit: GuideVisit) -> None:
    newest, *earlier = visit.reports
    with st.expander(t("How this answer was made")):
        html("step_summary", steps=newest.trace, label=_step_label)
    if earlier:
        with st.expander(t("Earlier questions")):
            _draw([report.answers[0] for report in earlier], newest=False)


def _step_label(agent: str) -> str:
    return shown(_STEP_LABELS[agent]) if agent in _STEP_LABELS else agent_label(agent)
