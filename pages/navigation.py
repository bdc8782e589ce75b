"""Lists the screens by audience, and runs the one that the address names if its visitor may."""

from dataclasses import dataclass
from functools import cache
from importlib import import_module
from pathlib import Path

import streamlit as st

from agents.access.errors import ForbiddenError, KeyRequiredError
from agents.access.roles import Audience
from agents.hub import shared_hub
from pages import sign_in
from pages.widgets import links
from pages.widgets.browser_storage import catch_up, follow_own_cards
from pages.widgets.caller import Caller, current_caller
from pages.widgets.language import language_picker, shown, t
from pages.widgets.markup import plain
from pages.widgets.readiness import show_readiness
from services.errors import PayanError
from services.language import Text, _


@dataclass(frozen=True)
class Screen:
    module: str
    """In this package. It is imported on its first visit, so that the first paint need not wait."""
    title: Text
    url_path: str
    audience: Audience

    def show(self) -> None:
        import_module(f".{self.module}", __package__).show()

    def page(self) -> st.Page:
        is_home = self.url_path == links.FINDER
        return st.Page(self.show, title=shown(self.title), url_path=self.url_path, default=is_home)


SECTIONS = [
    (
        _("Your card"),
        [
            Screen("finder", _("Find benefits"), links.FINDER, Audience.PUBLIC),
            Screen("wallet", _("My wallet"), links.WALLET, Audience.PUBLIC),
            Screen("guide", _("Ask your card's guide"), links.GUIDE, Audience.PUBLIC),
            Screen("compare", _("Compare cards"), links.COMPARE, Audience.PUBLIC),
        ],
    ),
    (
        _("Sandbox bank"),
        [
            Screen("chat", _("Assistant"), links.CHAT, Audience.CUSTOMERS),
            Screen("advisor", _("Product advisor"), links.ADVISOR, Audience.CUSTOMERS),
        ],
    ),
    (
        _("Analysts"),
        [
            Screen("monitor", _("Monitor transactions"), links.MONITOR, Audience.ANALYSTS),
            Screen("alerts", _("Alerts"), links.ALERTS, Audience.ANALYSTS),
        ],
    ),
    (
        _("Demo and test"),
        [
            Screen("scenarios", _("Scenarios"), "scenarios", Audience.KEY_HOLDERS),
            Screen("trace", _("Trace"), links.TRACE, Audience.KEY_HOLDERS),
            Screen("catalogue", _("Load a catalogue"), links.CATALOGUE, Audience.KEY_HOLDERS),
        ],
    ),
]
SIGN_IN = Screen("sign_in", _("Sign in or out"), links.SIGN_IN, Audience.PUBLIC)
SCREENS = {each.url_path: each for _name, screens in SECTIONS for each in (*screens, SIGN_IN)}
_USE_OWN_CARDS = {links.FINDER, links.GUIDE, links.COMPARE, links.CHAT}


def show_current_page() -> None:
    # A Material icon here would be fetched from a CDN.
    st.set_page_config(page_title="Payan", page_icon="💳")
    caller = current_caller()
    menu = {shown(name): [screen.page() for screen in screens] for name, screens in SECTIONS}
    if shared_hub().gate.wants_keys:
        menu[t("Access")] = [SIGN_IN.page()]
    page = st.navigation(menu, position="top")
    links.register(page for pages in menu.values() for page in pages)
    menu_label = t("Menu")
    st.html(f'<style>:root {{ --menu-label: "{menu_label}"; }}{_styles()}</style>')
    language_picker()
    show_readiness()
    if page.url_path in _USE_OWN_CARDS:
        _run_with_own_cards(page, caller)
    else:
        _run(page, caller)


def _run_with_own_cards(page: st.Page, caller: Caller) -> None:
    """The browser is told last, as the page may add a card, but in a place that never moves."""
    storage = st.container(key="own_cards_storage")
    catch_up()
    _run(page, caller)
    with storage:
        follow_own_cards()


def _run(page: st.Page, caller: Caller) -> None:
    audience = SCREENS[page.url_path].audience
    try:
        if audience is not Audience.PUBLIC:
            caller.among(audience)
        page.run()
    except (KeyRequiredError, ForbiddenError) as error:
        sign_in.instead_of(page, audience, error)
    except PayanError as error:
        st.error(plain(error.text))


@cache
def _styles() -> str:
    sheets = sorted(Path(__file__).with_name("styles").glob("*.css"))
    sheets.sort(key=lambda sheet: sheet.stem != "base")
    return "".join(sheet.read_text(encoding="utf-8") for sheet in sheets)


def show_crash(_error: Exception) -> bool:
    """Takes the place of Streamlit's own notice, which speaks of logs and of its cloud."""
    st.error(plain(PayanError.text))
    st.html('<span class="crashed" hidden></span>')  # The browser tests look for it.
    return True
