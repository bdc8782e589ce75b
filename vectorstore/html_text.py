"""Writes out a web page as text, from the tree that a browser would build."""

import re
from collections.abc import Iterator

from selectolax.lexbor import LexborHTMLParser, LexborNode

from services import bounds
from vectorstore.document_errors import DeepDocumentError

_HEADINGS = {"h1", "h2", "h3", "h4", "h5", "h6"}
_BLOCKS = {"p", "div", "section", "article", "main", "header", "footer", "aside", "blockquote"}
_BLOCKS |= {"ul", "ol", "dl", "table", "caption", "pre", "details", "summary", "hr", *_HEADINGS}
_UNREAD = {"title", "script", "style", "noscript", "template", "svg", "iframe", "nav", "select"}
_UNREAD |= {"noembed", "noframes"}
# The parser supplies the first three. Old pages leave the others open by the hundred.
_NO_LEVEL = {"html", "body", "tbody"}
_NO_LEVEL |= {"a", "b", "big", "em", "font", "i", "small", "span", "strong", "u"}
_CELL = "\0"
"""Parsed text never holds this."""
_OPENINGS = dict.fromkeys(_BLOCKS, "\n\n") | dict.fromkeys(("br", "dt", "dd", "tr"), "\n")
_OPENINGS |= {"li": "\n- ", "td": _CELL, "th": _CELL}
_SELF_CLOSED = re.compile(rf"(?i)<(?:{'|'.join(sorted(_UNREAD))}|textarea)(?:\s[^<>]*)?/>")
"""XHTML's way to write an empty element. Read as HTML, it would swallow the rest of the page."""
_TRIED_CHARS = 50 * bounds.KB


def html_text(markup: str) -> str:
    """With headings as `#` lines and table rows as `a | b` lines. Spacing is left untidy."""
    markup = _SELF_CLOSED.sub("", markup)
    if len(markup) > _TRIED_CHARS:
        # Parsing takes time with the square of the depth, so the opening is measured first.
        _written(markup[:_TRIED_CHARS])
    return _written(markup)


def _written(markup: str) -> str:
    parts: list[str] = []
    starts: list[int] = []
    last_row_or_heading = preformatted = 0
    for node, opens in _walk(LexborHTMLParser(markup).root):
        tag = node.tag or ""
        if node.is_text_node:
            text = node.text_content or ""
            parts.append(text if preformatted else text.replace("\n", " "))
        elif opens:
            parts.append(_OPENINGS.get(tag, ""))
            starts.append(len(parts))
            preformatted += tag == "pre"
            if tag == "tr" or tag in _HEADINGS:
                last_row_or_heading = len(parts)
        else:
            start = starts.pop()
            preformatted -= tag == "pre"
            if tag in _HEADINGS and (title := _one_line("".join(parts[start:]))):
                parts[start:] = [f"{'#' * int(tag[1])} {title}"]
            # A row that holds headings or tables lays out the page, and is no row of data.
            elif tag == "tr" and start == last_row_or_heading:
                cells = "".join(parts[start:]).split(_CELL)[1:]
                parts[start:] = [" | ".join(map(_one_line, cells))]
            if tag in _BLOCKS:
                parts.append("\n\n")
    return "".join(parts).replace(_CELL, " ")


def _walk(root: LexborNode | None) -> Iterator[tuple[LexborNode, bool]]:
    """Each text once, and each element as it opens and again as it closes."""
    node, depth = root, 0
    above: list[LexborNode] = []
    while node is not None or above:
        if node is None:
            node = above.pop()
            depth -= node.tag not in _NO_LEVEL
            yield node, False
        elif node.is_text_node:
            yield node, True
        elif node.is_element_node and node.tag not in _UNREAD:
            depth += node.tag not in _NO_LEVEL
            if depth > bounds.HTML_NESTING:
                raise DeepDocumentError
            yield node, True
            above.append(node)
            node = node.first_child
            continue
        node = node.next


def _one_line(text: str) -> str:
    return " ".join(text.replace(_CELL, " ").split())
