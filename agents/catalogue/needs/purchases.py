"""Pairs the merchants that a need names with what would be bought from them."""

from collections.abc import Set

from agents.catalogue.earning import lineage
from agents.catalogue.needs.mentions import Mention, Said
from agents.catalogue.needs.vocabulary import EARNINGS, Kind
from agents.catalogue.needs.wish import Wish
from agents.catalogue.spending import ONLINE, Merchant, categories, merchants

GOODS = frozenset({ONLINE, "shopping", "groceries", "jewellery", "gift_cards"})
_SOLD_BY_GENERAL_SHOPS = GOODS | {"travel", "health", "telecom", "utilities"}
_GENERAL_SHOPS = frozenset({ONLINE, "department_stores", "wholesale_clubs"})
WHEN_ONLINE = {
    "shopping": ONLINE,
    "groceries": "online_groceries",
    "dining": "food_delivery",
    "fast_food": "food_delivery",
}
_OWN_BILL = frozenset({("telecom", "utilities"), ("insurance", "emi"), ("insurance", "utilities")})
"""An "Airtel bill" is no utility bill, and an "LIC instalment" no EMI."""
_RIVALS = (Kind.CATEGORY, Kind.TOPIC, Kind.PLACE, Kind.DESTINATION)
_ONLY_ONLINE = frozenset({ONLINE, "online_groceries", "food_delivery"})


def purchases_in(
    said: Said, mentions: list[Mention], bought: list[str], online: bool | None, words: Set[int]
) -> list[Wish]:
    bought = [each for each in bought if not any(_says_more(other, each) for other in bought)]
    if ONLINE in bought and len(bought) > 1:
        bought.remove(ONLINE)
    named = [
        (merchants()[each.id], is_tied(said, each))
        for each in mentions
        if each.kind is Kind.MERCHANT and _is_a_name(said, each, mentions, bought, words)
    ]
    # In "a Samsung phone on Amazon", Samsung is only the make.
    sellers = {each.category for each, tied in named if tied}
    if ONLINE in sellers and "electronics" in bought:
        named = [(each, tied) for each, tied in named if tied or each.category != "electronics"]
    through = next((merchant.id for merchant, _tied in named if merchant.portal), None)
    wishes, unpaired = [], list(bought)
    for merchant, tied in named:
        if merchant.portal:
            continue
        sold = [each for each in bought if sells(merchant, each)]
        if tied and not sold:
            sold = [each for each in bought if each != "emi"][:1]
        unpaired = [each for each in unpaired if each not in sold]
        channel = online if merchant.channel == "both" else merchant.channel == "online"
        for category in sold or [merchant.category]:
            wishes.append(Wish(merchant.id, _as_sold(merchant, category), through, channel))
    for category in unpaired:
        category = WHEN_ONLINE.get(category, category) if online else category
        wishes.append(Wish(None, category, through, True if category in _ONLY_ONLINE else online))
    if through and not wishes:
        return [Wish(through=merchant.id) for merchant, _tied in named]
    return wishes


def _says_more(narrow: str, wide: str) -> bool:
    """Whether the second only repeats the first: "grocery shopping", "travel by metro"."""
    if narrow == wide:
        return False
    widest = lineage(narrow)[-1]
    return (
        wide in lineage(narrow)
        or (wide == "shopping" and widest in GOODS)
        or (wide == "travel" and widest in ("transit", "tolls", "fuel"))
        or (wide == "dining" and narrow == "food_delivery")
        or (wide == "rent" and widest in ("travel", "transit"))
    )


def is_tied(said: Said, name: Mention) -> bool:
    """As in "on Amazon", "amazon pe" and அமேசானில்."""
    return (
        said.words[name.last].inflected
        or said.has("before_merchant", [name.first - 1])
        or said.has("after_merchant", [name.last + 1])
    )


def _is_a_name(
    said: Said, name: Mention, mentions: list[Mention], bought: list[str], words: Set[int]
) -> bool:
    """Target is a shop in "groceries at Target", and not in "my savings target"."""
    if not all(said.has("ordinary", [at]) for at in name.at):
        return True
    merchant = merchants()[name.id]
    if is_tied(said, name) or any(sells(merchant, each) for each in bought):
        return True
    before = said.words[max(name.first - 2, 0) : name.first]
    owned = any(word.typed in ("my", "our", "a", "an") for word in before)
    others = said.has("abroad", words) or any(
        each.kind in _RIVALS and each.id not in EARNINGS for each in mentions
    )
    return not (owned or others or words & set(said.unread))


def sells(merchant: Merchant, category: str) -> bool:
    own, wanted = lineage(merchant.category), lineage(category)
    topic = categories()[category].topic
    return (
        own[-1] == wanted[-1]
        or _says_more(merchant.category, category)
        or {own[-1], wanted[-1]} <= GOODS
        or (topic == "dining" == categories()[merchant.category].topic)
        or (merchant.category, category) in {*_OWN_BILL, ("wholesale_clubs", "fuel")}
        or (merchant.category in _GENERAL_SHOPS and wanted[-1] in _SOLD_BY_GENERAL_SHOPS)
    )


def _as_sold(merchant: Merchant, category: str) -> str:
    """The merchant's own category, unless the words name something else or something narrower."""
    vaguer = _says_more(merchant.category, category) or category == ONLINE
    same_meal = categories()[category].topic == "dining" == categories()[merchant.category].topic
    own_bill = (merchant.category, category) in _OWN_BILL
    return merchant.category if vaguer or same_meal or own_bill else category
