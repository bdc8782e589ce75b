"""Turns Markdown into HTML, so that one reader decides what is seen in both."""

import re
from collections.abc import Iterator
from itertools import pairwise

from markdown_it import MarkdownIt
from markdown_it.common.html_blocks import block_names
from markdown_it.rules_core import StateCore

from services import bounds
from vectorstore.document_errors import TooManyPagesError, TooMuchTextError

_INLINE_TAGS = "a abbr b big br button cite code del em font i img ins kbd label mark pre q s"
_INLINE_TAGS += " script small span strike strong style sub sup svg time u wbr"
_TAG = "|".join([*block_names, *_INLINE_TAGS.split()])
_EXTENSIONS = [
    (re.compile(pattern), replacement)
    for pattern, replacement in [
        # Front matter, footnotes and superscripts, which CommonMark lacks.
        (r"\A---\n((?:[\w-]+:.*\n)(?:.+\n){0,100}?)---\n", r"\1\n"),
        (r"(?m)^ {0,3}\[\^[^\]\s]{1,40}\]: *", "\n"),
        (r"\[\^[^\]\s]{1,40}\]", "<sup>*</sup>"),
        (r"\^\[([^\[\]\n]{1,500})\]", r" (\1)"),
        (r"\^(\w{1,3})\^", r"<sup>\1</sup>"),
        # Neither the sign in 2*3*4 nor the blank in "SMS BLOCK <card number>" is markup.
        (r"(?<=\d)\*(?=\d)", "&#42;"),
        (rf"(?i)(?<![(\\])<(?!(?:{_TAG})[ >])(?=[a-z][\w -]{{0,60}}>)", "&lt;"),
    ]
]
_OPENS_LINE = re.compile(r"[|•●▪■◦‣✓➢*]|\(?\w{1,3}\) |\d+(?:\.\d+)*\. |[A-Z][^.:]{0,40}: ")
_SHORTEST_WRAPPED_LINE = 50


def html_pages(markdown: str) -> Iterator[str]:
    """One for each page that form feeds part."""
    if len(markdown) > bounds.MARKDOWN_CHARS:
        raise TooMuchTextError
    if markdown.rstrip().count("\f") >= bounds.GUIDE_PAGES:
        raise TooManyPagesError
    for pattern, replacement in _EXTENSIONS:
        markdown = pattern.sub(replacement, markdown)
    # Without "code", indented text is read as text.
    parser = MarkdownIt("commonmark", {"maxNesting": bounds.HTML_NESTING})
    parser.enable(["table", "strikethrough"]).disable("code")
    parser.core.ruler.push("meant_breaks", _keep_meant_breaks)
    pages = markdown.rstrip().split("\f")
    links: dict[str, object] = {}
    if len(pages) > 1:  # A link's address may be defined on a later page.
        parser.parse("\n\n".join(pages), links)
    return (parser.render(page, links) for page in pages)


def _keep_meant_breaks(state: StateCore) -> None:
    """Markdown joins a paragraph's lines, but people also type one fact a line."""
    for paragraph in state.tokens:
        breaks, lines = [], [""]
        for token in paragraph.children or ():
            if token.type in ("softbreak", "hardbreak"):
                breaks.append(token)
                lines.append("")
            elif token.type in ("text", "code_inline"):
                lines[-1] += token.content
        for token, (before, after) in zip(breaks, pairwise(lines), strict=True):
            if _OPENS_LINE.match(after) or (
                len(before) < _SHORTEST_WRAPPED_LINE and after[:1].isupper()
            ):
                token.type = "hardbreak"
