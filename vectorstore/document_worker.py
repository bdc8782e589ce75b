"""The process that parses one document: a PDF or UTF-8 goes in, and a line of JSON a page out."""

import json
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any

from services import bounds
from services.safety.card_numbers import hide_card_numbers
from vectorstore.document_errors import (
    DamagedDocumentError,
    DocumentError,
    EmptyDocumentError,
    EncryptedDocumentError,
    ScannedDocumentError,
    TooManyPagesError,
    TooMuchTextError,
)

# A scanner's stamp or a page number is text too, but less than this.
_LETTERS_ON_A_TEXT_PAGE = 40


def main(kind: str) -> None:
    content = sys.stdin.buffer.read()
    try:
        total, texts = _open_pdf(content) if kind == "pdf" else _open_text(kind, content.decode())
        if total > bounds.GUIDE_PAGES:
            raise TooManyPagesError
        for text in _within_limits(texts):
            _send(text=hide_card_numbers(text), pages=total)
    except DocumentError as error:
        _send(error=error.code)


def _send(**message: object) -> None:
    print(json.dumps(message), flush=True)


def _within_limits(texts: Iterable[str]) -> Iterator[str]:
    size, worded = 0, False
    for text in texts:
        size += len(text)
        if size > bounds.GUIDE_CHARS:
            raise TooMuchTextError
        worded = worded or any(map(str.isalpha, text))
        yield text
    if not worded:
        raise EmptyDocumentError


def _open_text(kind: str, decoded: str) -> tuple[int, Iterable[str]]:
    from vectorstore.text_loaders import load_html, load_text

    text = load_html(decoded) if kind == "html" else load_text(decoded)
    pages = text.rstrip().split("\f")
    return len(pages), pages


def _open_pdf(content: bytes) -> tuple[int, Iterable[str]]:
    import pypdfium2 as pdfium

    try:
        pdf = pdfium.PdfDocument(content)
    except pdfium.PdfiumError as error:
        locked = error.err_code in (pdfium.raw.FPDF_ERR_PASSWORD, pdfium.raw.FPDF_ERR_SECURITY)
        raise (EncryptedDocumentError if locked else DamagedDocumentError) from None
    return len(pdf), _unless_scanned(pdf)


def _unless_scanned(pdf: Any) -> Iterator[str]:
    from pypdfium2.raw import FPDF_PAGEOBJ_IMAGE

    from vectorstore.pdf_text import page_texts

    most_letters = 0
    for text in page_texts(pdf):
        most_letters = max(most_letters, sum(map(str.isalpha, text)))
        yield text
    if most_letters < _LETTERS_ON_A_TEXT_PAGE and any(
        any(page.get_objects([FPDF_PAGEOBJ_IMAGE])) for page in pdf
    ):
        raise ScannedDocumentError


def _confine() -> None:
    """Bound what a small file can unpack to, and keep a crash from dumping it to disk."""
    if sys.platform != "win32":
        import resource

        for bound, value in [
            (resource.RLIMIT_CORE, 0),
            (resource.RLIMIT_DATA, bounds.GUIDE_PARSE_BYTES),
            # Ends a worker whose server has died, and so cannot stop it.
            (resource.RLIMIT_CPU, 2 * bounds.GUIDE_PARSE_SECONDS),
        ]:
            with suppress(ValueError, OSError):  # Lower already, or not offered by this system.
                resource.setrlimit(bound, (value, value))


if __name__ == "__main__":
    _confine()
    main(sys.argv[1])
