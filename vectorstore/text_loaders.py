"""Reads HTML, Markdown and text. The one module that uses langchain-community.

Its loaders want a path, so this calls their parsers, which take the same file from memory.
"""

import codecs

import regex
from bs4 import BeautifulSoup
from bs4.element import NavigableString, Tag
from charset_normalizer import from_bytes
from langchain_community.document_loaders.parsers.html.bs4 import BS4HTMLParser
from langchain_community.document_loaders.parsers.txt import TextParser
from langchain_core.documents.base import Blob

from vectorstore.document_errors import UnsupportedDocumentError
from vectorstore.html_tree import HtmlTree

_HEADINGS = ["h1", "h2", "h3", "h4", "h5", "h6"]
_BLOCKS = ["p", "div", "section", "article", "main", "header", "footer", "aside", "blockquote"]
_BLOCKS += ["ul", "ol", "dl", "table", "caption", "pre", "details", "summary", "hr"]
_LINES = ["br", "dt", "dd", "li", "tr"]
_UNREAD = ["title", "script", "style", "noscript", "template", "svg", "iframe", "nav", "select"]
# Beautiful Soup merges blank lines, but leaves this line separator alone.
_BREAK = "\u2028"
_CONTROL = regex.compile(r"[\x00-\x08\x0e-\x1f\x7f]")


def load_text(content: bytes) -> str:
    """Markdown or plain text, in whichever encoding it was saved."""
    text = TextParser().parse(Blob.from_data(content, encoding=_encoding(content)))[0].page_content
    if len(_CONTROL.findall(text)) > len(text) / 20:
        raise UnsupportedDocumentError
    return regex.sub(r"\r\n?", "\n", _CONTROL.sub("", text))


def load_html(content: bytes) -> str:
    """What a reader sees, with headings as `#` lines and table rows as `a | b` lines."""
    outlined = _outlined(HtmlTree(load_text(content)))
    # Without the mark, the parser would believe a charset that the page declares.
    blob = Blob.from_data(codecs.BOM_UTF8 + outlined.encode(errors="replace"))
    text = BS4HTMLParser(features="html.parser").parse(blob)[0].page_content
    lines = (" ".join(line.split()) for line in text.replace(_BREAK, "\n").split("\n"))
    return regex.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip()


def _encoding(content: bytes) -> str:
    if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        likely = ["utf-16"]
    else:
        # Detection is unsure of short English texts, which Windows saves as cp1252.
        likely = [] if b"\0" in content[:100] else ["utf-8-sig", "cp1252"]
    for encoding in likely:
        try:
            content.decode(encoding)
        except UnicodeDecodeError:
            continue
        return encoding
    if guess := from_bytes(content).best():
        return guess.encoding
    raise UnsupportedDocumentError


def _outlined(page: BeautifulSoup) -> str:
    """The markup with its structure spelled out as text, since the parser keeps only text."""
    for tag in page.find_all(_UNREAD):
        tag.extract()
    _unnest(page, ["tr"])
    _unnest(page, ["th", "td"])
    for string in page.find_all(string=True):
        if type(string) is NavigableString and "\n" in string and not string.find_parent("pre"):
            string.replace_with(regex.sub(r"\s+", " ", string))
    for tag in page.find_all([*_BLOCKS, *_LINES, *_HEADINGS]):
        gap = _BREAK if tag.name in _LINES else 2 * _BREAK
        tag.insert_before(gap)
        if tag.name not in _LINES:
            tag.insert_after(gap)
        if tag.name == "li":
            tag.insert(0, "- ")
    for heading in page.find_all(_HEADINGS):
        if title := _one_line(heading):
            heading.string = f"{'#' * int(heading.name[1])} {title}"
    for row in page.find_all("tr"):
        # A row that holds headings or tables lays out the page, and is no row of data.
        if not row.find(["tr", *_HEADINGS]):
            row.string = " | ".join(map(_one_line, row.find_all(["th", "td"])))
    return str(page)


def _unnest(page: BeautifulSoup, names: list[str]) -> None:
    """A row or cell whose end tag is left out is parsed as holding the ones after it."""
    for tag in page.find_all(names):
        if (holder := tag.find_parent([*names, "table"])) and holder.name != "table":
            holder.insert_after(tag)


def _one_line(tag: Tag) -> str:
    return " ".join(tag.get_text().split())
