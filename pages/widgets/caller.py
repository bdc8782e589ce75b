"""Who is using this browser tab."""

from dataclasses import dataclass

import streamlit as st

from agents.access.gate import SIGN_IN_COOKIE, Credentials
from agents.access.roles import Audience, Holder
from agents.hub import shared_hub

_KEY = "credentials"


@dataclass(frozen=True)
class Caller:
    """Ask at each use. Callbacks, downloads and threads run without the page's own check."""

    credentials: Credentials
    address: str | None

    def among(self, audience: Audience) -> Holder:
        return shared_hub().gate.admit(self.credentials, audience)

    def org(self) -> str:
        return self.among(Audience.ANALYSTS).org

    def count_public(self) -> None:
        shared_hub().gate.count_public(self.address)


def current_caller() -> Caller:
    given = st.context.headers.get("Authorization"), st.context.cookies.get(SIGN_IN_COOKIE)
    credentials = Credentials.given(*given)
    # A tab that reconnects keeps its session, though someone else may have signed in meanwhile.
    if st.session_state.get(_KEY, credentials) != credentials:
        st.session_state.clear()
    st.session_state[_KEY] = credentials
    return Caller(credentials, st.context.ip_address)
