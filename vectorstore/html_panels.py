"""Tells a closed accordion, tab or dialog, which a visitor can open, from text that is hidden."""

import re

from selectolax.lexbor import LexborHTMLParser, LexborNode

_POINTERS = ("aria-controls", "data-target", "data-bs-target", "data-tab", "href", "onclick")
_PANEL = re.compile(
    r"(?i)accordi[oa]n|collaps|faq|answer|expand|(?:read|show)[-_]?more|carousel|slide"
    r"|(?<![a-z])tabs?(?:[-_]*(?:pane|panel|content|body))?(?![a-z])"
)
_OPENER = re.compile(r"(?i)accordi[oa]n|collaps|toggle|question|(?:read|show)[-_]?more")
_LONGEST_TITLE = 200


class Panels:
    def __init__(self, page: LexborHTMLParser) -> None:
        self._pointed_at = {
            name
            for pointer in _POINTERS
            for node in page.css("[href^='#']" if pointer == "href" else f"[{pointer}]")
            for name in re.findall(r"[\w-]+", node.attributes.get(pointer) or "")
        }

    def can_open(self, node: LexborNode) -> bool:
        return (
            node.id in self._pointed_at
            or _PANEL.search(_names(node)) is not None
            or _follows_opener(node)
        )


def _follows_opener(node: LexborNode) -> bool:
    before = node.prev
    while before is not None and not before.is_element_node:
        before = before.prev
    if before is None or len(title := before.text().strip()) > _LONGEST_TITLE:
        return False
    return bool(
        title.rstrip("+ \n\t").endswith("?")
        or before.css_first("[aria-expanded]")
        or _OPENER.search(_names(before))
    )


def _names(node: LexborNode) -> str:
    return " ".join(node.attributes.get(name) or "" for name in ("class", "id", "role"))
