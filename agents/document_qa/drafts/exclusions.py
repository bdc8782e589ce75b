"""The spends that earn nothing, from a sentence, a list or a table's row of zeros."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from agents.catalogue.cards.facts import Exclusions, PartExclusion
from agents.catalogue.spending import ABROAD, ONLINE
from agents.document_qa.card_names import without_names
from agents.document_qa.drafts.clauses import Clause, Reading
from agents.document_qa.drafts.finding import Finding, phrase
from agents.document_qa.drafts.reach import reach_of
from agents.document_qa.drafts.tidying import listed, sentence, tidy
from agents.document_qa.drafts.vocabulary import find, has
from vectorstore.outline import MARKER
from vectorstore.statements import Role, without_marker

_NOT = r"(?:not|n[’']t|never)"
_EARNS_NOTHING = (
    rf"{{rewards}}(?: \S+){{0,8}}? (?:\w+)?{_NOT} (?:be )?(?:accru|earn|award|eligible|applicable"
    r"|given|provided|credited|extended|offered|paid|issued|granted)"
    r"|no (?:\w+ ){0,3}?{rewards}"
    rf"|\w*{_NOT} (?:be )?(?:\w+ ){{0,2}}?(?:earn|accrue|eligible|qualify|entitled|get|receive"
    r"|considered|rewarded)\w*(?: \S+){0,7}? {rewards}"
    r"|exclu(?:ded|sions?)(?: \S+){0,7}? {rewards}|{rewards}(?: \S+){0,3}? exclusions?"
    r"|earns? (?:none|nothing)"
)
_OF_SOMETHING_ELSE = (
    r"accelerated|bonus|additional {points}|milestone|(?:fee|surcharge) (?:waiver|reversal)|welcome"
    r"|rede(?:em|mption)|no (?:\w+ )?(?:limit|cap)|(?:[2-9]|\d\d)(?:\.\d+)?(?:%|X)|foreclos|lounge"
    r"|this offer|evidenced|for exclusion categories"
)
_IN_PART = r"third[ -]party|through|via\b|converted|smart ?emi|dial|interest|on (?-i:[A-Z])|above|more than"
_TOO_SMALL = (
    r"(?:transactions?|spends?|purchases?) (?:\w+ ){0,2}(?:less than|below|under) {money}"
    r"|minimum (?:transaction|spend|purchase) (?:\w+ ){0,9}{money}"
)
_LONGEST_ITEM = 90
_MOST_ITEMS = 40
_WORTH = 82


def find_exclusions(reading: Reading) -> Iterator[Finding]:
    """The fullest lists first. One that adds no category is left out."""
    found = [each for clause in reading.clauses for each in _exclusions(clause, reading)]
    told: list[tuple[Finding, set[str]]] = []
    for finding, named in sorted(found, key=lambda pair: -len(pair[1])):
        holders = finding.clause.holders
        known = {c for other, theirs in told if other.clause.holders == holders for c in theirs}
        if named - known:
            told.append((finding, named))
            yield finding
    for clause in reading.clauses:
        said = clause.text
        if has("{rewards}", said) and has(_TOO_SMALL, said) and not has(_OF_SOMETHING_ELSE, said):
            if has(_EARNS_NOTHING, said) or has("minimum.{0,40}(?:eligible|earn)", said):
                yield Finding("exclusion", "small payments", _WORTH - 16, sentence(said), clause)


def _exclusions(clause: Clause, reading: Reading) -> Iterator[tuple[Finding, set[str]]]:
    said = clause.said
    if clause.is_cell and has(r"^(?:0%?|nil|no (?:\w+ )?{rewards})(?: ?\(.*)?\.?$", said):
        reward = find("{rewards}", f"{clause.column} {said}")
        others = (cell for _heading, cell in clause.beside if cell != said)
        if (
            reward
            and not has("{fee}|{ceiling}", clause.column)
            and not has("[1-9]", "".join(others))
        ):
            yield from _found(clause, _summary(reward[0], [clause.label]), [clause.label])
        return
    if not (has("{negation}|exclu|earns? no", said) and has(_EARNS_NOTHING, said)):
        return
    if has(_OF_SOMETHING_ELSE, said) or has("^(?:if|in case|since|once)", said):
        return
    places = list(_items(clause, reading)) if has(r"following|below|:\W*$", said) else []
    reward = find("{rewards}", said)
    for _page, group in groupby(places, lambda at: reading.statements[at].page):
        ats = list(group)
        items = [item for at in ats for item in _named_in(at, reading)]
        start = clause.at if _same_page(clause.at, ats[0], reading) else ats[0]
        summary = _summary(reward[0] if reward else "reward", items)
        yield from _found(replace(clause, at=start), summary, items, ats[-1])
    included = re.split(r"(?i)\b(?:however|except|but only|other than)\b", said)[0]
    items = re.split(r"[,;:]| and (?!\w+ payments made)", without_names(included))
    yield from _found(clause, sentence(clause.text), items)


def _same_page(at: int, other: int, reading: Reading) -> bool:
    return reading.statements[at].page == reading.statements[other].page


def _items(clause: Clause, reading: Reading) -> Iterator[int]:
    """The places of the list or the table that it introduces."""
    introduction = reading.statements[clause.at].text
    marker = None
    for at in range(clause.at + 1, min(clause.at + _MOST_ITEMS, len(reading.statements))):
        item = reading.statements[at]
        opening = MARKER.match(item.text)
        marker = marker or (opening and opening[0])
        led = bool(item.lead_in) and without_marker(item.lead_in) in introduction
        alike = bool(opening and opening[0] == marker) and len(item.text) <= _LONGEST_ITEM
        if item.role is Role.EXAMPLE or not (led or alike):
            return
        if not has(r"{rewards} (?:\w+ ){0,2}(?:will|shall|is|are)|will earn", item.text):
            yield at


def _named_in(at: int, reading: Reading) -> list[str]:
    row = reading.statements[at].row
    cells = [tidy(cell) for _heading, cell in row.labelled] if row else [reading.said(at)]
    worded = (cell for cell in cells if len(re.findall(r"[A-Za-z]", cell)) > len(cell) / 2)
    return [part.strip(" .,;") for cell in worded for part in re.split(r"; | \| ", cell)]


def _summary(reward: str, items: list[str]) -> str:
    names = [re.sub(r" ?\([^()]*\)", "", item) for item in dict.fromkeys(items)]
    short = [re.split(r" (?:including|such as|like) ", name)[0] for name in names]
    kept = [name for name in short if len(name) <= _LONGEST_ITEM]
    verb = "are" if reward.lower().endswith("s") else "is"
    return sentence(f"No {reward.lower()} {verb} earned on {listed(kept, 'or')}")


def _found(
    clause: Clause, summary: str, items: list[str], last: int | None = None
) -> Iterator[tuple[Finding, set[str]]]:
    whole: dict[str, None] = {}
    partly: dict[str, PartExclusion] = {}
    for item in items:
        reach = reach_of(item)
        for category in reach.categories:
            if category == ONLINE or (category == ABROAD and has("domestic", item)):
                continue
            limited = find(_IN_PART, item)
            if limited and not has(r"through (?:the )?(?:following )?m(?:cc|erchant)", item):
                apps = has("third[ -]party", item) and category != "wallet_loads"
                when = phrase(item[limited.start() :] if apps else f"for {item.strip()}")
                partly[category] = PartExclusion(category=category, when=when, through_apps=apps)
            else:
                whole[category] = None
    if named := {*whole, *partly}:
        parts = tuple(part for category, part in partly.items() if category not in whole)
        fact = Exclusions(categories=tuple(whole), partly=parts)
        subject = f"nothing on {sorted(named)}"
        yield Finding("exclusion", subject, _WORTH, summary, clause, last, fact=fact), named
