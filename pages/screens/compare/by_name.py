"""Comparing real cards, which are chosen by name."""

from collections.abc import Sequence

import streamlit as st

from agents.benefits.card_comparison import compare_cards
from agents.benefits.comparison import MOST_CARDS
from agents.catalogue.cards.card import Card
from agents.catalogue.cards.search import Identified
from agents.hub import shared_hub
from pages.widgets import links
from pages.widgets.caller import current_caller
from pages.widgets.language import LANGUAGE_PARAMETER, language, t
from pages.widgets.markup import html, plain
from pages.widgets.own_cards import known_cards, marked, may_yet_arrive, own_cards, why_link_failed
from pages.widgets.scrolling import scroll_to
from pages.widgets.search import current_search
from pages.widgets.visit_catalogue import catalogue_in_use
from services import bounds
from services.safety.card_numbers import contains_card_number

_NAMES = [f"compare_name_{place}" for place in range(MOST_CARDS)]
_PARAMETER = "cards"
_IN_ADDRESS = "compare_address"
_TAPPED = "compare_tapped"
_DISCARDED = "compare_number_discarded"
_MOST_CHOICES = 8


def choose(cards: Sequence[Card]) -> None:
    """Fill in the form. Call before it is drawn."""
    st.session_state.update(dict.fromkeys(_NAMES, ""))
    st.session_state.update(zip(_NAMES, (card.name for card in cards), strict=False))


def awaits_own_card() -> bool:
    return may_yet_arrive(_ids_in_address())


def _ids_in_address() -> list[str]:
    given = st.query_params.get(_PARAMETER, "")
    return list(dict.fromkeys(filter(None, map(str.strip, given.lower().split(",")))))


def take_address() -> bool:
    """Choose the cards that the address names, unless this page put them there."""
    given = st.query_params.get(_PARAMETER, "")
    if not given or given == st.session_state.get(_IN_ADDRESS):
        return False
    ids, known = _ids_in_address(), known_cards()
    cards = [known[each] for each in ids if each in known]
    if len(cards) < len(ids):
        st.warning(why_link_failed(ids))
    if len(cards) > MOST_CARDS:
        st.warning(t("Three cards fit side by side, so the link's first three are shown."))
    choose(cards)
    return True


def keep_in_address(cards: Sequence[Card]) -> None:
    st.session_state[_IN_ADDRESS] = ids = ",".join(card.id for card in cards)
    if not ids:
        st.query_params.pop(_PARAMETER, None)
    elif ids != st.query_params.get(_PARAMETER):
        st.query_params.update({_PARAMETER: ids, LANGUAGE_PARAMETER: language().value})


def show() -> None:
    names = _form()
    if names:
        current_caller().count_public()
    found = _identify(names)
    cards = list(dict.fromkeys(each.card for each in found.values() if each.card))
    keep_in_address(cards)
    with st.container(key="compare_result"):
        if st.session_state.pop(_DISCARDED, False):
            st.warning(t("That looks like a card number, so it was discarded. Type the name."))
        if unsettled := [key for key, each in found.items() if not each.card]:
            for key in unsettled:
                _ask_which(key, names[key], found[key])
        elif len(cards) < len(names):
            st.info(t("{card} is named twice. Type another card.", card=plain(_twice(found))))
        elif len(cards) == 1:
            st.info(t("Now type a card to compare with {card}.", card=plain(cards[0].name)))
        elif not cards:
            st.caption(t("Type the names as you would say them, in English, Tamil or Hindi."))
        if len(cards) > 1:
            _compare(cards)
    if st.session_state.pop(_TAPPED, False):
        scroll_to(".st-key-compare_result", "start" if len(names) > 1 else "nearest")


def _form() -> dict[str, str]:
    """The names that were typed, by their fields' keys."""
    labels = [t("Your card"), t("Compare with"), t("A third card (optional)")]
    examples = ["SBI Cashback", "HDFC Millennia", "Amazon Pay ICICI"]
    with st.form("compare"):
        for place, column in enumerate(st.columns(MOST_CARDS)):
            column.text_input(
                labels[place],
                key=_NAMES[place],
                placeholder=t("Such as {card}", card=examples[place]),
                max_chars=bounds.NAME_CHARS,
                autocomplete="off",
                persist_state="session",
            )
        st.form_submit_button(t("Compare them"), type="primary", width="stretch", on_click=_submit)
        _offer_own_cards()
    return {key: name for key in _NAMES if (name := st.session_state[key].strip())}


def _offer_own_cards() -> None:
    typed = [st.session_state[key].strip() for key in _NAMES]
    for card in own_cards().values() if "" in typed else ():
        if card.name not in typed:
            st.form_submit_button(
                plain(marked(card.name, card.id)),
                key=f"compare_own_{card.id}",
                width="stretch",
                wrap=True,
                on_click=_add,
                args=(card.name,),
            )


def _add(name: str) -> None:
    """Into the first empty field, or the last if all have since been filled."""
    _submit()
    empty = (key for key in _NAMES if not st.session_state[key].strip())
    st.session_state[next(empty, _NAMES[-1])] = name


def _submit() -> None:
    st.session_state[_TAPPED] = True
    for key in _NAMES:
        if contains_card_number(st.session_state[key]):
            st.session_state.update({key: "", _DISCARDED: True})


def _identify(names: dict[str, str]) -> dict[str, Identified]:
    """A card's full name, which a choice or a link fills in, is never in doubt."""
    known = known_cards()
    found: dict[str, Identified] = {}
    market = "IN"
    for key, name in names.items():
        in_full = known.named_in_full(name)
        found[key] = Identified(in_full) if in_full else known.identify(name, market=market)
        if card := found[key].card:
            market = card.market
    return found


def _twice(found: dict[str, Identified]) -> str:
    names = [each.card.name for each in found.values() if each.card]
    return max(names, key=names.count)


def _ask_which(key: str, name: str, found: Identified) -> None:
    with st.container(border=True, key=f"{key}_choices"):
        if found.choices:
            st.write(plain(t("Which card do you mean by “{name}”?", name=name)))
        else:
            st.write(plain(t("We do not know a card called “{name}”.", name=name)))
            if found.near:
                st.caption(t("Is it one of these?"))
        cards = found.choices or found.near
        for card in cards[:_MOST_CHOICES]:
            picked = {key: card.name, _TAPPED: True}
            st.button(
                plain(marked(card.name, card.id)),
                key=f"{key}_{card.id}",
                width="stretch",
                on_click=st.session_state.update,
                args=(picked,),
            )
        if len(cards) > _MOST_CHOICES:
            st.caption(t("More cards fit. Type more of the name to see them."))
        if not found.choices:
            label = t("Have your bank's guide? Upload it and ask")
            st.page_link(links.page_at(links.GUIDE), label=label, icon="📄")


def _compare(cards: Sequence[Card]) -> None:
    finder, search = shared_hub().finder, current_search()
    city = search.request.get("location") if search else None
    comparison = compare_cards(
        cards,
        known_cards().catalogue_for(cards, catalogue_in_use(demo=False), finder.embedder),
        language(),
        finder.today(),
        finder.disclaimers,
        city=str(city) if city else None,
    )
    html("card_comparison", comparison=comparison)
    html("disclaimers", disclaimers=comparison.disclaimers)
