"""Exporting, importing and erasing the person's own wallet."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from agents.wallet.contents import Wallet
from agents.wallet.importing import Imported, import_wallet
from agents.wallet.wallet_file import write_wallet
from pages.screens.wallet import confirm, messages
from pages.widgets import wallet_store
from pages.widgets.browser_storage import browser_copy
from pages.widgets.language import shown, t
from pages.widgets.markup import plain
from services import bounds
from services.errors import PayanError

_UPLOADS = "wallet_uploads"
_OUTCOME = "wallet_import_outcome"
_ERASE = "wallet_erase"


def show(on_erase: Callable[[], None]) -> None:
    wallet = wallet_store.own()
    with st.expander(t("Export, import or erase"), key="wallet_keeping"):
        st.caption(
            t(
                "Payan's server works on your wallet in memory, and never saves it. "
                "Export it to keep a copy, or to move it to another device. "
                "The file holds no card digits."
            )
        )
        with st.container(horizontal=True):
            st.download_button(
                t("Export my wallet"),
                partial(write_wallet, wallet),
                "payan-wallet.json",
                "application/json",
                on_click="ignore",
                disabled=wallet == Wallet(),
            )
            confirm.ask_button(t("Erase my wallet"), key=_ERASE)
        question = t(
            "Erase your cards, ticks and figures, here and from this browser? "
            "This cannot be undone."
        )
        confirm.confirmation(question, t("Yes, erase it"), partial(_erase, on_erase), key=_ERASE)
        _uploader()
        _say_outcome()


def _erase(on_erase: Callable[[], None]) -> None:
    wallet_store.set_own(Wallet())
    browser_copy().forget()
    st.session_state.pop(_OUTCOME, None)
    on_erase()


def _uploader() -> None:
    # A new key empties the uploader for the next file.
    key = f"wallet_file_{st.session_state.setdefault(_UPLOADS, 0)}"
    st.file_uploader(
        t("Import a wallet file. It is added to what is here."),
        key=key,
        max_upload_size=bounds.WALLET_FILE_BYTES // bounds.MB,
        on_change=_import,
        args=(key,),
    )


def _import(key: str) -> None:
    if not (file := st.session_state[key]):
        return
    st.session_state[_UPLOADS] += 1
    try:
        imported = import_wallet(wallet_store.own(), file.getvalue())
    except PayanError as error:
        st.session_state[_OUTCOME] = error
    else:
        st.session_state[_OUTCOME] = imported
        wallet_store.set_own(imported.wallet)


def _say_outcome() -> None:
    outcome: Imported | PayanError | None = st.session_state.get(_OUTCOME)
    if isinstance(outcome, PayanError):
        said = [t("That file could not be imported."), shown(outcome.text)]
        st.error(plain(" ".join([*said, t("Your wallet has not changed.")])))
    elif outcome:
        _say_imported(outcome)


def _say_imported(imported: Imported) -> None:
    if imported.added:
        st.success(plain(t("Imported: {cards}.", cards=messages.card_names(imported.added))))
    else:
        st.info(t("The file was read. It added no new card."))
    cautions = list(messages.unread_parts(imported.reading))
    if imported.clashed:
        cautions.append(t("Where the file and this wallet differed, this wallet's choice stayed."))
    if imported.no_room:
        cautions += [messages.no_room(imported.no_room), t("They are still in the file.")]
    if cautions:
        st.warning(plain(" ".join(cautions)))
