"""For key holders: sign in or out. It also stands in for any page that they may not see."""

from urllib.parse import urlencode

import streamlit as st

from agents.access.errors import (
    DemoFullError,
    ForbiddenError,
    InvalidKeyError,
    KeyRequiredError,
    NoVisitorsError,
)
from agents.access.gate import REFUSAL_PARAMETER
from agents.access.roles import Audience, Role
from agents.hub import shared_hub
from pages.widgets import links
from pages.widgets.caller import current_caller
from pages.widgets.language import language, t
from pages.widgets.markup import html, plain, title
from services import bounds
from services.language import _

_ROLES = {
    Role.CUSTOMER: _("Your key opens the sandbox bank."),
    Role.ANALYST: _("Your key opens your organisation's transactions and alerts."),
    Role.ADMIN: _("Your key opens every page."),
}
_REFUSALS = {error.code: error.text for error in (InvalidKeyError, NoVisitorsError, DemoFullError)}
_OTHER_REFUSAL = _("That did not work just now. Please try again in a while.")


def show() -> None:
    try:
        holder = current_caller().among(Audience.KEY_HOLDERS)
    except KeyRequiredError:
        title(t("Sign in"))
        _form(links.SIGN_IN, Audience.KEY_HOLDERS)
        return
    title(t("Your access"))
    html("signed_in", holder=holder, reach=_ROLES[holder.role], back=_back(links.SIGN_IN))


def instead_of(page: st.Page, audience: Audience, error: KeyRequiredError | ForbiddenError) -> None:
    title(page.title)
    if isinstance(error, ForbiddenError):
        st.warning(t("Your access key does not open this page. You can sign in with another."))
    elif isinstance(error, InvalidKeyError):
        st.warning(t("Your sign-in has ended. Please sign in again."))
    else:
        st.write(t("This page needs an access key. Finding your card's benefits does not."))
    _form(page.url_path, audience)


def _form(url_path: str, audience: Audience) -> None:
    """Plain HTML, posted to api/sign_in.py, so that the key never enters the session."""
    if code := st.query_params.get(REFUSAL_PARAMETER):
        hub = shared_hub()
        damage = hub.damage().get("database") if hub.degraded() else None
        st.error(plain(damage.text if damage else _REFUSALS.get(code, _OTHER_REFUSAL)))
    visitors = shared_hub().gate.takes_visitors and audience.includes(Role.CUSTOMER)
    html("sign_in", back=_back(url_path), visitors=visitors, hours=bounds.VISITOR_HOURS)


def _back(url_path: str) -> str:
    return f"/{url_path}?{urlencode(st.query_params.to_dict() | {'lang': language().value})}"
