"""Turns an uploaded PDF, HTML, Markdown or text file into pages, without touching the disk."""

from base64 import b64decode
from pathlib import PurePath
from typing import NamedTuple

import regex

from services import bounds
from services.language import Text
from services.text.decoding import Decoded, DecodingError, NotTextError, decode
from vectorstore.chunks import Page
from vectorstore.document_errors import (
    DamagedDocumentError,
    EmptyDocumentError,
    LargeDocumentError,
    UnsupportedDocumentError,
)
from vectorstore.embedder import Progress
from vectorstore.worker_replies import Kind, worker_replies

SUFFIXES = ("pdf", "html", "htm", "md", "markdown", "txt")

_HTML_OPENING = regex.compile(rb"(?i)\A[^<\w]*(?:<\?xml[^>]*>\s*)?<(?:!doctype html|html|body)\b")
_OTHER_FORMATS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"\x89PNG", b"\xff\xd8\xff", b"{\\rtf")
_SNIFFED_BYTES = 1024


class Loaded(NamedTuple):
    pages: list[Page]
    notices: list[Text]
    """For whoever gave the file, such as that its encoding is a guess."""


def load_document(
    name: str, content: bytes, progress: Progress | None = None, *, password: str | None = None
) -> list[Page]:
    """The pages, numbered from 1, with card numbers hidden. A page may be blank."""
    return load_with_notices(name, unlocked(name, content, password), progress).pages


def unlocked(name: str, content: bytes, password: str | None) -> bytes:
    """A locked PDF as a copy that needs no password, and any other file as it is."""
    if not password or kind_of(name, content) != "pdf":
        return content
    with worker_replies("unlock", content, password=password) as replies:
        return b"".join(b64decode(reply["pdf"]) for reply in replies) or content


def load_with_notices(name: str, content: bytes, progress: Progress | None = None) -> Loaded:
    """As `load_document`.

    Raises:
        DocumentError: Naming the cause.
    """
    kind = kind_of(name, content)
    notices = []
    if kind != "pdf":
        decoded, encoding = decode_document(content, is_html=kind == "html")
        content, notices = decoded.encode(), encoding.notices
    pages: list[Page] = []
    with worker_replies(kind, content) as replies:
        for number, reply in enumerate(replies, 1):
            pages.append(Page(number, reply["text"]))
            if progress:
                progress(number, reply["pages"])
    return Loaded(pages, notices)


def decode_document(content: bytes, *, is_html: bool) -> Decoded:
    try:
        return decode(content, is_markup=is_html)
    except NotTextError:
        raise UnsupportedDocumentError from None
    except DecodingError as error:
        raise DamagedDocumentError(error.text) from None


def kind_of(name: str, content: bytes) -> Kind:
    """The content counts for more than the name: a download is often saved under a wrong one."""
    if len(content) > bounds.GUIDE_BYTES:
        raise LargeDocumentError
    if not content.strip():
        raise EmptyDocumentError
    opening, suffix = content[:_SNIFFED_BYTES], PurePath(name).suffix.lower()
    if opening.lstrip().startswith(b"%PDF-"):
        return "pdf"
    if opening.startswith(_OTHER_FORMATS):
        raise UnsupportedDocumentError
    if _HTML_OPENING.match(opening) or suffix in (".html", ".htm"):
        return "html"
    if suffix in (".md", ".markdown"):
        return "markdown"
    return "pdf" if suffix == ".pdf" else "text"
