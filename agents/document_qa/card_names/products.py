"""The names of products in running text."""

import re
from collections.abc import Iterator

from agents.document_qa.card_names.banks import BANK, bank_pattern, bank_spellings, banks_marked
from agents.document_qa.card_names.spelling import LONGEST_NAME
from agents.document_qa.card_names.word_lists import is_no_name, name_words

_WORD = r"(?:§|[A-Z0-9][\w₹’'+!.-]{0,24}|[a-z]{1,3}[A-Z]\w{1,20}|ixigo)"
_NAME = re.compile(
    rf"(?<![\w-])(?P<before>(?:{_WORD} ){{1,7}}?)"
    r"(?:(?i:(?:credit|debit|prepaid) cards?)|(?<=§ )(?i:card))\b"
    r"(?P<after> [A-Z]{4,12}\b(?! [A-Z§]))?"
)
_TWO_PIECES = re.compile(r"\b[A-Z]{1,4} [A-Z]{1,4}\b")


def names_in(text: str) -> Iterator[str]:
    """Each product that it names in full, as "Heron Bank Aurora Credit Card" does Aurora."""
    if "card" not in text.lower():
        return
    for found in _NAME.finditer(banks_marked(re.sub("[®™]", "", text))):
        before = found["before"].split()
        stops = [at for at, word in enumerate(before) if is_no_name(word)]
        after = found["after"] if found["after"] and not is_no_name(found["after"]) else ""
        if name := tidy_name(" ".join(before[stops[-1] + 1 if stops else 0 :]) + after):
            yield name


def without_names(text: str) -> str:
    """With "card" for each product's name, which may hold a merchant's, and with no bank."""
    return _NAME.sub(_unnamed, bank_pattern().sub(BANK, text)).replace(BANK, "")


def _unnamed(found: re.Match[str]) -> str:
    return " ".join([*filter(is_no_name, found["before"].split()), "card"])


def tidy_name(name: str) -> str:
    """Without the bank, even where print has split its name, and without a tripled letter."""
    name = re.sub(r"([a-z])\1\1", r"\1\1", name)
    name = _TWO_PIECES.sub(
        lambda two: "" if two[0].replace(" ", "").lower() in bank_spellings() else two[0], name
    )
    kept = [word for word in name.split() if word.lower() not in (BANK, "credit", "card", "bank")]
    unnamed = all(word.lower() in name_words("never_alone") or word.isdigit() for word in kept)
    return "" if unnamed or len(kept) > LONGEST_NAME else " ".join(kept)
