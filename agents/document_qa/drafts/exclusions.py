"""The spends that earn nothing, from a sentence, a list or a table's row of zeros."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from agents.catalogue.cards.facts import Exclusions, PartExclusion
from agents.catalogue.spending import ABROAD, ONLINE
from agents.document_qa.card_names import without_names
from agents.document_qa.drafts.clauses import Clause, Holders
from agents.document_qa.drafts.finding import Finding, phrase
from agents.document_qa.drafts.lists import item_places, items_at, titled_lists
from agents.document_qa.drafts.reach import reach_of
from agents.document_qa.drafts.reading import Reading
from agents.document_qa.drafts.tidying import listed, run_on, sentence
from agents.document_qa.drafts.vocabulary import find, has, pattern

_NOT = r"(?:not|n[’']t|never|no longer)"
_EARNS_NOTHING = (
    rf"{{rewards}}(?: \S+){{0,8}}? (?:\w+)?{_NOT} (?:be )?(?:accru|earn|award|eligible|applicable"
    r"|given|provided|credited|extended|offered|paid|issued|granted)"
    r"|no (?:\w+ ){0,3}?{rewards}"
    rf"|\w*{_NOT} (?:be )?(?:\w+ ){{0,2}}?(?:earn|accrue|eligible|qualify|entitled|get|receive"
    r"|fetch|considered|rewarded)\w*(?: \S+){0,7}? {rewards}"
    r"|exclu(?:ded|sions?)(?: \S+){0,7}? {rewards}|{rewards}(?: \S+){0,3}? exclusions?"
    r"|earns? (?:none|nothing)"
)
_OF_SOMETHING_ELSE = (
    r"accelerated|bonus|additional {points}|milestone|(?:fee|surcharge) (?:waiver|reversal)|welcome"
    r"|rede(?:em|mption)|no (?:\w+ )?(?:limit|cap)|(?:[2-9]|\d\d)(?:\.\d+)?(?:%|X)|foreclos|lounge"
    r"|this offer|evidenced|for exclusion categories"
)
_IN_PART = (
    r"third[ -]party|through|via\b|converted|smart ?emi|dial|interest|cards on (?-i:[A-Z])"
    r"|merchant emi|above|more than|outside"
)
_TOO_SMALL = (
    r"(?:transactions?|spends?|purchases?) (?:\w+ ){0,2}(?:less than|below|under) {money}"
    r"|minimum (?:transaction|spend|purchase) (?:\w+ ){0,9}{money}"
)
_NEEDS_A_MINIMUM = r"minimum.{0,40}(?:eligible|earn)|only.{0,20}minimum"
_ONE_RATE_WITHHELD = (
    rf"^(?:\w+, |the )?{{percent}} (?:\w+ )?{{rewards}} (?:will|shall|is|are) {_NOT} (?:be )?"
    r"(?:earned|applicable|given|awarded|paid) (?:on|for) "
)
_TITLE = (
    r"^(?:{rewards} )?(?:exclusions?|(?:excluded|ineligible) (?:merchant )?"
    r"(?:categor(?:y|ies)|spends|transactions))(?: (?:for|from) {rewards})?\W*$"
    r"|^no (?:\w+ )?{rewards} (?:on|for)\W*$"
)
_LONGEST_PART = 120
_WORTH = 82


def find_exclusions(reading: Reading) -> Iterator[Finding]:
    """The fullest lists first. One that adds no category is left out."""
    found = [each for clause in reading.clauses for each in _exclusions(clause, reading)]
    found += _under_titles(reading)
    told: list[tuple[Finding, set[str]]] = []
    for finding, named in sorted(found, key=lambda pair: -len(pair[1])):
        holders = finding.clause.holders
        known = {c for other, theirs in told if other.clause.holders == holders for c in theirs}
        if named - known:
            told.append((finding, named))
            yield finding
    for clause in reading.clauses:
        said = clause.text
        small = has("{rewards}", said) and has(_TOO_SMALL, said)
        withheld = small and has(f"{_EARNS_NOTHING}|{_NEEDS_A_MINIMUM}", said)
        if withheld and not has(_OF_SOMETHING_ELSE, said):
            yield Finding("exclusion", "small payments", _WORTH - 16, sentence(said), clause)
        elif has(_ONE_RATE_WITHHELD, said) and (spends := reach_of(said).categories):
            # Another rate may still be earned there, so this is only told.
            yield Finding("exclusion", f"less on {spends}", _WORTH - 16, sentence(said), clause)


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
    also = find(r"following categor\w+,? (?:and|as well as) (?P<items>[^:]+)$", said)
    reward = find("{rewards}", said)
    for page, group in groupby(
        item_places(clause, reading), lambda at: reading.statements[at].page
    ):
        ats = list(group)
        items = items_at(ats, reading) + (also["items"].split(", ") if also else [])
        start = clause.at if reading.statements[clause.at].page == page else ats[0]
        summary = _summary(reward[0] if reward else "reward", items)
        yield from _found(replace(clause, at=start), summary, items, ats[-1])
    included = re.split(r"(?i)\b(?:however|except|but only|other than)\b", said)[0]
    if inline := find(r"following [^:;]{0,50}: (?P<items>.*; .*)", included):
        items = inline["items"].split("; ")
        yield from _found(clause, _summary(reward[0] if reward else "reward", items), items)
        return
    items = re.split(r"[,;:]| and (?!\w+ payments made)", without_names(included))
    yield from _found(clause, sentence(clause.text), items)


def _under_titles(reading: Reading) -> Iterator[tuple[Finding, set[str]]]:
    """A list with no sentence, under "Cashback exclusions" or the like."""
    for places in titled_lists(_TITLE, reading):
        first = reading.statements[places[0]]
        above = f"{first.heading} {first.lead_in}"
        holders = reading.holders_of(above) or Holders()
        if (reward := find("{rewards}", above)) and not has(_OF_SOMETHING_ELSE, above):
            clause = Clause(reading.said(places[0]), places[0], "", first.heading, holders)
            items = items_at(places, reading)
            yield from _found(clause, _summary(reward[0], items), items, places[-1])


def _summary(reward: str, items: list[str]) -> str:
    names = [re.sub(r" ?\([^()]*\)", "", item) for item in dict.fromkeys(items)]
    short = [re.split(r",? (?:including|such as|like|if any)\b", name)[0] for name in names]
    parts = [part.strip(" .,") for name in short for part in name.split(", ")]
    parts = [run_on(part) for part in parts if 0 < len(part) <= _LONGEST_PART]
    spends = (
        ", ".join(parts) if parts and has("(?:and|or) ", parts[-1][-30:]) else listed(parts, "or")
    )
    reward = reward.lower() if reward.istitle() else reward
    verb = "are" if reward.lower().endswith("s") else "is"
    return sentence(f"No {reward} {verb} earned on {spends}")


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
                when = phrase(item[limited.start() :] if apps else f"for {_after_the_verb(item)}")
                partly[category] = PartExclusion(category=category, when=when, through_apps=apps)
            else:
                whole[category] = None
    if named := {*whole, *(f"part of {category}" for category in (*whole, *partly))}:
        parts = tuple(part for category, part in partly.items() if category not in whole)
        fact = Exclusions(categories=tuple(whole), partly=parts)
        subject = f"nothing on {sorted(named)}"
        yield Finding("exclusion", subject, _WORTH, summary, clause, last, fact=fact), named


def _after_the_verb(item: str) -> str:
    return pattern(r"^.*(?:earned|accrued|applicable|eligible) (?:on|for) ").sub("", item.strip())
