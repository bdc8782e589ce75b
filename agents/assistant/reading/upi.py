"""UPI IDs, upi://pay links and the wake word."""

from dataclasses import dataclass
from decimal import Decimal
from urllib.parse import parse_qsl

import regex

from agents.assistant.reading.vocabulary import phrases
from services import bounds
from services.errors import PayanError
from services.language import _

# A handle has no dot, which tells a UPI ID from an e-mail address.
_ID = regex.compile(
    r"(?<![\w.@+-])[a-z0-9][a-z0-9._-]{0,255}@[a-z][a-z0-9]{1,63}(?![\w@]|[.-][a-z0-9]+\.|\.\w)",
    regex.IGNORECASE | regex.ASCII,
)
_LINK = regex.compile(r"upi://([^\s?]*)\??(\S*)", regex.IGNORECASE)
# Up to its last field, whatever spaces come between.
_SPACED_LINK = regex.compile(r"upi://(?:(?:(?!upi://).)*[&?]\s*\w+\s*=\s*)?\S*", regex.I | regex.S)
_ENDS_IN_WORDS = regex.compile(r"[&?](?:pn|tn)=[^&]*$", regex.IGNORECASE)
_AMOUNT = regex.compile(r"[0-9]{1,12}(\.[0-9]{1,2})?")


class BadUpiLinkError(PayanError):
    code = "BAD_UPI_LINK"
    status = 422
    text = _("That UPI link cannot be used. Paste the whole link, or type the UPI ID.")


class ForeignUpiLinkError(BadUpiLinkError):
    text = _("That UPI link is not in rupees, and I can pay only in rupees.")


@dataclass(frozen=True)
class UpiTarget:
    upi_id: str
    name: str | None = None
    amount: Decimal | None = None
    note: str = ""


def with_link_whole(text: str) -> str:
    """With the raw spaces in a link escaped, so that it is one word to all that reads it."""
    found = _SPACED_LINK.search(text)
    if not found:
        return text
    link, after = regex.sub(r"\s*([&?=])\s*", r"\1", found[0]), text[found.end() :]
    if _ENDS_IN_WORDS.search(link):
        # The 24 of "pn=Shop 24" is no amount, but that of "pn=Shop pay 24" is.
        runs_on = not phrases("upi", "instruction").found_in(after) and "₹" not in after
    else:
        # "am=1 200" is neither 1 nor 200.
        runs_on = bool(regex.match(r"\s+[\d.,]*\d", after)) and link[-1].isdigit()
    if runs_on and "upi://" not in after.lower():
        link, after = link + after.rstrip(), ""
    return text[: found.start()] + regex.sub(r"\s+", "%20", link) + after


def find_upi(text: str) -> UpiTarget | None:
    """The link or the ID in a message. Two different IDs name nobody."""
    if links := set(_LINK.findall(text)):
        if len(links) > 1:
            raise BadUpiLinkError
        return _read_link(*links.pop())
    ids = {found.lower() for found in _ID.findall(text)}
    return UpiTarget(ids.pop()) if len(ids) == 1 else None


def has_wake_word(text: str) -> bool:
    return phrases("upi", "wake").found_in(text)


def _read_link(action: str, query: str) -> UpiTarget:
    pairs = [(key.lower(), value.strip()) for key, value in parse_qsl(query.rstrip(".,)>\"'"))]
    fields = dict(pairs)
    upi_id, amount = fields.get("pa", ""), fields.get("am")
    if action.lower().rstrip("/") != "pay" or len(fields) < len(pairs) or not _ID.fullmatch(upi_id):
        raise BadUpiLinkError
    if fields.get("cu", "INR").upper() != "INR":
        raise ForeignUpiLinkError
    if amount and not _AMOUNT.fullmatch(amount):
        raise BadUpiLinkError
    return UpiTarget(
        upi_id.lower(),
        fields.get("pn", "")[: bounds.NAME_CHARS] or None,
        # A shop's standing QR code says am=0 and leaves the amount to the payer.
        Decimal(amount or 0) or None,
        fields.get("tn", "")[: bounds.NAME_CHARS],
    )
