"""A quote in words: the net, then the rule and the sum that gave it."""

from collections.abc import Iterator
from decimal import Decimal

from agents.catalogue.cards.card import Card
from agents.catalogue.cards.facts import Cap, EarnRule
from agents.catalogue.cards.wording import cap_text, category_label, merchant_name, rate_text
from agents.catalogue.cards.wording.grammar import Words, money, percent, points
from agents.catalogue.cards.wording.rates import ESTIMATED, offer_text
from agents.catalogue.earning import Purchase, excluded_as
from agents.catalogue.spending import ABROAD, EMI, ONLINE, OTHER
from agents.wallet.answer import to_cents
from agents.wallet.purchase.payout import Part, Payout
from agents.wallet.purchase.quote import Quote
from services.language import Text, _

_BROAD = {OTHER: _("general spending"), "shopping": _("shopping")}
"""Their labels, "everything else" and "shopping in shops", are written for lists."""


def figure(card: Card, value: Decimal, amount: Decimal | None) -> str:
    """Money, or a percentage when the purchase has no amount."""
    return percent(value) if amount is None else money(card, to_cents(value))


def headline(quote: Quote) -> Text:
    if quote.net is None and quote.markup is not None and quote.rule:
        earned = quote.payout and points(quote.card, quote.payout.points)
        return _("{points}, of unknown worth", points=earned or rate_text(quote.card, quote.rule))
    if quote.net is None:
        return _("Not known")
    size = figure(quote.card, abs(quote.net), quote.amount)
    if quote.net < 0:
        return _("Costs {amount} extra", amount=size)
    if quote.waived and not quote.reward:
        return _("{amount} saved", amount=size)
    if quote.net:
        return _("{amount} back", amount=size)
    return _("No gain and no extra cost") if quote.purchase.abroad else _("Earns nothing")


def why(quote: Quote) -> Iterator[Words]:
    """Sentences, without their full stops."""
    card, rule = quote.card, quote.rule
    if rule:
        yield _offer(quote, rule)
        yield from _sum(card, rule, quote.payout, quote.amount) if quote.payout else ()
        yield from _point_value(card, rule, quote.payout)
    else:
        yield _no_rule(quote)
    if quote.waiver and quote.waived:
        saved = figure(card, quote.waived, quote.amount)
        yield _("it waives the fuel surcharge, which saves {amount}", amount=saved)
    if quote.purchase.abroad:
        yield _markup(quote)


def described(purchase: Purchase) -> Text:
    """Such as "electronics at Amazon", with how it is paid."""
    what = _BROAD.get(purchase.category) or category_label(purchase.category)
    if purchase.merchant:
        what = _(
            "{spending} at {merchant}", spending=what, merchant=merchant_name(purchase.merchant)
        )
    if purchase.through:
        what = _("{offer} through {site}", offer=what, site=merchant_name(purchase.through))
    obvious = Purchase(purchase.category, purchase.merchant, purchase.through).is_online
    if purchase.online not in (None, obvious):
        paid = _("{what}, paid online", what=what), _("{what}, paid in person", what=what)
        what = paid[0] if purchase.online else paid[1]
    if purchase.abroad and purchase.category != ABROAD:
        what = _("{what}, in a foreign currency", what=what)
    return _("{what}, on EMI", what=what) if purchase.emi and purchase.category != EMI else what


def _offer(quote: Quote, rule: EarnRule) -> Text:
    """A long list of merchants gives way to the one that was asked about."""
    card, named = quote.card, tuple(quote.purchase.sellers.intersection(rule.merchants))
    kinds = tuple(each for each in quote.purchase.classed_as if each in rule.categories)
    if named:
        rule = rule.model_copy(update={"merchants": named[:1], "categories": ()})
    elif kinds and kinds != (ONLINE,):
        also = (ONLINE,) if kinds[0] == "shopping" and quote.purchase.is_online else ()
        rule = rule.model_copy(update={"merchants": (), "categories": (kinds[0], *also)})
    offer, cap = offer_text(card, rule), cap_text(card, rule)
    return Text("{clauses}", {"clauses": [offer, cap]}) if cap else offer


def _sum(card: Card, rule: EarnRule, paid: Payout, amount: Decimal | None) -> Iterator[Text]:
    yield from (_part(card, part) for part in paid.parts)
    rest = (amount or 0) - sum(part.spend for part in paid.parts)
    if rest <= 0:
        return
    if isinstance(rule.cap, Cap) and rule.cap.then is None:
        yield _(
            "our source does not say what the other {amount} earns, so nothing is counted for it",
            amount=money(card, Decimal(rest)),
        )
    else:
        yield _("the other {amount} earns nothing", amount=money(card, Decimal(rest)))


def _part(card: Card, part: Part) -> Text:
    gain = points(card, part.units) if part.in_points else money(card, to_cents(part.units))
    worked = _(
        "{spend} at {rate} gives {gain}",
        spend=money(card, part.spend),
        rate=rate_text(card, part.rule, part.rate),
        gain=gain,
    )
    if part.capped:
        return _("{sum}, which is the cap", sum=worked)
    if part.units == part.rate.max_points:
        return _("{sum}, which is the most that this rate gives", sum=worked)
    if part.in_points and part.rule.per and part.spend % part.rule.per:
        per = money(card, part.rule.per)
        return _("{sum}, counting each full {amount}", sum=worked, amount=per)
    return worked


def _point_value(card: Card, rule: EarnRule, paid: Payout | None) -> Iterator[Text]:
    if not (rule.per or (isinstance(rule.cap, Cap) and rule.cap.unit == "points")):
        return
    if not card.point_values:
        yield _("our sources do not say what a point is worth")
        return
    point = card.point_values[0]
    value = money(card, point.value)
    if paid and paid.points:
        yield _(
            "at {value} a point, redeemed for {redemption}, that is {amount}",
            value=value,
            redemption=point.redemption,
            amount=money(card, to_cents(paid.points * point.value)),
        )
    else:
        yield _(
            "it comes as points worth {value} each, redeemed for {redemption}",
            value=value,
            redemption=point.redemption,
        )
    if point.estimated:
        yield ESTIMATED


def _no_rule(quote: Quote) -> Text:
    card, missed = quote.card, quote.missed
    if missed and missed.min_payment and (quote.amount or 0) < missed.min_payment:
        return _("a payment below {amount} earns nothing", amount=money(card, missed.min_payment))
    if missed and missed.max_payment:
        return _("a payment above {amount} earns nothing", amount=money(card, missed.max_payment))
    if quote.reward is None:
        return _("our sources do not say what this card earns on this")
    if excluded := excluded_as(card, quote.purchase):
        return _("this card gives no rewards on {spending}", spending=category_label(excluded[0]))
    return _("no rewards outside the card's listed categories")


def _markup(quote: Quote) -> Text:
    rate = quote.card.forex.markup_percent if quote.card.forex else None
    if rate is None or quote.markup is None:
        return _("our sources do not give its foreign currency markup, so the net is not known")
    if not rate:
        return _("there is no foreign currency markup")
    if quote.amount is None:
        return _("its foreign currency markup takes {rate}", rate=percent(rate))
    return _(
        "its foreign currency markup of {rate} costs {amount}",
        rate=percent(rate),
        amount=money(quote.card, quote.markup),
    )
