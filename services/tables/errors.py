"""What can be wrong with a file, a row or a cell."""

from dataclasses import dataclass

from services.errors import PayanError
from services.language import Text, _
from services.safety.card_numbers import hide_card_numbers


class TableError(PayanError):
    """The file as a whole cannot be used."""

    code = "UNREADABLE_FILE"
    status = 422


class TableTooLargeError(TableError):
    code = "TOO_LARGE"
    status = 413


class MissingColumnsError(TableError):
    code = "MISSING_COLUMNS"

    def __init__(self, missing: list[str], headings: list[str]) -> None:
        super().__init__(_("The file has no header row with: {columns}.", columns=missing))
        self.missing = missing
        self.headings = [hide_card_numbers(heading) for heading in headings]
        """The row most like a header, for a caller that lets people map columns."""


class AmbiguousDatesError(TableError):
    """Nothing in the file shows whether the day or the month comes first."""

    code = "AMBIGUOUS_DATES"


class CellError(ValueError):
    """One cell cannot be read. The rest of the file may be sound."""

    def __init__(self, cause: Text) -> None:
        super().__init__(cause)
        self.cause = cause


@dataclass(frozen=True)
class RowFault:
    row: int
    column: str | None
    cause: Text
