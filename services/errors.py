"""Failures that a person can be told about. Each owns its code, HTTP status and message."""

import logging
import traceback
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, ClassVar, Self

from services import bounds
from services.language import Language, Text, _
from services.safety.card_numbers import hide_card_numbers


class PayanError(Exception):
    code: ClassVar[str] = "INTERNAL_ERROR"
    status: ClassVar[int] = 500
    text: Text = _("Something went wrong. Please try again.")

    def __init__(self, text: Text | None = None) -> None:
        self.text = text or self.text
        super().__init__(self.text)

    @property
    def headers(self) -> dict[str, str]:
        """Sent with the error over HTTP."""
        return {}

    def body(self, language: Language = Language.ENGLISH) -> dict[str, str]:
        """The error as the API and the command report it."""
        return {"status": "error", "error_code": self.code, "message": self.text.render(language)}


class InvalidRequestError(PayanError):
    code = "INVALID_REQUEST"
    status = 422
    text = _("The request could not be understood.")

    @classmethod
    def naming(cls, faults: Sequence[Mapping[str, Any]]) -> Self:
        """From pydantic's faults: the first field and its rule, but never the value given."""
        location, cause = faults[0]["loc"], faults[0]["msg"]
        field = next((part for part in reversed(location) if isinstance(part, str)), "body")
        # An unknown field's name is whatever the sender typed.
        field = hide_card_numbers(field)[: bounds.NAME_CHARS]
        return cls(_("The field {field} is not valid: {cause}.", field=field, cause=cause))


class TooLargeError(PayanError):
    code = "TOO_LARGE"
    status = 413
    text = _("The request is too large.")


class DamagedFileError(PayanError):
    """Trying again cannot help, so each kind has its `remedy`."""

    remedy: ClassVar[Text]
    for_operator: str
    """The message with the file's whole path, for the log and the command."""

    @classmethod
    def at(cls, path: Path) -> Self:
        advice = _(
            "{file} is damaged, so Payan has stopped using it. Stop Payan, and move the file to "
            "another folder, with its -wal and -shm files if it has any. {remedy}",
            file=path.name,
            remedy=cls.remedy,
        )
        error = cls(_("{advice} Payan's log says where the file is.", advice=advice))
        error.for_operator = str(replace(advice, values={**advice.values, "file": path.absolute()}))
        return error


def log_unexpected(logger: logging.Logger, where: str, error: BaseException) -> None:
    """Log a fault's type and stack, but not its message, which may quote what someone typed."""
    stack = "".join(traceback.format_tb(error.__traceback__))
    logger.error("%s failed with %s\n%s", where, type(error).__name__, stack)
