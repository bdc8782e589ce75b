"""Reads a Markdown page into its fenced blocks, its links and its anchors."""

import shlex
from collections import Counter
from dataclasses import dataclass

import regex
from markdown_it import MarkdownIt

from tests.support.fixed import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]

_MARKDOWN = MarkdownIt().enable("table")


@dataclass(frozen=True)
class Block:
    line: int
    language: str
    options: dict[str, str]
    """What follows the language on the fence, such as `title="offers.csv"`."""
    text: str


def blocks_of(markdown):
    blocks = []
    for token in _MARKDOWN.parse(markdown):
        if token.type in ("fence", "code_block"):
            language, *options = shlex.split(token.info) or [""]
            named = dict(option.partition("=")[::2] for option in options)
            blocks.append(Block(token.map[0] + 1, language, named, token.content))
    return blocks


def links_of(markdown):
    inline = (child for token in _MARKDOWN.parse(markdown) for child in token.children or [])
    return [link for child in inline if (link := child.attrs.get("href") or child.attrs.get("src"))]


def anchors_of(markdown):
    """As GitHub makes them, which numbers the repeats of a heading."""
    tokens, seen, anchors = _MARKDOWN.parse(markdown), Counter(), set()
    for position, token in enumerate(tokens):
        if token.type == "heading_open":
            text = "".join(child.content for child in tokens[position + 1].children)
            slug = regex.sub(r"[^\w -]", "", text.lower()).replace(" ", "-")
            anchors.add(f"{slug}-{seen[slug]}" if seen[slug] else slug)
            seen[slug] += 1
    return anchors
