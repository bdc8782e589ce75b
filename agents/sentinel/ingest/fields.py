"""The columns of a transaction file, and the headings that they commonly go by."""

from collections.abc import Sequence
from typing import NamedTuple

from agents.sentinel.transaction import SCHEMA


class Fields(NamedTuple):
    required: tuple[str, ...]
    optional: tuple[str, ...]


_REQUIRED = ("booking_datetime", "amount", "currency", "originator_account", "beneficiary_account")
FIELDS = Fields(
    _REQUIRED, tuple(name for name in SCHEMA.names if name not in (*_REQUIRED, "amount_usd"))
)

CLOCK_HEADINGS = ("booking time", "transaction time", "txn time", "time")
OTHER_DATE_HEADINGS = ("value date", "kyc last completed")
"""Not stored, but they may show whether the file puts the day or the month first."""

_TRANSACTION = ("transaction", "txn", "tx", "trans", "payment", "transfer")
_PARTIES = {
    "originator": (
        *("originator", "sender", "from", "source", "payer", "debtor", "debit", "remitter"),
        *("ordering", "origin", "orig", "src"),
    ),
    "beneficiary": (
        *("beneficiary", "receiver", "to", "destination", "payee", "creditor", "credit"),
        *("recipient", "target", "counterparty", "bene", "dest", "dst"),
    ),
}
_ACCOUNT = ("account", "account id", "account number", "account no", "acct", "acc", "iban", "id")


def _joined(firsts: Sequence[str], seconds: Sequence[str]) -> list[str]:
    return [f"{first} {second}" for second in seconds for first in firsts]


def _party_aliases(party: str) -> dict[str, list[str]]:
    words = _PARTIES[party]
    # Alone, "debit" and "credit" head amounts.
    alone = [word for word in words if word not in ("debit", "credit")]
    return {
        f"{party}_account": [*_joined(words, _ACCOUNT), *_joined(["account"], words), *alone],
        f"{party}_name": _joined(words, ["name"]),
        f"{party}_country": _joined(words, ["country", "country code", "bank location"]),
    }


ALIASES: dict[str, Sequence[str]] = {
    "transaction_id": [*_joined(_TRANSACTION, ["id"]), "id", "uetr"],
    "booking_datetime": [
        *_joined(["booking", *_TRANSACTION, ""], ["datetime", "timestamp"]),
        *("ts", "booked at", "created at"),
        *_joined(["booking", *_TRANSACTION, "posting", ""], ["date"]),
        *CLOCK_HEADINGS,
    ],
    "amount": [*_joined(_TRANSACTION, ["amount"]), "amount paid", "amt", "value"],
    "currency": [*_joined(_TRANSACTION, ["currency"]), "currency code", "ccy", "curr"],
    **_party_aliases("originator"),
    **_party_aliases("beneficiary"),
    "customer_id": ["originator customer id", "client id", "customer number", "cust id"],
    "channel": ["payment channel", "payment method", "payment format", "payment type"],
    "product_type": ["product"],
    "booking_jurisdiction": ["jurisdiction"],
    "customer_risk_rating": ["risk rating", "customer risk", "kyc risk"],
    "customer_is_pep": ["is pep", "pep"],
    "kyc_due_date": ["kyc due"],
}
