"""Reads HTML, Markdown and text. The one module that uses langchain-community.

Its loaders want a path, so this calls their parser, which takes the same file from memory.
"""

import regex

from vectorstore.document_errors import UnsupportedDocumentError
from vectorstore.html_text import html_text

_CONTROL = regex.compile(r"[\x00-\x08\x0e-\x1f\x7f]")
_EMBEDDED_FILE = regex.compile(
    r"""data:(?:image|font|application)/[^\s,]{1,100},(?:
          <svg(?:(?!data:).)*?</svg>
        | [^\s)"'>]*+ (?:\s{1,20}[\w+/=]{60,}+)*+ (?:\s{1,20}(?:[\w+/=]++(?=[)">])|[\w+/]++=++$))?
        )""",
    regex.VERBOSE | regex.ASCII | regex.MULTILINE,
)


def load_text(decoded: str) -> str:
    """As typed, apart from line ends and control characters."""
    from langchain_community.document_loaders.parsers.txt import TextParser
    from langchain_core.documents.base import Blob

    blob = Blob.from_data(decoded)
    text = TextParser().parse(blob)[0].page_content
    if len(_CONTROL.findall(text)) > len(text) / 20:
        raise UnsupportedDocumentError
    return regex.sub(r"\r\n?", "\n", _CONTROL.sub("", text))


def load_html(decoded: str) -> str:
    """What a visitor sees, as simple Markdown."""
    return html_text(load_text(_without_embedded_files(decoded)))


def load_markdown(decoded: str) -> list[str]:
    """As `load_html`, for each page that form feeds part."""
    from vectorstore.markdown_html import html_pages

    return [html_text(page) for page in html_pages(load_text(_without_embedded_files(decoded)))]


def _without_embedded_files(markup: str) -> str:
    return _EMBEDDED_FILE.sub("embedded", markup)
