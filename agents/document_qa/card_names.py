"""Which cards a document covers, and which of them a cell, a sentence or a question names."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import groupby

from rapidfuzz import fuzz

from services.bundled import read_toml
from vectorstore.statements import Role, Row, Statement

_Key = tuple[str, ...]
_OPENING_STATEMENTS = 6
_MANY = 3
_MOST_CARDS = 200
_LONGEST_NAME = 5
_LONG_WORD = 8
_SAME_SPELLING = 93

_BANK = "§"
_TOKEN = re.compile(r"[^\W_][\w₹]*\+?")
_WORD = r"(?:§|[A-Z0-9][\w₹’'+!.-]{0,24}|[a-z]{1,3}[A-Z]\w{1,20}|ixigo)"
_NAME = re.compile(
    rf"(?<![\w-])(?P<before>(?:{_WORD} ){{1,7}}?)"
    r"(?:(?i:(?:credit|debit|prepaid) cards?)|(?<=§ )(?i:card))\b"
    r"(?P<after> [A-Z]{4,12}\b(?! [A-Z§]))?"
)
_NAMES_COLUMN = re.compile(
    r"(?i)\b(?:variants?|products?(?: name)?|cards? (?:name|type)s?)$"
    r"|(?:type|name) of (?:the )?card$|^(?:credit |debit )?cards?$"
)
_BETWEEN_NAMES = re.compile(r"\n|[,/;]|(?<=[Cc]ard) (?=[A-Z])|(?<=\w\+) (?=\w+ \w.* [Cc]ard)")
_TWO_PIECES = re.compile(r"\b[A-Z]{1,4} [A-Z]{1,4}\b")
_ASIDE = re.compile(r"\([^()]{0,80}\)|[*#^†®™]")
_DEFAULT = re.compile(
    r"(?i)\b(?:all|any|other|remaining)\b(?: (?!on\b|for\b|of\b|to\b|the card\b)[\w&]+){0,6}? "
    r"(?:cards|variants)\b|^\W*(?:all )?others?\W*$|\brest of the (?:\w+ )?cards\b"
)


@cache
def _listed(file: str, kind: str) -> frozenset[str]:
    return frozenset(read_toml(file)["words"][kind].split())


def _own(kind: str) -> frozenset[str]:
    return _listed("guides/card_names.toml", kind)


@cache
def bank_spellings() -> dict[str, str]:
    """Each way that a document writes a bank, in lower case, with its name in issuers.toml."""
    everyday = _listed("card_name_words.toml", "everyday_banks")
    return {
        spelling: issuer
        for issuer, others in read_toml("issuers.toml").items()
        for name in (issuer.lower(), *map(str.lower, others))
        for short in [re.sub(r" (?:bank|cards)$", "", name)]
        for spelling in (name, short, f"{short} bank")
        if spelling.isascii() and (spelling == issuer.lower() or spelling not in everyday)
    }


@cache
def bank_pattern() -> re.Pattern[str]:
    """Grouped by first letter, which makes it several times faster."""
    spellings = sorted(bank_spellings(), key=lambda spelling: (spelling[0], -len(spelling)))
    banks = "|".join(
        f"{letter}(?:{'|'.join(re.escape(each[1:]) for each in alike)})"
        for letter, alike in groupby(spellings, key=lambda spelling: spelling[0])
    )
    return re.compile(rf"(?i)\b({banks})\b(?:['’]s| Ltd\.?| Limited)?")


def document_cards(statements: Sequence[Statement]) -> tuple[str, ...]:
    """One for a product's terms, many for a schedule of charges, none if it names no product."""
    opening = [name for each in statements[:_OPENING_STATEMENTS] for name in names_in(each.text)]
    said = [each for each in statements if each.role is not Role.EXAMPLE]
    mentions = [name for each in said for name in names_in(each.text)]
    counts = Counter(map(_key, mentions))
    rows = [found for each in said if each.row for found in _names_in_row(each.row)]
    # Beside full names, the bare ones of another table are their abbreviations.
    mostly_bare = 3 * sum(bare for _name, bare in rows) > len(rows)
    tabled = _distinct([name for name, bare in rows if mostly_bare or not bare], counts)
    titled = max(opening, key=lambda name: counts[_key(name)], default=None)
    if titled and (len(tabled) < _MANY or 2 * counts[_key(titled)] > len(mentions)):
        return (titled,)
    if len(tabled) > 1:
        return tuple(tabled)
    ranked = sorted(_distinct(mentions, counts), key=lambda name: -counts[_key(name)])
    if ranked and 2 * counts[_key(ranked[0])] > len(mentions):
        return (ranked[0],)
    return tuple(ranked) if len(ranked) >= _MANY else ()


def cards_named(text: str, cards: Sequence[str]) -> tuple[str, ...]:
    """In the order of `cards`. The longest name wins, and part of a name gives all that have it."""
    keys = _keys(tuple(cards))
    known = {word for key in keys.values() for word in key}
    tokens = _tokens(text)
    said = [_respelt(_stem(token), known) for token in tokens]
    found: set[str] = set()
    start = 0
    while start < len(said):
        end, named = _longest_at(said, start, keys) if said[start] in known else (start + 1, [])
        if named and _is_meant(tokens, said, start, end, known):
            found.update(named)
        start = end
    return tuple(card for card in cards if card in found)


def is_default(text: str) -> bool:
    """Whether it speaks of every card that has no row of its own, as "all other cards" does."""
    return bool(_DEFAULT.search(text))


def without_names(text: str) -> str:
    """With "card" for each product's name, which may hold a merchant's, and with no bank."""
    return _NAME.sub(_unnamed, bank_pattern().sub(_BANK, text)).replace(_BANK, "")


def _unnamed(found: re.Match[str]) -> str:
    return " ".join([*filter(_is_no_name, found["before"].split()), "card"])


def _longest_at(said: list[str], start: int, keys: dict[str, _Key]) -> tuple[int, list[str]]:
    for end in range(min(start + _LONGEST_NAME, len(said)), start, -1):
        run = set(said[start:end])
        if "for" in (said[start], said[end - 1]):
            continue
        if len(run) == end - start and (holding := [c for c in keys if run <= set(keys[c])]):
            whole = [card for card in holding if run == set(keys[card])]
            return end, whole or holding
    return start + 1, []


def _is_meant(tokens: list[str], said: list[str], start: int, end: int, known: set[str]) -> bool:
    """An everyday word, such as "select" or "rewards", names a card only where a name stands."""
    run, following = [token.lower() for token in tokens[start:end]], said[end : end + 1]
    everyday = _listed("card_name_words.toml", "everyday") | _own("everyday")
    if set(run) <= _own("never_alone"):
        return False
    if not set(run) <= everyday or (len(run) > 1 and run[-1] != "first"):
        return True
    if following == ["cards"]:
        return tokens[start][0].isupper()
    only_names = set(said) <= known | _own("between") | {"credit", "card", "cards"}
    gain = run[0] in _listed("card_name_words.toml", "gains")
    ends_question = not following and not gain and said[start - 1] in ("on", "for", "of", "my")
    return following in (["card"], ["credit"], ["debit"]) or only_names or ends_question


def _tokens(text: str) -> list[str]:
    """Commas stay, as a name does not run across one."""
    plain = re.sub(r"[,/;\n]", " and ", bank_pattern().sub(" ", text).replace("₹N", "RN"))
    plain = re.sub(r"(?i)(?<=\w) plus\b", "+", plain)
    return [token for token in _TOKEN.findall(plain) if token.lower() not in ("visa", "bank")]


@lru_cache(maxsize=1024)
def _key(name: str) -> _Key:
    return tuple(map(_stem, _tokens(name)))


@lru_cache(maxsize=8)
def _keys(cards: tuple[str, ...]) -> dict[str, _Key]:
    return {card: _key(card) for card in cards}


def _stem(token: str) -> str:
    """One document may write Emerald and Emeralde, or Expression and Expressions."""
    return token.lower() if len(token) < _LONG_WORD else token.lower().rstrip("es")


def _respelt(word: str, known: set[str]) -> str:
    if word in known or len(word) < 7:
        return word
    near = (other for other in sorted(known) if fuzz.ratio(word, other) >= _SAME_SPELLING)
    return next(near, word)


def _distinct(names: list[str], counts: Counter[_Key]) -> list[str]:
    """In their order. Of two spellings of one name, the commoner is kept."""
    kept: list[str] = []
    for name in sorted(dict.fromkeys(names), key=lambda name: -counts[_key(name)])[:_MOST_CARDS]:
        known = {word for other in kept for word in _key(other)}
        said = {_respelt(word, known) for word in _key(name)}
        if said and all(said != set(_key(other)) for other in kept):
            kept.append(name)
    return sorted(kept, key=names.index)


def names_in(text: str) -> Iterator[str]:
    """Each product that it names in full, as "Heron Bank Aurora Credit Card" does Aurora."""
    if "card" not in text.lower():
        return
    for found in _NAME.finditer(bank_pattern().sub(_BANK, re.sub("[®™]", "", text))):
        before = found["before"].split()
        stops = [at for at, word in enumerate(before) if _is_no_name(word)]
        after = found["after"] if found["after"] and not _is_no_name(found["after"]) else ""
        if name := _tidy(" ".join(before[stops[-1] + 1 if stops else 0 :]) + after):
            yield name


def _is_no_name(word: str) -> bool:
    return word.strip().lower() in _own("no_name") or word.endswith(".") or word.isdigit()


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
            if is_default(part) or len(part.split()) > 2 * _LONGEST_NAME:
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
    name = _tidy(bank_pattern().sub(_BANK, text))
    named = re.match(r"\d?[A-Z]", name) and not any(
        map(_is_no_name, name.split(" for ")[0].split())
    )
    return name if named else ""


def _tidy(name: str) -> str:
    """Without the bank, even where print has split its name, and without a tripled letter."""
    name = re.sub(r"([a-z])\1\1", r"\1\1", name)
    name = _TWO_PIECES.sub(
        lambda two: "" if two[0].replace(" ", "").lower() in bank_spellings() else two[0], name
    )
    kept = [word for word in name.split() if word.lower() not in (_BANK, "credit", "card", "bank")]
    unnamed = all(word.lower() in _own("never_alone") or word.isdigit() for word in kept)
    return "" if unnamed or len(kept) > _LONGEST_NAME else " ".join(kept)
