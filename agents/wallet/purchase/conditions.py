"""What would pay more on a purchase, with its amount, and the terms of what was counted."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import date

from agents.catalogue.cards.facts import Cap, EarnRule, Perk, PerkKind, Rate
from agents.catalogue.cards.wording import category_label, merchant_name
from agents.catalogue.cards.wording.conditions import conditions_of
from agents.catalogue.cards.wording.grammar import Listed, Words, points
from agents.catalogue.cards.wording.perks import tell_perk
from agents.catalogue.cards.wording.rates import offer_text, rate_text
from agents.catalogue.earning import (
    Purchase,
    could_fall_under,
    earning,
    in_force,
    lineage,
    merchants_for,
    percent_back,
    strength,
    takes,
    usual_rule,
)
from agents.catalogue.spending import EMI
from agents.wallet.purchase.explanation import figure
from agents.wallet.purchase.payout import payout
from agents.wallet.purchase.questions import paid_online
from agents.wallet.purchase.quote import Quote, fuel_waivers, is_sure, saving
from services.language import Text, _

_OFFERS = (PerkKind.DISCOUNT, PerkKind.CREDIT, PerkKind.SECOND_TICKET, PerkKind.FREE_TICKET)


def could_get_more(quote: Quote, as_of: date) -> Iterator[Words]:
    """Each depends on something that we were not told, or on something that the person must do."""
    card, purchase, rule = quote.card, quote.purchase, quote.rule
    if rule and rule.higher and (gain := _gain(quote, rule, rule.higher)):
        yield _("you get {rate} {when}", rate=gain, when=rule.higher.when)
    told = {rule.id} if rule else set()
    for other, sentence in _other_rules(quote, as_of):
        if other.id not in told and takes(other, quote.amount) and (gain := _gain(quote, other)):
            told.add(other.id)
            yield Text(sentence.template, {**sentence.values, "gain": gain})
    for perk in fuel_waivers(card, purchase, as_of):
        if not is_sure(perk, purchase, quote.amount) or not perk.percent:
            yield _not_counted(quote, perk)
    for perk in card.perks:
        if perk.kind in _OFFERS and in_force(perk, as_of) and _is_for(perk, purchase):
            yield _not_counted(quote, perk)


def terms(quote: Quote) -> Iterator[Words]:
    card, rule = quote.card, quote.rule
    if rule:
        yield from conditions_of(card, rule)
        yield from _cap_terms(quote, rule)
    if quote.waiver and quote.waived:
        limits = [*conditions_of(card, quote.waiver), *tell_perk(card, quote.waiver).details]
        if known := list(filter(None, limits)):
            yield _("for the waiver: {terms}", terms=known)
    for part in card.exclusions.partly if rule and card.exclusions else ():
        kinds = [*lineage(quote.purchase.category), *([EMI] if quote.purchase.emi else [])]
        if part.category in kinds:
            category = category_label(part.category)
            yield _("nothing is earned on {category} {when}", category=category, when=part.when)
    if rule and card.exclusions is None:
        yield _("our sources do not list the spending that this card leaves out")


def _other_rules(quote: Quote, as_of: date) -> Iterator[tuple[EarnRule, Text]]:
    """Each with a sentence that still lacks its `gain`."""
    card, purchase = quote.card, quote.purchase
    if purchase.is_online is None and (rule := usual_rule(card, paid_online(purchase), as_of)):
        yield rule, _("{gain} if you pay online")
    if purchase.abroad and (rule := usual_rule(card, purchase, as_of)):
        yield rule, _("{gain} if its rate for this merchant also holds abroad")
    at_a_pump = replace(purchase, merchant=None)
    if purchase.category == "fuel" and (rule := usual_rule(card, at_a_pump, as_of)):
        yield rule, _("{gain} if your bank classes it as fuel")
    occasional = (
        rule
        for rule in card.earn
        if (rule.only or rule.needs_spend) and in_force(rule, as_of)
        if could_fall_under(card, rule, purchase)
    )
    for rule in (*earning(card, purchase, as_of).better, *occasional):
        offer = offer_text(card, _for_this(rule, purchase))
        yield rule, _("{gain} with its {offer}", offer=offer)


def _for_this(rule: EarnRule, purchase: Purchase) -> EarnRule:
    """Named by only those of its merchants that sell such a thing."""
    if rule.choose or rule.categories or not (sellers := merchants_for(rule, purchase)):
        return rule
    return rule.model_copy(update={"merchants": tuple(sellers)})


def _gain(quote: Quote, rule: EarnRule, rate: Rate | None = None) -> Words | None:
    """What a rule would give in all, if that is more than the quote's reward."""
    card, amount = quote.card, quote.amount
    paid = payout(card, rule, amount, rate) if amount else None
    value = paid.money if paid else percent_back(card, rule, rate)
    if value is not None:
        if value <= (quote.reward or 0):
            return None
        gain = figure(card, value, amount)
        return gain if quote.markup == 0 else _("{gain} back before the markup", gain=gain)
    if rate is None and quote.rule and strength(card, rule) <= strength(card, quote.rule):
        return None
    return points(card, paid.points) if paid else rate_text(card, rule, rate)


def _is_for(perk: Perk, purchase: Purchase) -> bool:
    """Whether the offer could be used on this purchase."""
    wanted = lineage(purchase.category)
    if perk.categories and not set(perk.categories).intersection(wanted):
        return False
    sellers = {*perk.merchants, *filter(None, [perk.through])}
    if purchase.abroad and sellers:
        return False
    if purchase.sellers and sellers:
        return bool(purchase.sellers & sellers)
    return bool(perk.categories or merchants_for(perk, purchase))


def _not_counted(quote: Quote, perk: Perk) -> Text:
    told = tell_perk(quote.card, perk)
    code = perk.code and _("use the code {code}", code=perk.code)
    sellers = quote.purchase.sellers
    elsewhere = perk.merchants and quote.purchase.merchant and sellers.isdisjoint(perk.merchants)
    value = saving(perk, quote.amount) if quote.amount and not elsewhere else None
    if value and takes(perk, quote.amount):
        gain = figure(quote.card, value, quote.amount)
        offer = _("{gain} more with its {offer}", gain=gain, offer=told.title)
    else:
        offer = _("not counted: {offer}", offer=told.title)
    limits = list(filter(None, [*told.details, *conditions_of(quote.card, perk), code]))
    return Text("{offer} ({limits})", {"offer": offer, "limits": limits}) if limits else offer


def _cap_terms(quote: Quote, rule: EarnRule) -> Iterator[Text]:
    card, cap = quote.card, rule.cap
    if cap is None:
        yield _("our source does not say whether there is a cap")
    if not isinstance(cap, Cap):
        return
    if len(rule.merchants) > 1 and not cap.each:
        names = Listed([merchant_name(each) for each in rule.merchants])
        yield _("one cap covers {names} together", names=names)
    for other in card.earn:
        shares = cap.group and isinstance(other.cap, Cap) and other.cap.group == cap.group
        if shares and other.id != rule.id:
            yield _("the cap is shared with the {offer}", offer=offer_text(card, other))
