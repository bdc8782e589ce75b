"""What a document says of itself: its bank, its cards, its country and its date."""

import datetime
import re
from collections import Counter
from collections.abc import Sequence

from agents.catalogue.own_cards.draft import DocumentSubject
from agents.catalogue.vocabulary import CardType, Tier
from agents.document_qa.card_names import document_cards, issuer_in
from vectorstore.statements import Statement

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_DAY = r"(\d{1,2})(?: ?(?:st|nd|rd|th))?"
_DATE = (
    rf"(?:{_DAY}[ -]*)?({'|'.join(_MONTHS)})[a-z]*\.?(?:[ -]+{_DAY}\b,?(?= ?\d{{4}}))?"
    r"(?:[ ,-]*(20\d\d)|[ ,]*[’'‘-] ?(\d\d))\b"
)
_ISO_DATE = re.compile(r"(?i)(?:date|updated)\w*(?: on)?:? (20\d\d-\d\d-\d\d)\b")
_UPDATED = re.compile(
    rf"(?i)\b(?:updated|dated|version|revised)(?: (?:as )?(?:on|of|in))?:? {_DATE}"
)
_OPENING_DATE = re.compile(
    rf"(?i)(?:^|effective(?: from| date)?:? |w\.e\.f\.? |effect from ){_DATE}"
)
_OPENING = 8


def subject_of(statements: Sequence[Statement]) -> DocumentSubject:
    text = "\n".join(statement.text for statement in statements)
    cards = document_cards(statements)
    # Exclusions speak of loading a prepaid card, or a gift card, again and again.
    typed = r"(?i)\b(credit|debit|prepaid)[ -]card(?! ?/| load)"
    kinds = _clear_lead(re.findall(typed, text))
    tier = _clear_lead(re.findall(rf"(?i)\bVisa ({'|'.join(Tier)})\b", text))
    rupees = len(re.findall(r"₹|\bRs\b|\bINR\b|\bIndia", text))
    return DocumentSubject(
        issuer=issuer_in(text),
        cards=cards,
        card_type=CardType(kinds) if kinds else None,
        tier=Tier(tier) if tier and len(cards) < 2 else None,
        market="US" if text.count("$") > 3 * rupees else "IN",
        date=_date(text, statements),
    )


def _clear_lead(said: list[str]) -> str | None:
    """What is said at least twice as often as all the rest."""
    counts = Counter(map(str.lower, said))
    return next((word for word, count in counts.items() if 3 * count >= 2 * len(said)), None)


def _date(text: str, statements: Sequence[Statement]) -> str | None:
    opening = [each.text for each in statements[:_OPENING]]
    found = _UPDATED.search(text) or next(filter(None, map(_OPENING_DATE.search, opening)), None)
    try:
        if not found:
            written = _ISO_DATE.search("\n".join(opening))
            return datetime.date.fromisoformat(written[1]).isoformat() if written else None
        before, month, after, year, short_year = found.groups()
        day = before or after
        number = _MONTHS.index(month.lower()) + 1
        date = datetime.date(int(year or f"20{short_year}"), number, int(day or 1))
    except ValueError:
        return None
    return date.isoformat() if day else f"{date:%Y-%m}"
