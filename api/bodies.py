"""Measures a request's body as it arrives, and raises at the first limit that it passes."""

import json
from contextlib import suppress

from python_multipart import MultipartParser
from python_multipart.exceptions import FormParserError
from python_multipart.multipart import parse_options_header

from services import bounds
from services.errors import TooLargeError
from services.language import _
from services.safety import nesting


def meter_for(content_type: str, file_bytes: int | None) -> "JsonMeter | FormMeter":
    """Only a multipart form, sent to a route that takes a file, gets a file's allowance."""
    kind, options = parse_options_header(content_type)
    if file_bytes and kind.lower() == b"multipart/form-data" and b"boundary" in options:
        with suppress(FormParserError):
            return FormMeter(options[b"boundary"], file_bytes)
    return JsonMeter()


class JsonMeter:
    def __init__(self) -> None:
        self._body = bytearray()

    def expect(self, size: int) -> None:
        if size > bounds.JSON_BODY_BYTES:
            size = bounds.JSON_BODY_BYTES // bounds.KB
            raise TooLargeError(_("The request is larger than {limit} KB.", limit=size))

    def add(self, piece: bytes, *, last: bool) -> None:
        self._body += piece
        self.expect(len(self._body))
        if last:
            # As json.loads does, which also reads UTF-16 and UTF-32.
            nesting.check_json(self._body.decode(json.detect_encoding(self._body), "replace"))


class FormMeter:
    """Starlette's own bounds are fixed, add up to a gigabyte, and give no reason for a refusal."""

    def __init__(self, boundary: bytes, file_bytes: int) -> None:
        self._file_bytes = file_bytes
        self._size = self._in_files = self._parts = 0
        self._header_name = self._header_value = b""
        self._is_file = False
        self._parser = MultipartParser(
            boundary,
            {
                "on_part_begin": self._part_begins,
                "on_header_field": self._name_grows,
                "on_header_value": self._value_grows,
                "on_header_end": self._header_ends,
                "on_part_data": self._part_grows,
            },
        )

    def expect(self, size: int) -> None:
        if size > self._file_bytes + bounds.FORM_BYTES:
            raise self._large_file()

    def add(self, piece: bytes, *, last: bool) -> None:
        self._size += len(piece)
        with suppress(FormParserError):  # The route's own parser meets it next, and reports it.
            self._parser.write(piece)
        if self._in_files > self._file_bytes:
            raise self._large_file()
        if self._size - self._in_files > bounds.FORM_BYTES:
            size = bounds.FORM_BYTES // bounds.KB
            raise TooLargeError(_("The form's fields are larger than {limit} KB.", limit=size))

    def _large_file(self) -> TooLargeError:
        size = self._file_bytes // bounds.MB
        return TooLargeError(_("The file is too large. The limit is {size} MB.", size=size))

    def _part_begins(self) -> None:
        self._parts += 1
        self._is_file = False
        if self._parts > bounds.FORM_PARTS:
            count = bounds.FORM_PARTS
            raise TooLargeError(_("The form has more than {limit} fields.", limit=count))

    def _name_grows(self, data: bytes, start: int, end: int) -> None:
        self._header_name += data[start:end]

    def _value_grows(self, data: bytes, start: int, end: int) -> None:
        self._header_value += data[start:end]

    def _header_ends(self) -> None:
        if self._header_name.lower() == b"content-disposition":
            self._is_file = b"filename" in parse_options_header(self._header_value)[1]
        self._header_name = self._header_value = b""

    def _part_grows(self, _data: bytes, start: int, end: int) -> None:
        if self._is_file:
            self._in_files += end - start
