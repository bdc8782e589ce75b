"""The styles that decide whether text is seen, from a page's own rules and style attributes."""

import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress

from selectolax.lexbor import LexborHTMLParser, LexborNode, SelectolaxError

Style = dict[str, str]

# A browser's own rules, and the classes that common frameworks define in files that we never get.
_DEFAULTS = """
    [hidden]:not([hidden=until-found]), .sr-only, .visually-hidden { display: none }
    del, s, strike, .strike, .strikethrough, .line-through, .text-decoration-line-through {
        text-decoration: line-through }
    sup, .sup, .superscript { vertical-align: super }
    b, strong { font-weight: bold }
"""
_DECLARATION = re.compile(
    r"(?:^|;)\s*(display|visibility|font-size|font-weight|text-decoration|vertical-align|overflow"
    r"|list-style|height|max-height|width|max-width|left|text-indent)(?:-line|-type|-y)?\s*:([^;]*)"
)
_COMMENT = re.compile(r"(?s)/\*.*?(?:\*/|\Z)|<!--|-->")
_UP_TO_BRACE = re.compile(r"([^{}]*)([{}]|\Z)")
_SELECTOR = re.compile(r"(?:[^,(]|\([^)]*\))+")
_NOT_ON_A_WIDE_SCREEN = re.compile(r"(?i)^(?!.*screen).*print|max-width|width ?<|keyframes")
_OPENED = re.compile(
    r":(?:hover|checked|target|focus(?:-within)?)\b|\[open\]"
    r"|(?<=[\w\]])\.(?:is-)?(?:active|open|opened|show|expanded|selected|current)(?![\w-])"
)
_PARTS_BY_WEIGHT = (r"#", r"[.\[:]", r"(?:^|[\s>+~])[a-zA-Z]")
_IMPORTANT = "!important"


class Styles:
    """As on a wide screen, with everything that a rule can open opened."""

    def __init__(self, page: LexborHTMLParser) -> None:
        sheets = [
            sheet.text()
            for sheet in page.css("style:not(noscript style)")
            if not _NOT_ON_A_WIDE_SCREEN.search(sheet.attributes.get("media") or "")
        ]
        own = [rule for sheet in sheets for rule in _rules(sheet)]
        self._styles: dict[int, Style] = defaultdict(dict)
        for selector, style in [*_rules(_DEFAULTS), *sorted(own, key=_specificity)]:
            reached = selector if takes_no_room(style) else _OPENED.sub("", selector)
            with suppress(SelectolaxError):  # A browser also skips a selector that it cannot read.
                for node in page.css(reached):
                    _apply(style, self._styles[node.mem_id])

    def of(self, node: LexborNode) -> Style:
        style = dict(self._styles.get(node.mem_id, ()))
        _apply(_declared(node.attributes.get("style") or ""), style)
        return {name: value.removesuffix(_IMPORTANT).strip() for name, value in style.items()}


def takes_no_room(style: Style) -> bool:
    flat = [
        is_zero(style.get(side, "")) or is_zero(style.get(f"max-{side}", ""))
        for side in ("width", "height")
    ]
    return (
        style.get("display", "").startswith("none")
        or all(flat)
        or (any(flat) and style.get("overflow", "").startswith(("hidden", "clip")))
        or any(re.match(r"-\d{4}|-999", style.get(name, "")) for name in ("left", "text-indent"))
    )


def is_zero(length: str) -> bool:
    return re.match(r"0(?:\.0+)?(?![\d.])", length) is not None


def _rules(sheet: str) -> Iterator[tuple[str, Style]]:
    openings: list[str] = []
    for text, brace in _UP_TO_BRACE.findall(_COMMENT.sub("", sheet)):
        if brace == "{":
            openings.append(text.rpartition(";")[2].strip())
        elif openings:
            selectors = openings.pop()
            if (style := _declared(text)) and all(map(_applies, openings)):
                yield from ((each.strip(), style) for each in _SELECTOR.findall(selectors))


def _applies(opening: str) -> bool:
    return opening.startswith("@") and not _NOT_ON_A_WIDE_SCREEN.search(opening)


def _declared(declarations: str) -> Style:
    return {name: value.strip() for name, value in _DECLARATION.findall(declarations.lower())}


def _specificity(rule: tuple[str, Style]) -> list[int]:
    return [len(re.findall(part, rule[0])) for part in _PARTS_BY_WEIGHT]


def _apply(later: Style, style: Style) -> None:
    for name, value in later.items():
        if value.endswith(_IMPORTANT) or not style.get(name, "").endswith(_IMPORTANT):
            style[name] = value
