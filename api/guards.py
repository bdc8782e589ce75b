"""Middleware that turns a request away before any route or page sees it."""

from collections.abc import Mapping, Set
from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from api.bodies import meter_for
from api.errors import error_response
from services.errors import PayanError, TooLargeError
from services.language import _


class HostNotAllowedError(PayanError):
    code = "HOST_NOT_ALLOWED"
    status = 400
    text = _("This server does not answer to that host name. Add it to PAYAN_ALLOWED_HOSTS.")


class OriginNotAllowedError(PayanError):
    code = "ORIGIN_NOT_ALLOWED"
    status = 403
    text = _("Requests from other websites are not accepted.")


class SameSiteOnly:
    """Checks Host against DNS rebinding, and Origin against other sites' scripts and forms.

    It also keeps foreign websockets from Streamlit, which would look up the public IP for them.
    """

    def __init__(self, app: ASGIApp, allowed_hosts: Set[str]) -> None:
        self._app = app
        self._allowed_hosts = allowed_hosts

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        refusal = None if scope["type"] == "lifespan" else self._refusal(Headers(scope=scope))
        if refusal is None:
            await self._app(scope, receive, send)
        elif scope["type"] == "websocket":
            await WebSocketClose(1008)(scope, receive, send)
        else:
            await error_response(refusal)(scope, receive, send)

    def _refusal(self, headers: Headers) -> PayanError | None:
        host, origin = headers.get("host", ""), headers.get("origin")
        if _host_name(host) not in self._allowed_hosts and "*" not in self._allowed_hosts:
            return HostNotAllowedError()
        if origin is not None and origin not in (f"http://{host}", f"https://{host}"):
            return OriginNotAllowedError()
        return None


def _host_name(host: str) -> str | None:
    try:
        return None if "@" in host else urlsplit(f"//{host}").hostname
    except ValueError:
        return None


class BodyLimit:
    """Stops reading a body at its route's limits, whatever Content-Length claims."""

    def __init__(self, app: ASGIApp, uploads: Mapping[str, int]) -> None:
        self._app = app
        self._uploads = uploads

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        headers = Headers(scope=scope)
        meter = meter_for(headers.get("content-type", ""), self._uploads.get(scope["path"]))
        refusal: TooLargeError | None = None
        answered = False

        async def measured() -> Message:
            nonlocal refusal
            message = await receive()
            # A streamed answer listens for a disconnect, and can no longer become a refusal.
            if message["type"] == "http.request" and not answered:
                try:
                    meter.add(message.get("body", b""), last=not message.get("more_body"))
                except TooLargeError as error:
                    refusal = error
                    raise
            return message

        async def unless_refused(message: Message) -> None:
            nonlocal answered
            # FastAPI reports any fault in reading a body as a 400 of its own.
            if refusal is None:
                answered = True
                await send(message)

        try:
            if (declared := headers.get("content-length", "")).isdecimal():
                meter.expect(int(declared))
            await self._app(scope, measured, unless_refused)
        except TooLargeError as error:
            refusal = error
        if refusal:
            await error_response(refusal)(scope, receive, send)
