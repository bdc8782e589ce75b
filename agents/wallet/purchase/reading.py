"""Reads a purchase as a person says it: what, where, for how much, and what was not understood."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import reduce

import regex

from agents.catalogue.earning import Purchase, lineage
from agents.catalogue.spending import ABROAD, ONLINE, OTHER, merchants
from agents.catalogue.wishes import Reading, Wish, read_need
from agents.wallet.answer import to_cents
from agents.wallet.contents import Reply
from agents.wallet.held_cards import Holding, main_currency
from agents.wallet.purchase.descriptions import without_descriptions
from agents.wallet.purchase.price import numbers_in, price_in, price_of
from agents.wallet.purchase.questions import PRIME
from services.amounts import Amount
from services.amounts.money import format_money, reference_rates
from services.errors import InvalidRequestError
from services.language import Text, _
from services.text.words import words

_PRIME = r"(?:prime|प्राइम|பிரைம்)(?! (?:day|video))"
_AMAZON = r"(?:an? )?(?:amazon )?"
_HAS_PRIME: Mapping[Reply, regex.Pattern[str]] = {
    "no": regex.compile(
        rf"\b(?:no|not|non|without|bina|बिना|(?:don['’]?t|do not) have)[ -]{_AMAZON}{_PRIME}"
        rf"(?: member| user)?"
        rf"|{_PRIME}(?: member| मेंबर)? (?:nahi\w*|नहीं|ke bina|के बिना|illa\w*|இல்ல\w*)",
        regex.IGNORECASE,
    ),
    "yes": regex.compile(
        rf"\b(?:with|have|got|am) {_AMAZON}{_PRIME}(?: member| user)?"
        rf"|{_PRIME} (?:member|user|hai|है|ke saath|के साथ|iruk\w*|இருக்\w*|உண்டு|உடன்)\b",
        regex.IGNORECASE,
    ),
}
_CARD_BILL = regex.compile(
    r"\b(?:(?:credit )?card|cc|कार्ड|கார்டு)(?: ka| का)? (?:bill|dues|बिल|பில்)", regex.IGNORECASE
)
_NOT_BY_CARD = regex.compile(
    r"\b(?:upi|यूपीआई|cod|cash on delivery|(?:by|in|with) cash)\b", regex.IGNORECASE
)
_PAID_FOR = {"cash_withdrawal": "cash_advances", "insurance": "insurance", "medical": "health"}
"""Topics that the finder takes as benefits, and that here are payments."""

_BY_AMAZON_PAY = ("utilities", "telecom", "gift_cards")


@dataclass(frozen=True)
class Bought:
    purchase: Purchase
    currency: str
    """Of the cards that are compared."""
    amount: Decimal | None
    """In that currency."""
    recognised: bool
    """Whether the words named a merchant or a kind of spending."""
    warnings: Sequence[Text]
    replies: Mapping[str, Reply]
    """Those that the words themselves give, as in "with Prime"."""


def read_purchase(text: str, amount: str | None, holdings: Sequence[Holding]) -> Bought:
    if _CARD_BILL.search(text):
        raise InvalidRequestError(_("A card's own bill is not a purchase, so we cannot rank it."))
    markets = {each.card.currency: each.card.market for each in holdings}
    main = main_currency(holdings)
    text, replies = _without_prime(text)
    text, not_by_card = _NOT_BY_CARD.subn(" ", text)
    reading, cautions = _read(text, markets[main])
    # Before the price, since a total would not mend two purchases.
    understood = _purchase_in(reading)
    price, price_warnings = _price(text, amount, reading)
    named = price.currency if price else None
    currency = named if named in markets else _currency_at(reading, markets) or main
    if currency != main:
        reading, cautions = _read(text, markets[currency])
        understood = _purchase_in(reading)

    purchase = understood or Purchase(OTHER)
    spoken_price = words(text[price.start : price.end]) if price and not amount else ()
    unread = [word for word in reading.unread if word not in spoken_price]
    recognised = understood is not None and (purchase.category != OTHER or not unread)
    warnings = [*_not_understood(unread, recognised), *cautions, *price_warnings]
    if not_by_card:
        warnings.append(_("These sums are for paying with the card itself, not by UPI or in cash."))

    paid = price.value if price else None
    if price and named not in (None, currency):
        purchase = replace(purchase, abroad=True)
        paid, note = _converted(price, currency)
        warnings.append(note)
    elif price and not named and len(markets) > 1:
        taken = format_money(price.value, currency)
        warnings.append(_("You gave no currency, so we took the price as {amount}.", amount=taken))
    return Bought(purchase, currency, paid, recognised, warnings, replies)


def _read(text: str, market: str) -> tuple[Reading, Sequence[Text]]:
    plain = without_descriptions(text, market)
    reading = read_need(plain.text, market)
    return replace(reading, unread=(*plain.unread, *reading.unread)), plain.warnings


def _currency_at(reading: Reading, markets: Mapping[str, str]) -> str | None:
    """Swiggy charges rupees, and Costco dollars."""
    sellers = (each for wish in reading.wanted for each in (wish.merchant, wish.through) if each)
    homes = {merchants()[each].market for each in sellers}
    return next((currency for currency, market in markets.items() if market in homes), None)


def _without_prime(text: str) -> tuple[str, dict[str, Reply]]:
    for reply, pattern in _HAS_PRIME.items():
        if said := pattern.search(text):
            # "A phone with Amazon Prime" names the shop too, and "I have Amazon Prime" does not.
            shop = "on Amazon" if said[0].lower().startswith("with amazon") else ""
            return f"{text[: said.start()]} {shop} {text[said.end() :]}", {PRIME: reply}
    return text, {}


def _price(text: str, field: str | None, reading: Reading) -> tuple[Amount | None, list[Text]]:
    has_models = any(wish.category == "electronics" for wish in reading.wanted)
    if field is not None:
        given = price_of(field)
        try:
            said = price_in(text, has_models=has_models)
        except InvalidRequestError:
            return given, []
        given = replace(given, currency=given.currency or (said.currency if said else None))
        differs = said is not None and said.value != given.value
        return given, [_("We used the amount given, and not the one in your words.")] * differs
    price = price_in(text, has_models=has_models)
    if price or not (numbers := numbers_in(text)):
        return price, []
    return None, [
        _(
            "We did not take “{number}” as the price. To see the money back, give the amount.",
            number=numbers[-1],
        )
    ]


def _purchase_in(reading: Reading) -> Purchase | None:
    parts = list(filter(None, map(_as_purchase, reading.wanted)))
    if not parts:
        return None
    # The app may stand in a clause of its own: "the gas bill, through Google Pay".
    whole, apps = reduce(_joined, parts), (wish.through for wish in reading.wanted)
    return replace(whole, through=whole.through or next(filter(None, apps), None))


def _as_purchase(wish: Wish) -> Purchase | None:
    if wish.trip:
        return Purchase(ABROAD, abroad=True) if wish.abroad else Purchase("travel")
    if wish.merchant == "amazon" and wish.category in _BY_AMAZON_PAY:
        # A gift card is also Amazon's own goods, and a bill only passes through.
        seller = wish.merchant if wish.category == "gift_cards" else None
        return replace(wish, merchant=seller, through="amazon_pay").purchase
    if wish.category:
        return wish.purchase
    if wish.through and merchants()[wish.through].category in ("travel", ONLINE):
        return replace(wish, category=merchants()[wish.through].category).purchase
    if "forex" in wish.topics:
        return Purchase(ABROAD, abroad=True)
    paid_for = next(filter(None, map(_PAID_FOR.get, sorted(wish.topics))), None)
    return replace(wish, category=paid_for).purchase if paid_for else None


def _joined(one: Purchase, other: Purchase) -> Purchase:
    """The parts of "a phone, on Amazon, online" are one purchase. Swiggy and Uber are two."""
    sellers = {one.merchant, other.merchant} - {None}
    vague, exact = sorted((one, other), key=_exactness)
    in_one_shop = len(sellers) == 1 and _is_goods(one) and _is_goods(other)
    same_kind = vague.category in (OTHER, ABROAD, *lineage(exact.category)) or (
        vague.category == ONLINE
    )
    package = len(sellers) == 1 and all("travel" in lineage(p.category) for p in (one, other))
    if len(sellers) > 1 or not (same_kind or in_one_shop or package):
        raise InvalidRequestError(_("That is more than one purchase. Ask about one at a time."))
    return Purchase(
        "travel" if package and not same_kind else exact.category,
        one.merchant or other.merchant,
        one.through or other.through,
        other.online if one.online is None else one.online,
        one.abroad or other.abroad,
        one.emi or other.emi,
    )


def _exactness(purchase: Purchase) -> tuple[bool, bool, int]:
    category = purchase.category
    return category not in (OTHER, ABROAD), category != ONLINE, len(lineage(category))


def _is_goods(purchase: Purchase) -> bool:
    """Those that no card excludes, so that a basket of them earns alike."""
    return lineage(purchase.category)[-1] in (ONLINE, "shopping", "groceries")


def _not_understood(unread: Sequence[str], recognised: bool) -> Iterator[Text]:
    if not recognised:
        yield _(
            "We could not tell what kind of purchase this is, so these are only the cards' "
            "general rates. It may earn more, or nothing. Name the shop or the kind of spending."
        )
    elif unread:
        yield _(
            "We did not understand “{words}”, so this answers only the rest.",
            words=" ".join(unread),
        )


def _converted(price: Amount, currency: str) -> tuple[Decimal | None, Text]:
    rates = reference_rates()
    dollars = rates.to_usd(price.value, price.currency or currency)
    if dollars is None:
        return None, _(
            "We have no exchange rate for that currency, so only the rates are shown. "
            "For the money back, give the amount in {currency} and say “abroad”.",
            currency=currency,
        )
    amount = to_cents(dollars * rates.per_usd[currency])
    return amount, _(
        "{price} is about {amount} at the European Central Bank's rate of {day}. "
        "Your bank's own rate decides.",
        price=format_money(price.value, price.currency or currency),
        amount=format_money(amount, currency),
        day=rates.day,
    )
