"""Middleware that turns a request away before any route or page sees it."""

from collections.abc import Mapping, Set
from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from api.errors import error_response
from services import limits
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
    """Stops reading a body at its route's limit, whatever Content-Length claims."""

    def __init__(self, app: ASGIApp, uploads: Mapping[str, int]) -> None:
        self._app = app
        self._uploads = uploads

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        left = self._uploads.get(scope["path"], 0) + limits.JSON_BODY_BYTES
        declared = Headers(scope=scope).get("content-length", "")
        if declared.isdecimal() and int(declared) > left:
            await error_response(TooLargeError())(scope, receive, send)
            return

        async def counted() -> Message:
            nonlocal left
            message = await receive()
            left -= len(message.get("body", b""))
            if left < 0:
                # FastAPI would report any other exception as a body that it could not parse.
                raise HTTPException(TooLargeError.status)
            return message

        await self._app(scope, counted, send)
