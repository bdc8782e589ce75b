"""Turns an uploaded PDF, HTML, Markdown or text file into pages, without touching the disk."""

import json
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import PurePath
from typing import IO, Literal, NamedTuple

import regex

from services import bounds
from services.language import Text
from services.runtime.workers import start_worker
from services.text.decoding import Decoded, DecodingError, NotTextError, decode
from vectorstore.chunks import Page
from vectorstore.document_errors import (
    DamagedDocumentError,
    EmptyDocumentError,
    LargeDocumentError,
    SlowDocumentError,
    UnsupportedDocumentError,
    error_with_code,
)
from vectorstore.embedder import Progress

SUFFIXES = ("pdf", "html", "htm", "md", "markdown", "txt")

_HTML_OPENING = regex.compile(rb"(?i)\A[^<\w]*(?:<\?xml[^>]*>\s*)?<(?:!doctype html|html|body)\b")
_OTHER_FORMATS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"\x89PNG", b"\xff\xd8\xff", b"{\\rtf")
_SNIFFED_BYTES = 1024


class Loaded(NamedTuple):
    pages: list[Page]
    notices: list[Text]
    """For whoever gave the file, such as that its encoding is a guess."""


def load_document(name: str, content: bytes, progress: Progress | None = None) -> list[Page]:
    """The pages, numbered from 1, with card numbers hidden. A page may be blank."""
    return load_with_notices(name, content, progress).pages


def load_with_notices(name: str, content: bytes, progress: Progress | None = None) -> Loaded:
    """As `load_document`.

    Parsing has a process of its own: PDFium is not thread-safe, and only a process can be stopped
    when a file takes too long.

    Raises:
        DocumentError: Naming the cause.
    """
    if len(content) > bounds.GUIDE_BYTES:
        raise LargeDocumentError
    if not content.strip():
        raise EmptyDocumentError
    kind = _kind(name, content)
    notices = []
    if kind != "pdf":
        decoded, encoding = decode_document(content, is_html=kind == "html")
        content, notices = decoded.encode(), encoding.notices
    pages: list[Page] = []
    with _worker(kind, content) as replies:
        for line in replies:
            if not line.endswith(b"\n"):
                break
            match json.loads(line):
                case {"error": code}:
                    raise error_with_code(code)
                case {"text": text, "pages": total}:
                    pages.append(Page(len(pages) + 1, text))
                    if progress:
                        progress(len(pages), total)
    return Loaded(pages, notices)


def decode_document(content: bytes, *, is_html: bool) -> Decoded:
    try:
        return decode(content, is_markup=is_html)
    except NotTextError:
        raise UnsupportedDocumentError from None
    except DecodingError as error:
        raise DamagedDocumentError(error.text) from None


def _kind(name: str, content: bytes) -> Literal["pdf", "html", "text"]:
    """The content counts for more than the name: a download is often saved under a wrong one."""
    opening, suffix = content[:_SNIFFED_BYTES], PurePath(name).suffix.lower()
    if opening.lstrip().startswith(b"%PDF-"):
        return "pdf"
    if opening.startswith(_OTHER_FORMATS):
        raise UnsupportedDocumentError
    if _HTML_OPENING.match(opening) or suffix in (".html", ".htm"):
        return "html"
    return "pdf" if suffix == ".pdf" else "text"


@contextmanager
def _worker(kind: str, content: bytes) -> Iterator[IO[bytes]]:
    """Yields the worker's output, then raises if it crashed or ran out of time."""
    with start_worker("vectorstore.document_worker", kind) as process:
        assert process.stdin and process.stdout
        overdue = threading.Event()

        def stop() -> None:
            overdue.set()
            process.kill()

        timer = threading.Timer(bounds.GUIDE_PARSE_SECONDS, stop)
        timer.start()
        try:
            with suppress(OSError), process.stdin:  # A worker that has died is reported below.
                process.stdin.write(content)
            yield process.stdout
            if process.wait():
                raise SlowDocumentError if overdue.is_set() else DamagedDocumentError
        finally:
            timer.cancel()
            process.kill()
