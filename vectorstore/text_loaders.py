"""Reads HTML, Markdown and text. The one module that uses langchain-community.

Its loaders want a path, so this calls their parser, which takes the same file from memory.
"""

import regex

from vectorstore.document_errors import UnsupportedDocumentError
from vectorstore.html_text import html_text

_CONTROL = regex.compile(r"[\x00-\x08\x0e-\x1f\x7f]")


def load_text(decoded: str) -> str:
    """Markdown or plain text."""
    from langchain_community.document_loaders.parsers.txt import TextParser
    from langchain_core.documents.base import Blob

    blob = Blob.from_data(decoded)
    text = TextParser().parse(blob)[0].page_content
    if len(_CONTROL.findall(text)) > len(text) / 20:
        raise UnsupportedDocumentError
    return regex.sub(r"\r\n?", "\n", _CONTROL.sub("", text))


def load_html(decoded: str) -> str:
    """What a reader sees, with headings as `#` lines and table rows as `a | b` lines."""
    text = html_text(load_text(decoded))
    lines = (" ".join(line.split()) for line in text.split("\n"))
    return regex.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip()
