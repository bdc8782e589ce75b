"""What a card's sums leave out or assume, and how to have more of it counted."""

from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal

from agents.catalogue.cards.card import Card
from agents.catalogue.cards.facts import EarnRule, HigherRate, PerkKind
from agents.catalogue.cards.wording import qualifying_spend_text, rate_text
from agents.catalogue.cards.wording.grammar import Words
from agents.catalogue.cards.wording.places import category_label
from agents.catalogue.cards.wording.rates import offer_text
from agents.catalogue.cards.wording.terms import tell_point_values
from agents.catalogue.earning import in_force, usual_rule
from agents.wallet.year.bonuses import Bonus
from agents.wallet.year.pricing import Year
from agents.wallet.year.terms import Spending
from agents.wallet.year.uncounted import BetterRate
from agents.wallet.year.wording.names import cash, named
from agents.wallet.year.wording.sums import tell_offer
from services.language import _

Note = list[Words | None]
"""A few sentences."""


def notes_of(year: Year, spending: Spending, better: list[BetterRate]) -> Iterator[Note]:
    card = year.terms.card
    for each in better:
        yield _better_rate(year, each, spending)
    yield from _missed(year)
    yield from _left_out(year, spending)
    yield from _exclusions(card, spending)
    if card.point_values:
        told = tell_point_values(card)
        yield [told.title, *told.details]
    if card.fees and card.fees.joining:
        joining = cash(card, card.fees.joining)
        yield [_("the joining fee of {amount} is paid once, and is not counted", amount=joining)]
    if card.fees and card.fees.conditions:
        yield list(card.fees.conditions)
    if card.notes:
        yield list(card.notes)


def _better_rate(year: Year, better: BetterRate, spending: Spending) -> Note:
    card, rule, rate = year.terms.card, better.rule, better.rate
    offer = offer_text(card, rule, rate)
    if isinstance(rate, HigherRate):
        is_earned = any(each.stream.benefit.id == rule.id for each in year.earned)
        said: Note = [_("not counted: {offer} {when}", offer=offer, when=rate.when)]
        if rate.membership and is_earned:
            said.append(_("to count it, tell us that you have Amazon Prime"))
        elif rate.membership:
            said.append(
                _("to count it, tell us that you have Amazon Prime, and what you spend there")
            )
        return said
    if online := [line for line in better.lines if _wins_online(card, rule, line, spending)]:
        return [
            _("we assumed that you pay in person for {lines}", lines=named(online)),
            _("what you pay online earns {rate}", rate=rate_text(card, rule)),
        ]
    return [_("not counted: {offer}", offer=offer), _how_to_count(rule)]


def _wins_online(card: Card, rule: EarnRule, line: str, spending: Spending) -> bool:
    purchase = spending.purchases[line]
    if purchase.is_online is not None:
        return False
    online = usual_rule(card, replace(purchase, online=True), spending.as_of)
    return online is not None and online.id == rule.id


def _how_to_count(rule: EarnRule) -> Words:
    if rule.only:
        return _("it depends on when or where you spend")
    if rule.choose:
        return _("to count it, tell us what you chose, and what you spend there")
    if rule.through:
        return _("it applies only when you pay that way")
    return _("to count it, enter that spending separately")


def _missed(year: Year) -> Iterator[Note]:
    """The nearest bonus that the spend falls short of, and each such perk that the holder uses."""
    bonuses = year.terms.bonuses
    missed = [b for b in bonuses if b.times and b.goal and not b.goal.is_met(year.monthly)]
    gifts = sorted((b for b in missed if b.most is None), key=_need)
    for bonus in (*gifts[:1], *(b for b in missed if b.most is not None)):
        if spend := bonus.benefit.needs_spend:
            yield [
                tell_offer(year.terms.card, bonus.benefit).title,
                _("this is not counted, as you do not spend enough"),
                _("to get it, {spend}", spend=qualifying_spend_text(year.terms.card, spend)),
            ]


def _need(bonus: Bonus) -> Decimal:
    return bonus.goal.amount if bonus.goal else Decimal(0)


def _left_out(year: Year, spending: Spending) -> Iterator[Note]:
    card = year.terms.card
    known = {bonus.benefit.id for bonus in year.terms.bonuses}
    for perk in card.perks:
        is_gift = perk.kind in (PerkKind.MILESTONE, PerkKind.RENEWAL)
        if is_gift and perk.id not in known and in_force(perk, spending.as_of):
            yield [
                tell_offer(card, perk).title,
                _("this is not counted, as you may not get it every year"),
            ]
    for lounge in card.lounges:
        if lounge.id not in known and in_force(lounge, spending.as_of):
            told = tell_offer(card, lounge)
            yield [_("not counted: {offer}", offer=told.title), *told.details]


def _exclusions(card: Card, spending: Spending) -> Iterator[Note]:
    spent_on = {each for line in spending.purchases.values() for each in line.falls_under}
    for part in card.exclusions.partly if card.exclusions else ():
        if part.category in spent_on:
            category = category_label(part.category)
            yield [_("nothing is earned on {category} {when}", category=category, when=part.when)]
