"""The only two ways in which text that we did not write reaches the screen.

Streamlit reads most strings as Markdown, which drops a masked number's stars, turns `$` amounts
into formulas and fetches images named in the text.
"""

from functools import cache, partial
from pathlib import Path

import regex
import streamlit as st
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from pages.widgets.language import language, shown
from services.language import Language, Text, counted, show

_MARKUP = regex.compile(r"[!-/:-@\[-`{-~]")
# Streamlit redraws `->`, `--` or `:streamlit:` even when escaped, but not if a joiner splits it.
_SYMBOL = regex.compile(
    r"(?<!\S)(?=(?:<->|<-|->|--|[<>~]=)(?!\S)).|(?<!\d):(?=[a-zA-Z_+-][\w+-]*:)"
)
_ROUTE = regex.compile(
    r"""(?P<site>
        (?:https://|\bwww\.|(?<![\w@./-])(?=[a-z][a-z0-9.-]*\.(?:com|in)\b))[\w./?=&%#~+-]*[\w/])
      | (?<![\w,.₹$])(?P<phone>(?:\+\d|1[- ]?8[0-8]\d|0[1-9]\d)(?:[- ]?\d){6,12})(?!\d)""",
    regex.VERBOSE | regex.ASCII,
)
_LINK = Markup('<a class="{}" href="{}" target="_blank" rel="noopener noreferrer">{}</a>')


def plain(text: object) -> str:
    """Escape text for a Streamlit element that reads Markdown."""
    line = _SYMBOL.sub("\\g<0>\N{WORD JOINER}", " ".join(shown(text).split()))
    return _MARKUP.sub(r"\\\g<0>", line)


def html(template: str, /, **values: object) -> None:
    """Show a template of pages/templates, with every value escaped."""
    st.html(f'<div class="payan" lang="{language()}">{render(template, **values)}</div>')


def title(heading: str, line: str = "") -> None:
    """What every page opens with."""
    html("title", heading=heading, line=line)


def render(template: str, /, **values: object) -> str:
    return render_in(language(), template, **values)


def render_in(written_in: Language, template: str, /, **values: object) -> str:
    """Needs no session, so a download's thread can call it."""
    return _templates(written_in).get_template(f"{template}.html").render(values)


def linked(text: str) -> Markup:
    """Escape text, and make its web addresses and phone numbers ready to tap."""
    parts: list[str] = []
    edge = 0
    for found in _ROUTE.finditer(text):
        address = found[0].removeprefix("https://")
        target = f"https://{address}" if found["site"] else f"tel:{address.replace(' ', '-')}"
        parts += [text[edge : found.start()], _LINK.format(found.lastgroup, target, address)]
        edge = found.end()
    return Markup().join([*parts, text[edge:]])


@cache
def _templates(written_in: Language) -> Environment:
    def t(template: str, /, **values: object) -> str:
        return Text(template, values).render(written_in)

    templates = Environment(
        loader=FileSystemLoader(Path(__file__).parent.parent / "templates"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.globals |= {"t": t, "shown": partial(show, language=written_in), "counted": counted}
    templates.filters["linked"] = linked
    return templates
