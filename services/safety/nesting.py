"""Measures how deeply JSON and XML nest, before a parser that recurses or holds them sees them."""

import re
from contextlib import suppress
from itertools import accumulate
from typing import IO
from xml.parsers import expat

from services import bounds
from services.errors import TooLargeError
from services.language import _

# An unclosed string runs to the end, so that no part of the text is searched twice.
_NO_BRACKET = re.compile(r'"(?:[^"\\]++|\\.?)*+"?|[^"\[\]{}]++', re.DOTALL)
_RECORD_LEVEL = 3
"""Where a sheet has its rows, and the UN's list its people."""


class TooDeepError(TooLargeError):
    text = _("The data is nested more than {limit} levels deep.", limit=bounds.NESTING)


def check_json(text: str) -> None:
    """The text need not be valid JSON."""
    if text.count("[") + text.count("{") > bounds.NESTING:
        steps = (1 if bracket in "[{" else -1 for bracket in _NO_BRACKET.sub("", text))
        if any(depth > bounds.NESTING for depth in accumulate(steps)):
            raise TooDeepError


def check_xml(file: IO[bytes]) -> None:
    """Faults other than size are left for the real parser to describe."""
    depth = in_record = 0

    def opened(_name: str, _attributes: object) -> None:
        nonlocal depth, in_record
        depth += 1
        in_record = in_record + 1 if depth > _RECORD_LEVEL else 0
        if depth > bounds.NESTING:
            raise TooDeepError
        if in_record > bounds.XML_RECORD_ELEMENTS:
            limit = f"{bounds.XML_RECORD_ELEMENTS:,}"
            raise TooLargeError(_("One record has more than {limit} XML elements.", limit=limit))

    def closed(_name: str) -> None:
        nonlocal depth
        depth -= 1

    def entity_declared(*_declaration: object) -> None:
        raise expat.ExpatError

    parser = expat.ParserCreate()
    parser.StartElementHandler, parser.EndElementHandler = opened, closed
    parser.EntityDeclHandler = entity_declared
    with suppress(expat.ExpatError, LookupError, ValueError):
        # Expat reads an unfinished tag again with each piece, so the pieces are large.
        while piece := file.read(bounds.MB):
            parser.Parse(piece)
