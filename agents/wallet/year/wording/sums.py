"""The working of a card's year, line by line. Its amounts add up to the net."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from typing import Literal

from agents.catalogue.cards.card import Card
from agents.catalogue.cards.facts import Cap, EarnRule, Fact, Lounge, Perk, PerkKind, Rate
from agents.catalogue.cards.wording import cap_text, merchant_name, rate_text
from agents.catalogue.cards.wording.conditions import conditions_of
from agents.catalogue.cards.wording.grammar import (
    Listed,
    Told,
    Words,
    money,
    percent,
    points,
    sentences,
)
from agents.catalogue.cards.wording.lounges import tell_lounge
from agents.catalogue.cards.wording.perks import tell_perk
from agents.catalogue.cards.wording.rates import tell_rule
from agents.catalogue.cards.wording.terms import tell_forex
from agents.catalogue.spending import ABROAD, categories
from agents.wallet.answer import Sourced
from agents.wallet.held_cards import LIFETIME_FREE
from agents.wallet.sourcing import cited, sourced
from agents.wallet.year.answer import Sum
from agents.wallet.year.bonuses import Bonus
from agents.wallet.year.months import MONTHS
from agents.wallet.year.pools import ZERO
from agents.wallet.year.pricing import Earned, Year
from agents.wallet.year.terms import FeeTax, fee_tax
from agents.wallet.year.wording.names import cash, named
from services.language import Language, _

_NO_CAP_STATED = _("our source states no cap, so it is counted in full")
_GOES_ON = "each further"
_ONE_PAYMENT = _("we assume that you make one such payment a month")


@dataclass(frozen=True)
class _Working:
    kind: Literal["rewards", "milestones", "perks", "waivers", "charges", "fee"]
    said: Sequence[Words | None]
    amount: Decimal | None
    source: Fact | FeeTax | None


def sums_of(year: Year, as_of: date, language: Language) -> list[Sum]:
    card = year.terms.card
    sources: dict[object, Sourced] = {}

    def source_of(source: Fact | FeeTax | None) -> Sourced:
        if isinstance(source, FeeTax):
            return cited(source.source, language)
        key = id(source) if source and source.disputes else source and source.source
        if key not in sources:
            sources[key] = sourced(card, source, as_of, language)
        return sources[key]

    return [
        Sum(
            kind=each.kind,
            text=sentences(each.said, language),
            amount=each.amount,
            **vars(source_of(each.source)),
        )
        for each in _workings(year)
    ]


def tell_offer(card: Card, benefit: Lounge | Perk) -> Told:
    return tell_lounge(card, benefit) if isinstance(benefit, Lounge) else tell_perk(card, benefit)


def rates_text(card: Card, rule: EarnRule) -> Words:
    first = rate_text(card, rule)
    return _("a rate that starts at {rate}", rate=first) if rule.steps else first


def merchants_left_out(rule: EarnRule) -> Words | None:
    if not rule.except_merchants:
        return None
    names = Listed([*map(merchant_name, rule.except_merchants)], "or")
    return _(
        "this rate does not apply at {names}, so we assume that you pay elsewhere", names=names
    )


def _workings(year: Year) -> Iterator[_Working]:
    for earned in year.earned:
        if isinstance(rule := earned.stream.benefit, EarnRule):
            yield _reward(year, earned, rule)
    yield from _unrewarded(year)
    yield from (_bonus(year.terms.card, bonus) for bonus in year.won)
    for earned in year.earned:
        if isinstance(perk := earned.stream.benefit, Perk):
            yield _waiver(year.terms.card, earned, perk)
    if ABROAD in year.monthly:
        yield _markup(year)
    yield from _fee(year)


def _reward(year: Year, earned: Earned, rule: EarnRule) -> _Working:
    card, stream = year.terms.card, earned.stream
    lines = [line for line in stream.lines if line in year.monthly]
    spend, rate = cash(card, earned.spend / MONTHS), rates_text(card, rule)
    said: list[Words | None] = []
    if not lines:
        said.append(_("{spend} a month that is past other caps, at {rate}", spend=spend, rate=rate))
    else:
        said.append(
            _("{spend} a month on {lines}, at {rate}", spend=spend, lines=named(lines), rate=rate)
        )
        if earned.spilled_in:
            spilled = cash(card, earned.spilled_in / MONTHS)
            said.append(_("that includes {spend} that is past other caps", spend=spilled))
    if len(stream.bands) > 1:
        said += tell_rule(card, rule).details
        said += [_ONE_PAYMENT if rule.max_points else None, *_past_cap(card, earned, rule)]
    else:
        said += [_cap(card, rule), *_past_cap(card, earned, rule)]
        said.append(merchants_left_out(rule) if set(lines) & categories().keys() else None)
    said += [_points(card, earned, rule), _months(earned), *conditions_of(card, rule)]
    return _Working("rewards", said, earned.amount if stream.valued else None, rule)


def _cap(card: Card, rule: EarnRule) -> Words:
    if not isinstance(rule.cap, Cap):
        return _("there is no cap") if rule.cap else _NO_CAP_STATED
    cap = cap_text(card, rule)
    if rule.cap.period is None:
        return _("{cap}, which we count once a year, as our source gives no period", cap=cap)
    if rule.cap.group:
        return _("{cap}, shared with the card's other rates under this cap", cap=cap)
    return cap or ""


def _past_cap(card: Card, earned: Earned, rule: EarnRule) -> Iterator[Words]:
    if not (isinstance(rule.cap, Cap) and round(earned.past_cap / MONTHS, 2)):
        return
    spend, then = cash(card, earned.past_cap / MONTHS), rule.cap.then
    if isinstance(then, Rate):
        rate = rate_text(card, rule, then)
        yield _("{spend} a month is past the cap, and earns {rate}", spend=spend, rate=rate)
    elif earned.stream.spills or earned.stream.past_cap:
        yield _("{spend} a month is past the cap, and earns the usual rate", spend=spend)
    elif then == "nothing":
        yield _("{spend} a month is past the cap, and earns nothing", spend=spend)
    else:
        yield _(
            "{spend} a month is past the cap. We count nothing for it, as our source does not "
            "say what it earns",
            spend=spend,
        )


def _points(card: Card, earned: Earned, rule: EarnRule) -> Words | None:
    if not earned.stream.valued:
        count = points(card, Decimal(round(earned.amount)))
        return _("that is about {points} a year, of unknown worth", points=count)
    if rule.points is None or not (value := card.point_values[0].value):
        return None
    count = points(card, Decimal(round(earned.amount / value)))
    return _(
        "that is about {points} a year, at {value} each", points=count, value=money(card, value)
    )


def _months(earned: Earned) -> Words | None:
    if earned.months == MONTHS:
        return None
    return _("this is for {count} of the next 12 months", count=str(earned.months))


def _unrewarded(year: Year) -> Iterator[_Working]:
    card, terms = year.terms.card, year.terms
    counted = {
        line
        for each in year.earned
        if isinstance(each.stream.benefit, EarnRule)
        for line in each.stream.lines
    }

    def spend_on(lines: list[str]) -> dict[str, object]:
        spend = cash(card, sum((year.monthly[line] for line in lines), ZERO))
        return {"spend": spend, "lines": named(lines)}

    rest = [line for line in year.monthly if line not in counted]
    if excluded := [line for line in rest if line not in terms.unvalued]:
        said = _("{spend} a month on {lines} earns nothing", **spend_on(excluded))
        yield _Working("rewards", [said], ZERO, card.exclusions)
    if unknown := [line for line in rest if line in terms.unvalued]:
        said = _(
            "our sources do not say what {spend} a month on {lines} earns", **spend_on(unknown)
        )
        yield _Working("rewards", [said], None, None)


def _bonus(card: Card, bonus: Bonus) -> _Working:
    benefit = bonus.benefit
    said: list[Words | None] = [tell_offer(card, benefit).title, *conditions_of(card, benefit)]
    if bonus.each is None:
        said.append(_("we do not know what it is worth"))
    else:
        each = cash(card, bonus.each)
        said.append(_("counted as {count} × {each} a year", count=str(bonus.times), each=each))
    if any(_GOES_ON in each.render(Language.ENGLISH) for each in benefit.conditions):
        said.append(_("only the first step of this bonus is counted"))
    is_gift = isinstance(benefit, Perk) and benefit.kind in (PerkKind.MILESTONE, PerkKind.RENEWAL)
    if isinstance(benefit, Perk) and is_gift and benefit.points and card.point_values:
        said.append(_("a point is taken as {value}", value=money(card, card.point_values[0].value)))
    amount = None if bonus.each is None else bonus.worth
    return _Working("milestones" if is_gift else "perks", said, amount, benefit)


def _waiver(card: Card, earned: Earned, perk: Perk) -> _Working:
    told, spend = tell_perk(card, perk), cash(card, earned.spend / MONTHS)
    said: list[Words | None] = [
        _("{spend} a month on fuel: {offer}", offer=told.title, spend=spend),
        *told.details,
        *conditions_of(card, perk),
        _months(earned),
    ]
    if not earned.stream.valued:
        return _Working("waivers", [*said, _("our source does not give the rate")], None, perk)
    if perk.min_payment or perk.max_payment:
        said.append(_("we assume that each of your payments is of a size that counts"))
    return _Working("waivers", [*said, None if perk.cap else _NO_CAP_STATED], earned.amount, perk)


def _markup(year: Year) -> _Working:
    card, charges = year.terms.card, year.charges
    spend = cash(card, year.monthly[ABROAD])
    if card.forex is None or charges is None:
        said = _("we do not know the markup on {spend} a month abroad", spend=spend)
        return _Working("charges", [said], None, card.forex)
    said = _("{spend} a month abroad: {offer}", offer=tell_forex(card.forex).title, spend=spend)
    tax = (
        _("tax on the markup is extra, and is not counted")
        if charges and fee_tax(card.market)
        else None
    )
    return _Working("charges", [said, tax, *card.forex.conditions], -charges, card.forex)


def _fee(year: Year) -> Iterator[_Working]:
    card, fee, waiver = year.terms.card, year.terms.fee, year.terms.waiver
    if card.fees is LIFETIME_FREE:
        return
    annual = card.fees.annual if card.fees else None
    if annual is None:
        said = [_("our source does not give the annual fee")]
    elif annual:
        said = [_("annual fee of {amount}", amount=money(card, annual))]
    else:
        said = [_("no annual fee")]
    if waiver:
        amounts = {
            "need": cash(card, waiver.amount),
            "spend": cash(card, waiver.spent(year.monthly)),
        }
        said.append(
            _("it is waived, as your {spend} a year reaches the {need} needed", **amounts)
            if year.fee_waived
            else _("it is waived only if you spend {need} a year, and you spend {spend}", **amounts)
        )
    yield _Working("fee", said, ZERO if year.fee_waived else annual and -annual, card.fees)
    if (tax := fee_tax(card.market)) and annual and fee and not year.fee_waived:
        taxed = _("{rate} {tax} on the fee", rate=percent(tax.percent), tax=tax.name)
        yield _Working("fee", [taxed], annual - fee, tax)
