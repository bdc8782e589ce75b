"""The zip file of a workbook, which refuses to unpack what would exhaust the server."""

from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

from services import bounds
from services.errors import TooLargeError
from services.language import _
from services.safety import nesting
from services.tables.errors import TableTooLargeError
from services.tables.source import Source, damaged_file


class Archive(ZipFile):
    """Each part is checked when first opened, so that pictures and the like count only by size."""

    def __init__(self, source: Source) -> None:
        super().__init__(source.file)
        self._checked: set[str | ZipInfo] = set()
        parts = self.infolist()
        if len(parts) > bounds.WORKBOOK_PARTS:
            limit = f"{bounds.WORKBOOK_PARTS:,}"
            raise TableTooLargeError(
                _("The workbook has more than {limit} sheets and other parts.", limit=limit)
            )
        # Only for these methods does zipfile stop at the size that a part declares.
        if any(part.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for part in parts):
            raise damaged_file()
        size = sum(part.file_size for part in parts)
        source.check_size(size)
        if size > max(bounds.WORKBOOK_PART_BYTES, bounds.WORKBOOK_GROWTH * source.packed_size):
            raise TableTooLargeError(
                _(
                    "The workbook unpacks to more than {limit} times its size. Save it as CSV.",
                    limit=bounds.WORKBOOK_GROWTH,
                )
            )

    def open(self, name: str | ZipInfo, *args: Any, **options: Any) -> IO[bytes]:
        if name not in self._checked:
            with super().open(name) as part:
                try:
                    nesting.check_xml(part)
                except TooLargeError as error:
                    raise TableTooLargeError(error.text) from None
            self._checked.add(name)
        return super().open(name, *args, **options)

    def read(self, name: str | ZipInfo, pwd: bytes | None = None) -> bytes:
        info = self.getinfo(name) if isinstance(name, str) else name
        if info.file_size > bounds.WORKBOOK_PART_BYTES:
            raise TableTooLargeError(
                _(
                    "The workbook's formatting is larger than {limit} MB. Save it as CSV.",
                    limit=bounds.WORKBOOK_PART_BYTES // bounds.MB,
                )
            )
        with self.open(name) as part:
            return part.read(info.file_size)
