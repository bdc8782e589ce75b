"""Which cards a document covers, from its title, its tables and how often it names each."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from agents.document_qa.card_names.banks import banks_marked
from agents.document_qa.card_names.matching import is_default
from agents.document_qa.card_names.products import names_in, tidy_name
from agents.document_qa.card_names.spelling import LONGEST_NAME, NameKey, name_key, respelt
from agents.document_qa.card_names.word_lists import is_no_name
from vectorstore.statements import Role, Row, Statement

_OPENING_STATEMENTS = 6
_MANY = 3
_MOST_CARDS = 200
_NAMES_COLUMN = re.compile(
    r"(?i)\b(?:variants?|products?(?: name)?|cards? (?:name|type)s?)$"
    r"|(?:type|name) of (?:the )?card$|^(?:credit |debit )?cards?$"
)
_BETWEEN_NAMES = re.compile(r"\n|[,/;]|(?<=[Cc]ard) (?=[A-Z])|(?<=\w\+) (?=\w+ \w.* [Cc]ard)")
_ASIDE = re.compile(r"\([^()]{0,80}\)|[*#^†®™]")


def document_cards(statements: Sequence[Statement]) -> tuple[str, ...]:
    """One for a product's terms, many for a schedule of charges, none if it names no product."""
    opening = [name for each in statements[:_OPENING_STATEMENTS] for name in names_in(each.text)]
    said = [each for each in statements if each.role is not Role.EXAMPLE]
    mentions = [name for each in said for name in names_in(each.text)]
    counts = Counter(map(name_key, mentions))
    rows = [found for each in said if each.row for found in _names_in_row(each.row)]
    # Beside full names, the bare ones of another table are their abbreviations.
    mostly_bare = 3 * sum(bare for _name, bare in rows) > len(rows)
    tabled = _distinct([name for name, bare in rows if mostly_bare or not bare], counts)
    titled = max(opening, key=lambda name: counts[name_key(name)], default=None)
    if titled and (len(tabled) < _MANY or 2 * counts[name_key(titled)] > len(mentions)):
        return (titled,)
    if len(tabled) > 1:
        return tuple(tabled)
    ranked = sorted(_distinct(mentions, counts), key=lambda name: -counts[name_key(name)])
    if ranked and 2 * counts[name_key(ranked[0])] > len(mentions):
        return (ranked[0],)
    return tuple(ranked) if len(ranked) >= _MANY else ()


def _distinct(names: list[str], counts: Counter[NameKey]) -> list[str]:
    """In their order. Of two spellings of one name, the commoner is kept."""
    kept: list[str] = []
    for name in sorted(dict.fromkeys(names), key=lambda name: -counts[name_key(name)])[
        :_MOST_CARDS
    ]:
        known = {word for other in kept for word in name_key(other)}
        said = {respelt(word, known) for word in name_key(name)}
        if said and all(said != set(name_key(other)) for other in kept):
            kept.append(name)
    return sorted(kept, key=names.index)


def _names_in_row(row: Row) -> Iterator[tuple[str, bool]]:
    """The cards that a table has a row or a column for, and whether "card" is left unsaid."""
    across = [_bare(heading) for heading in row.headings[1:]]
    across = [heading for heading in across if not _NAMES_COLUMN.search(heading)]
    mostly_cards = 2 * sum(heading.lower().endswith("card") for heading in across) > len(across)
    for heading in across if mostly_cards else ():
        if name := next(names_in(heading), None) or _bare_name(heading):
            yield name, False
    for place, (heading, cell) in enumerate(row.labelled[:2]):
        headed = _NAMES_COLUMN.search(_bare(heading)) and not mostly_cards
        for part in map(_bare, _BETWEEN_NAMES.split(_ASIDE.sub(_edition, cell))):
            if is_default(part) or len(part.split()) > 2 * LONGEST_NAME:
                continue
            if (names := list(names_in(part))) and (headed or part.lower().endswith("card")):
                yield from ((name, False) for name in names)
            elif headed and place == 0 and (name := _bare_name(part)):
                yield name, True


def _bare(text: str) -> str:
    return " ".join(_ASIDE.sub("", text).split())


def _edition(aside: re.Match[str]) -> str:
    """Of what stands in brackets, only "(Metal Edition)" and the like make another card."""
    return aside[0][1:-1] if aside[0].endswith("Edition)") else ""


def _bare_name(text: str) -> str:
    name = tidy_name(banks_marked(text))
    named = re.match(r"\d?[A-Z]", name) and not any(map(is_no_name, name.split(" for ")[0].split()))
    return name if named else ""
