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
