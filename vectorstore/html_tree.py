"""A web page's blocks, holding only the text that a visitor can see and that still stands."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace

from selectolax.lexbor import LexborHTMLParser, LexborNode

from services import bounds
from vectorstore.document_errors import DeepDocumentError
from vectorstore.footnote_marks import GAP, is_mark, lowered
from vectorstore.html_panels import Panels
from vectorstore.html_styles import Style, Styles, is_zero, takes_no_room

HEADINGS = {"h1", "h2", "h3", "h4", "h5", "h6"}
LISTS = {"ul", "ol", "menu"}
UNREAD = {"title", "script", "style", "noscript", "template", "svg", "iframe", "nav", "select"}
UNREAD |= {"noembed", "noframes"}
_BLOCKS = {"p", "div", "section", "article", "main", "header", "footer", "aside", "blockquote"}
_BLOCKS |= {"pre", "details", "summary", "hr", "figure", "figcaption", "address", "center", "form"}
_BLOCKS |= {"fieldset", "legend", "dialog", "li", "dl", "dt", "dd", *LISTS, *HEADINGS}
_BLOCKS |= {"table", "caption", "thead", "tbody", "tfoot", "tr", "td", "th"}
_APART = {"button", "label", "img", "input"}
_ROLES = {"table": "table", "row": "tr", "cell": "td", "columnheader": "th", "rowheader": "th"}
# The parser supplies the first three. Old pages leave the others open by the hundred.
_NO_LEVEL = {"html", "body", "tbody"}
_NO_LEVEL |= {"a", "b", "big", "em", "font", "i", "small", "span", "strong", "u"}
_FOOTNOTE_NAME = re.compile(r"(?i)foot-?note|noteref|endnote|(?<![a-z])(?:fn|ftn|fnref)(?![a-z])")

LINE_BREAK = "\r"
"""Stands for `<br>`. A line end in the markup is only a space."""


class Bold(str):
    __slots__ = ()


@dataclass
class Element:
    tag: str
    attributes: Mapping[str, str | None] = field(default_factory=dict)
    style: Style = field(default_factory=dict)
    children: list["Element | str"] = field(default_factory=list)

    def texts(self) -> Iterator[str]:
        for child in self.children:
            yield from [child] if isinstance(child, str) else child.texts()

    def nearest(self, tags: set[str]) -> Iterator["Element"]:
        """The outermost elements of these kinds within this one."""
        for child in self.children:
            if isinstance(child, Element):
                yield from [child] if child.tag in tags else child.nearest(tags)

    def number(self, attribute: str, default: int) -> int:
        digits = re.match(r"\s*(\d{1,9})", self.attributes.get(attribute) or "")
        return int(digits[1]) if digits else default


@dataclass(frozen=True)
class _Place:
    """The block that takes the text here, and what that text inherits."""

    block: Element
    depth: int = 0
    struck: bool = False
    invisible: bool = False
    sizeless: bool = False
    bold: bool = False

    def styled(self, style: Style) -> "_Place":
        size, weight = style.get("font-size"), style.get("font-weight")
        visibility = style.get("visibility")
        return replace(
            self,
            struck=self.struck or "line-through" in style.get("text-decoration", ""),
            invisible=visibility in ("hidden", "collapse") if visibility else self.invisible,
            sizeless=is_zero(size) if size else self.sizeless,
            bold=weight.startswith(("bold", "6", "7", "8", "9")) if weight else self.bold,
        )

    def write(self, text: str) -> None:
        if self.struck:
            self.block.children.append(GAP)
        elif not (self.invisible or self.sizeless):
            self.block.children.append(Bold(text) if self.bold else text)

    @property
    def last_text(self) -> str:
        return "".join(text for text in self.block.children[-3:] if isinstance(text, str))[-20:]


def visible_tree(markup: str) -> Element:
    page = LexborHTMLParser(markup)
    styles, panels, root = Styles(page), Panels(page), Element("body")
    # Scripts hide a whole page until it has loaded, so the body's own style is not asked.
    waiting = [(page.body.first_child if page.body else None, _Place(root))]
    while waiting:
        node, place = waiting.pop()
        if node is None:
            continue
        waiting.append((node.next, place))
        if node.is_text_node:
            place.write(node.text_content or "")
        elif node.is_element_node and node.tag not in UNREAD:
            style = styles.of(node)
            if takes_no_room(style) or style.get("visibility") == "hidden":
                if panels.can_open(node):
                    style.pop("visibility", None)
                elif takes_no_room(style):
                    continue
            if inner := _enter(node, style, place.styled(style) if style else place):
                waiting.append((node.first_child, inner))
    return root


def _enter(node: LexborNode, style: Style, place: _Place) -> _Place | None:
    """Where the element's content goes, or None if it has been written already."""
    tag = _ROLES.get(node.attributes.get("role") or "", node.tag or "")
    depth = place.depth + (tag not in _NO_LEVEL)
    if depth > bounds.HTML_NESTING:
        raise DeepDocumentError
    if tag in _BLOCKS:
        place.block.children.append(block := Element(tag, node.attributes, style))
        return replace(place, block=block, depth=depth)
    if tag == "br":
        place.block.children.append(LINE_BREAK)
    elif tag in _APART or style.get("display") in ("block", "flex"):
        place.write(GAP)
    elif _is_superscript(node, style):
        place.write(lowered(node.text(), place.last_text, node.next.text() if node.next else ""))
        return None
    elif tag in ("a", "span") and _points_to_footnote(node, place.last_text):
        place.write(GAP)
        return None
    return replace(place, depth=depth)


def _is_superscript(node: LexborNode, style: Style) -> bool:
    """A long text that is raised is small print, and is read like any other."""
    alignment = style.get("vertical-align")
    raised = alignment == "super" or (node.tag == "sup" and alignment is not None)
    return raised and len(node.text()) < 40


def _points_to_footnote(node: LexborNode, before: str) -> bool:
    """The link in "see clause 4" is part of its sentence. A mark stands against a word."""
    attributes = node.attributes
    names = " ".join(attributes.get(name) or "" for name in ("class", "href", "role"))
    named, linked = _FOOTNOTE_NAME.search(names), "#" in (attributes.get("href") or "")
    if not (named or linked) or not is_mark(text := node.text()):
        return False
    attached = re.search(r"(?<!Rs)[\w%.,)]$(?<!Rs\.)", before) and not text[:1].isspace()
    return bool(named or attached or not re.match(r"\(?\w", text.strip()))
