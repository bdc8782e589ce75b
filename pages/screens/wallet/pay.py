"""Which card to pay with: a purchase in the person's own words, and their cards in order."""

import streamlit as st

from agents.wallet.purchase.answer import PurchaseAnswer, Question
from pages.screens.wallet import sheet
from pages.screens.wallet.spend import held_currencies
from pages.screens.wallet.widget_keys import key_for
from pages.widgets import wallet_store
from pages.widgets.caller import current_caller
from pages.widgets.language import t
from pages.widgets.markup import html, plain
from pages.widgets.scrolling import scroll_to
from pages.widgets.steps import step_summary
from services import bounds
from services.errors import PayanError
from services.safety.card_numbers import contains_card_number

_CARDS_SHOWN = 4
_BOX = "wallet_purchase"
_ASKED = "wallet_purchase_asked"
_JUST_ASKED = "wallet_purchase_just_asked"
_DISCARDED = "wallet_purchase_discarded"


def show() -> None:
    asked: str = st.session_state.get(_ASKED, "")
    _purchase_box(asked)
    if st.session_state.pop(_DISCARDED, False):
        st.error(t("That looks like a card number, so it was discarded. Type what you are buying."))
    if not asked:
        _examples()
    answer = _answer(asked) if asked else None
    _other_replies(answer.questions if answer else [])
    sheet.show()
    if st.session_state.pop(_JUST_ASKED, False):
        scroll_to(f".st-key-{_BOX}")


def start_with(purchase: str) -> None:
    """Put a purchase in the box and ask about it. Call before the page is drawn."""
    discarded = contains_card_number(purchase)
    asked = "" if discarded else purchase.strip()
    st.session_state.update(
        {_BOX: asked, _ASKED: asked, _JUST_ASKED: bool(asked), _DISCARDED: discarded}
    )


def _purchase_box(asked: str) -> None:
    st.session_state.setdefault(_BOX, asked)
    with st.form("wallet_pay", border=False):
        st.text_input(
            t("What are you buying?"),
            key=_BOX,
            placeholder=t("What, where and how much"),
            max_chars=bounds.NEED_CHARS,
            autocomplete="off",
        )
        st.form_submit_button(
            t("Show the best card"),
            type="primary",
            width="stretch",
            on_click=lambda: start_with(st.session_state[_BOX]),
        )


def _examples() -> None:
    in_rupees = [t("a ₹40,000 phone on Amazon"), t("₹900 on Swiggy"), t("₹2,000 of petrol")]
    in_dollars = [t("$120 of groceries"), t("a $60 dinner"), t("a $400 flight")]
    with st.container(horizontal=True, key="wallet_examples"):
        for example in in_dollars if held_currencies()[:1] == ["USD"] else in_rupees:
            st.button(plain(example), on_click=start_with, args=(example,))


def _answer(purchase: str) -> PurchaseAnswer | None:
    try:
        current_caller().count_public()
        answer = wallet_store.planner().best(wallet_store.request(purchase=purchase))
    except PayanError as error:
        st.error(plain(error.text))
        return None
    html("wallet_pay_understood", answer=answer)
    for question in answer.questions:
        _ask(question)
    html("wallet_pay", answer=answer, cards_shown=_CARDS_SHOWN)
    with st.expander(t("How this answer was made")):
        step_summary(answer.trace)
    return answer


def _ask(question: Question) -> None:
    labels = {option.reply: plain(option.label) for option in question.options}
    reply = question.reply if question.reply in labels else None
    key = key_for(f"reply_{question.id}", reply)
    with st.container(key=f"wallet_question_{question.id}", horizontal=True):
        st.pills(
            plain(question.text),
            list(labels),
            default=reply,
            format_func=labels.__getitem__,
            key=key,
            on_change=_remember,
            args=(question.id, key),
        )
        if reply:
            st.button(
                t("Forget my reply"),
                key=f"wallet_forget_{question.id}",
                type="tertiary",
                on_click=_forget,
                args=([question.id],),
            )


def _other_replies(questions: list[Question]) -> None:
    """Replies to questions that are not on screen still shape the sheet and the year."""
    if others := wallet_store.current().replies.keys() - {question.id for question in questions}:
        st.button(
            t("Forget my earlier replies ({count})", count=len(others)),
            key="wallet_forget_earlier",
            type="tertiary",
            on_click=_forget,
            args=(list(others),),
        )


def _remember(question_id: str, key: str) -> None:
    if reply := st.session_state[key]:
        wallet_store.change(replies=wallet_store.current().replies | {question_id: reply})
    else:
        _forget([question_id])


def _forget(question_ids: list[str]) -> None:
    replies = wallet_store.current().replies
    wallet_store.change(replies={id_: replies[id_] for id_ in replies if id_ not in question_ids})
