"""The visitor's latest search, kept in their session so that it survives reruns."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cache, partial
from uuid import uuid4

import streamlit as st

from agents.benefits.answer import Answer
from agents.benefits.errors import InvalidCardFormatError
from agents.benefits.finder import Result
from agents.benefits.masked_number import MaskedCard, parse_masked
from agents.catalogue.catalogue import Catalogue
from agents.catalogue.own_cards.known_cards import KnownCards
from agents.hub import shared_hub
from agents.trace import OnStep
from pages.widgets.background import Background, rerun_when_done
from pages.widgets.caller import current_caller
from pages.widgets.language import language, t
from pages.widgets.own_cards import known_cards
from pages.widgets.visit_catalogue import visit_catalogue

_KEY = "search"


@dataclass
class Search:
    request: dict[str, object]
    result: Result
    catalogue: Catalogue | None
    """The visitor's own, if they were trying one."""
    cards: KnownCards
    uncapped: Callable[[], Result]
    """The same search with every ranked benefit. It runs when first called, on any thread."""
    late: Background[Result] | None = None
    """The same search again with the models on, whose answer replaces this one."""
    id: str = field(default_factory=lambda: uuid4().hex)

    @property
    def answer(self) -> Answer:
        return self.result.answer

    @property
    def card(self) -> MaskedCard | None:
        return parse_masked(str(self.request.get("card_number", "")))


def run_search(request: Mapping[str, object], on_step: OnStep | None = None) -> Search:
    """Answer at once in Payan's own wording; a model's rewording follows in the background."""
    current_caller().count_public()
    forget_search()
    finder = shared_hub().finder
    request = {**request, "preferred_language": language()}
    catalogue, cards = visit_catalogue(), known_cards()
    ask = partial(finder.ask, request, exact_demo_only=True, catalogue=catalogue, cards=cards)
    uncapped = cache(partial(ask, use_models=False, every_benefit=True))
    result = ask(use_models=False, on_step=on_step)
    search = Search(dict(request), result, catalogue, cards, uncapped)
    if search.result.error is None and (finder.rewriter or finder.translator):
        search.late = Background(lambda awaited: ask(awaited=awaited))
        # A model that is not there fails at once, and the answer is then drawn only once.
        search.late.result(patience=0.1)
    if isinstance(search.result.error, InvalidCardFormatError):
        search.request = {}
    elif search.card:
        search.request["card_number"] = search.card.masked
    st.session_state[_KEY] = search
    return search


def forget_search() -> None:
    search = st.session_state.pop(_KEY, None)
    if search and search.late:
        search.late.drop()


def current_search() -> Search | None:
    """The latest search, with the visitor's present language and cards, and any rewording due."""
    search: Search | None = st.session_state.get(_KEY)
    cards = known_cards()
    if search is None:
        return None
    card_is_gone = search.answer.card and search.answer.card.id not in cards
    if card_is_gone or search.catalogue is not visit_catalogue():
        forget_search()
        return None
    if search.request and (search.answer.language != language() or search.cards is not cards):
        search = run_search(search.request)
    if search.late and (result := search.late.result()):
        search.result, search.late = result, None
    return search


def await_rewording(search: Search) -> None:
    rerun_when_done(search.late, t("A language model is rewording this. The facts will stay."))
