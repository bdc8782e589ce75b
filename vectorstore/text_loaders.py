"""Reads HTML, Markdown and text. The one module that uses langchain-community.

Its loaders want a path, so this calls their parser, which takes the same file from memory.
"""

import regex

from services.text.decoding import Decoded, DecodingError, NotTextError, decode
from vectorstore.document_errors import DamagedDocumentError, UnsupportedDocumentError
from vectorstore.html_text import html_text

_CONTROL = regex.compile(r"[\x00-\x08\x0e-\x1f\x7f]")


def decode_document(content: bytes, *, is_html: bool) -> Decoded:
    try:
        return decode(content, is_markup=is_html)
    except NotTextError:
        raise UnsupportedDocumentError from None
    except DecodingError as error:
        raise DamagedDocumentError(error.text) from None


def load_text(content: bytes, *, is_html: bool = False) -> str:
    """Markdown or plain text, in whichever encoding it was saved."""
    from langchain_community.document_loaders.parsers.txt import TextParser
    from langchain_core.documents.base import Blob

    blob = Blob.from_data(decode_document(content, is_html=is_html).text)
    text = TextParser().parse(blob)[0].page_content
    if len(_CONTROL.findall(text)) > len(text) / 20:
        raise UnsupportedDocumentError
    return regex.sub(r"\r\n?", "\n", _CONTROL.sub("", text))


def load_html(content: bytes) -> str:
    """What a reader sees, with headings as `#` lines and table rows as `a | b` lines."""
    text = html_text(load_text(content, is_html=True))
    lines = (" ".join(line.split()) for line in text.split("\n"))
    return regex.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip()
