"""The process that parses or unlocks one document, or draws one page.

A line of JSON options goes in, and then a PDF or UTF-8. A line of JSON a page comes out.
"""

import json
import sys
from base64 import b64encode
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any

from services import bounds
from services.safety.card_numbers import hide_card_numbers
from vectorstore.document_errors import (
    DocumentError,
    EmptyDocumentError,
    ScannedDocumentError,
    TooManyPagesError,
    TooMuchTextError,
)

# A scanner's stamp or a page number is text too, but less than this.
_LETTERS_ON_A_TEXT_PAGE = 40


def main(job: str) -> None:
    options, content = json.loads(sys.stdin.buffer.readline()), sys.stdin.buffer.read()
    try:
        if job == "picture":
            _send_picture(content, **options)
        elif job == "unlock":
            _send_unlocked(content, **options)
        elif job == "pdf":
            _send_pages(*_open_pdf(content))
        else:
            _send_pages(*_open_text(job, content.decode()))
    except DocumentError as error:
        _send(error=error.code)


def _send_pages(total: int, texts: Iterable[str]) -> None:
    if total > bounds.GUIDE_PAGES:
        raise TooManyPagesError
    for text in _within_limits(texts):
        _send(text=hide_card_numbers(text), pages=total)


def _send_unlocked(content: bytes, password: str) -> None:
    from vectorstore.locked_pdf import unlocked_copy

    if copy := unlocked_copy(content, password):
        _send(pdf=b64encode(copy).decode())


def _send_picture(content: bytes, page: int, marked: list[str]) -> None:
    from vectorstore.locked_pdf import open_pdf
    from vectorstore.page_drawing import draw_page

    _send(png=b64encode(draw_page(open_pdf(content)[page - 1], marked)).decode())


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
    from vectorstore.text_loaders import load_html, load_markdown, load_text

    if kind == "html":
        pages = [load_html(decoded)]
    elif kind == "markdown":
        pages = load_markdown(decoded)
    else:
        pages = load_text(decoded).rstrip().split("\f")
    return len(pages), pages


def _open_pdf(content: bytes) -> tuple[int, Iterable[str]]:
    from vectorstore.locked_pdf import open_pdf

    pdf = open_pdf(content)
    return len(pdf), _unless_scanned(pdf)


def _unless_scanned(pdf: Any) -> Iterator[str]:
    from pypdfium2.raw import FPDF_PAGEOBJ_IMAGE

    from vectorstore.pdf.pages import page_texts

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
