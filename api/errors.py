"""Gives every failure the one error shape, without echoing anything that was sent."""

import logging
from http import HTTPStatus

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from services.errors import InvalidRequestError, PayanError, log_unexpected
from services.language import Language

logger = logging.getLogger(__name__)

_NO_FILE = "Expected UploadFile"
"""FastAPI's words for text in a file's field, a fault that has no type of its own."""


def error_response(error: PayanError, language: Language = Language.ENGLISH) -> JSONResponse:
    return JSONResponse(error.body(language), error.status, error.headers)


def handle_errors(api: FastAPI) -> None:
    @api.exception_handler(PayanError)
    async def known(request: Request, error: PayanError) -> JSONResponse:
        return error_response(error)

    @api.exception_handler(RequestValidationError)
    async def invalid(request: Request, error: RequestValidationError) -> JSONResponse:
        faults = [
            fault | {"msg": "it must be an uploaded file"} if _NO_FILE in fault["msg"] else fault
            for fault in error.errors()
        ]
        return error_response(InvalidRequestError.naming(faults))

    @api.exception_handler(HTTPException)
    async def http(request: Request, error: HTTPException) -> JSONResponse:
        status = HTTPStatus(error.status_code)
        body = {"status": "error", "error_code": status.name, "message": f"{status.description}."}
        return JSONResponse(body, status, error.headers)

    api.add_middleware(_Unforeseen)


class _Unforeseen:
    """Starlette raises again after a handler, and the server would log the exception's message."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        started = False

        async def noting(message: Message) -> None:
            nonlocal started
            started = True
            await send(message)

        try:
            await self._app(scope, receive, noting)
        except Exception as error:
            log_unexpected(logger, "A request", error)
            if not started:
                await error_response(PayanError())(scope, receive, send)
