"""The banks that a text names."""

import re
from collections import Counter
from functools import cache
from itertools import groupby

from agents.document_qa.card_names.word_lists import is_no_name, listed_words, name_words
from services.bundled import read_toml

BANK = "§"
"""Stands for a bank's name."""
_ANY_BANK = re.compile(r"\b(?:[A-Z][\w&]{1,20} ){1,3}(?:Bank|BANK)\b")
_UNLISTED = re.compile(
    r"\b(?:[A-Z][a-z]{1,20} ){1,3}Bank(?= (?!(?i:credit|debit|prepaid|card))[A-Z])"
    r"|(?<![A-Z] )\b[A-Z][\w&]{1,20} (?:Bank|BANK)\b"
)
"""Where a product's name may come before it, only one word is taken for the bank's."""
_OF_A_CARD = re.compile(r"(?: [A-Z][\w+]{0,20}){0,4} (?i:card)")


@cache
def bank_spellings() -> dict[str, str]:
    """Each way that a document writes a bank, in lower case, with its name in issuers.toml."""
    everyday = listed_words("card_name_words.toml", "everyday_banks")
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


def banks_marked(text: str) -> str:
    """With `BANK` for each, whether or not issuers.toml has it."""
    return _UNLISTED.sub(BANK, bank_pattern().sub(BANK, text))


def issuer_in(text: str) -> str | None:
    """The bank named most. Beside a listed one, another counts only in the name of a card."""
    banks = Counter(bank_spellings().get(bank.lower()) for bank in bank_pattern().findall(text))
    rest, any_listed = bank_pattern().sub(BANK, text), bool(banks)
    for found in _ANY_BANK.finditer(rest):
        *before, _bank = found[0].split()
        stops = [at for at, word in enumerate(before) if _names_no_bank(word)]
        name = before[max(stops, default=-1) + 1 :]
        if name and (not any_listed or _OF_A_CARD.match(rest, found.end())):
            banks[" ".join([*name, "Bank"])] += 1
    return banks.most_common(1)[0][0] if banks else None


def _names_no_bank(word: str) -> bool:
    return is_no_name(word) or word.lower() in name_words("no_bank")
