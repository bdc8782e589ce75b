"""Parses HTML to a tree of bounded depth."""

from typing import Any

from bs4 import BeautifulSoup, ParserRejectedMarkup
from bs4.element import Tag

from services import bounds
from vectorstore.document_errors import DamagedDocumentError, DeepDocumentError

# These only style their text, and old pages leave them open by the hundred.
_STYLES = frozenset({"a", "b", "big", "em", "font", "i", "small", "span", "strong", "u"})
_ENDED_BY = {
    "p": {"p"},
    "li": {"p", "li"},
    "option": {"option"},
    "tr": {"p", "td", "th", "tr"},
    **{name: {"p", "dt", "dd"} for name in ("dt", "dd")},
    **{name: {"p", "td", "th"} for name in ("td", "th")},
}


class HtmlTree(BeautifulSoup):
    """Supplies the end tags that HTML lets a page leave out, so that only real nesting counts."""

    def __init__(self, markup: str) -> None:
        try:
            super().__init__(markup, "html.parser")
        except ParserRejectedMarkup:
            raise DamagedDocumentError from None

    def handle_starttag(self, name: str, *args: Any, **options: Any) -> Tag | None:
        self.endData()
        ended = _STYLES.union(_ENDED_BY.get(name, ()))
        while self.currentTag is not None and self.currentTag.name in ended:
            self.popTag()
        if len(self.tagStack) > bounds.HTML_NESTING:  # The document itself is on the stack.
            raise DeepDocumentError
        return super().handle_starttag(name, *args, **options)
