"""Gives every failure the one error shape, without echoing anything that was sent."""

from http import HTTPStatus

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.responses import JSONResponse

from services.errors import InvalidRequestError, PayanError, TooLargeError


def error_response(error: PayanError) -> JSONResponse:
    return JSONResponse(error.body(), error.status)


def handle_errors(api: FastAPI) -> None:
    @api.exception_handler(PayanError)
    async def known(request: Request, error: PayanError) -> JSONResponse:
        return error_response(error)

    @api.exception_handler(RequestValidationError)
    async def invalid(request: Request, error: RequestValidationError) -> JSONResponse:
        return error_response(InvalidRequestError.naming(error.errors()))

    @api.exception_handler(HTTPException)
    async def http(request: Request, error: HTTPException) -> JSONResponse:
        if error.status_code == TooLargeError.status:
            return error_response(TooLargeError())
        status = HTTPStatus(error.status_code)
        body = {"status": "error", "error_code": status.name, "message": f"{status.description}."}
        return JSONResponse(body, status, error.headers)

    @api.exception_handler(Exception)
    async def unexpected(request: Request, error: Exception) -> JSONResponse:
        return error_response(PayanError())
