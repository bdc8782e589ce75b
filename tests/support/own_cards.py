"""Cards as a person might confirm them from a document."""

from agents.catalogue.cards.card import Card
from agents.catalogue.cards.files import all_cards
from agents.wallet.contents import Wallet
from agents.wallet.own_cards import with_own_card

DOCUMENT = {"kind": "document", "title": "heron_terms.pdf", "date": "2026-09"}
HERON_NAME = "Marsh Bank Heron Credit Card"
GROCERIES = {
    "id": "my-heron-groceries",
    "percent": 7,
    "categories": ["groceries"],
    "cap": {"amount": 400, "unit": "cashback", "period": "month"},
    "quote": "Groceries earn 7% cashback, up to Rs 400 a month.",
    "page": 2,
}
BASE = {"id": "my-heron-base", "percent": "1.25", "page": 3, "edited": True}
LOUNGE = {"id": "my-heron-lounge", "scope": "domestic", "visits": 2, "period": "quarter", "page": 4}
FEES = {"annual": 750, "waiver_spend": 150_000, "page": 1}
LATE_FEE = {
    "id": "my-heron-late",
    "kind": "good_to_know",
    "category": "fees",
    "title": "Late payment fee of ₹600",
    "description": "Paying late costs ₹600.",
    "page": 5,
}


def own_card(**facts):
    """It has only the facts given."""
    about = {
        "id": "my-heron",
        "issuer": "Marsh Bank",
        "name": HERON_NAME,
        "product": "Heron",
        "card_type": "credit",
        "market": "IN",
        "grade": "B",
        "sources": {"document": DOCUMENT},
    }
    return Card.model_validate(about | facts)


def heron():
    return own_card(earn=[GROCERIES, BASE], lounges=[LOUNGE], fees=FEES, records=[LATE_FEE])


def our_card_amended():
    """SBI Cashback, whose best rate the person's document puts at 9%."""
    fields = all_cards()["sbi-cashback"].model_dump(mode="json", exclude_defaults=True)
    fields["sources"]["document"] = DOCUMENT | {"title": "new_terms.pdf"}
    best = max(fields["earn"], key=lambda rule: float(rule["percent"]))
    best |= {"percent": 9, "source": "document", "page": 6}
    return Card.model_validate(fields)


def wallet_holding(*cards, also=()):
    wallet = Wallet(cards=[{"id": each} for each in also])
    for card in cards:
        wallet = with_own_card(wallet, card)
    return wallet
