"""What the answer may turn on, and how a reply changes the purchase."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from agents.catalogue.cards.wording import category_label, merchant_name
from agents.catalogue.earning import Purchase
from agents.catalogue.needs.purchases import WHEN_ONLINE
from agents.catalogue.spending import OTHER
from agents.wallet.contents import Reply
from services.language import Text, _

PRIME = "amazon_prime"


@dataclass(frozen=True)
class Doubt:
    id: str
    text: Text
    options: Mapping[Reply, Text]


def doubts_about(purchase: Purchase) -> Iterator[Doubt]:
    yield Doubt(PRIME, _("Do you have Amazon Prime?"), {"yes": _("Yes"), "no": _("No")})
    if purchase.is_online is not None:
        return
    if purchase.merchant:
        text = _("Do you pay {name} online or in person?", name=merchant_name(purchase.merchant))
    elif purchase.category in (OTHER, "shopping"):
        text = _("Will you pay online or in person?")
    else:
        what = category_label(purchase.category)
        text = _("Do you pay for {spending} online or in person?", spending=what)
    yield Doubt(_channel_id(purchase), text, {"online": _("Online"), "shop": _("In person")})


def with_replies(purchase: Purchase, replies: Mapping[str, Reply]) -> Purchase:
    """What the words say outweighs a remembered reply."""
    reply = replies.get(_channel_id(purchase)) if purchase.is_online is None else None
    if reply == "online":
        return paid_online(purchase)
    return replace(purchase, online=False) if reply == "shop" else purchase


def paid_online(purchase: Purchase) -> Purchase:
    category = purchase.category
    online = category if purchase.merchant else WHEN_ONLINE.get(category, category)
    return replace(purchase, category=online, online=True)


def _channel_id(purchase: Purchase) -> str:
    return f"channel:{purchase.merchant or purchase.category}"
