"""The cards together, the cards that might join them, and what the whole answer assumes."""

from collections.abc import Iterator, Sequence
from datetime import date
from decimal import Decimal

from agents.catalogue.cards.facts import EarnRule
from agents.catalogue.cards.wording.grammar import Listed, Words, render, sentences
from agents.catalogue.cards.wording.rates import offer_text
from agents.wallet.sourcing import sourced
from agents.wallet.year.answer import Share, SpendLine, Suggestion, Together
from agents.wallet.year.comparisons import Addition, Plan
from agents.wallet.year.lines import line_label
from agents.wallet.year.pools import ZERO
from agents.wallet.year.pricing import Monthly, Year
from agents.wallet.year.terms import Spending
from agents.wallet.year.wording.names import cash, named
from services.language import Language, _
from services.money import format_money


def spend_lines(monthly: Monthly, language: Language) -> list[SpendLine]:
    return [
        SpendLine(id=line, label=render(line_label(line), language), monthly=amount)
        for line, amount in monthly.items()
    ]


def together(plan: Plan, adds: Sequence[Decimal | None], language: Language) -> Together:
    split = plan.split
    return Together(
        rewards=split.rewards,
        fees=split.fees,
        net=split.net,
        summary=sentences(_summary(plan), language),
        split=[
            Share(
                card_id=year.terms.card.id,
                name=year.terms.card.name,
                spend=spend_lines(_largest_first(year.monthly), language),
                rewards=year.rewards,
                fee_waived=year.fee_waived,
                adds=added,
                verdict=sentences(_share(year, added, alone=len(adds) == 1), language),
            )
            for year, added in zip(split.years, adds, strict=True)
        ],
    )


def suggestion(addition: Addition, as_of: date, language: Language) -> Suggestion:
    year, card = addition.year, addition.year.terms.card
    rules = [(e.amount, r) for e in year.earned if isinstance(r := e.stream.benefit, EarnRule)]
    rule = max(rules, key=lambda each: each[0])[1] if rules else None
    said: list[Words | None] = [
        _("it would add about {amount} a year, after its fee", amount=cash(card, addition.adds))
        if year.fee_due
        else _("it would add about {amount} a year", amount=cash(card, addition.adds))
    ]
    if year.monthly:
        spend, lines = cash(card, sum(year.monthly.values(), ZERO)), _largest_first(year.monthly)
        said.append(_("that is with {spend} a month on {lines}", spend=spend, lines=named(lines)))
    if rule:
        said.append(_("it gives {offer}", offer=offer_text(card, rule)))
    said.append(_fee(year) if year.terms.fee else _("it has no annual fee"))
    if card.fees and card.fees.joining:
        joining = cash(card, card.fees.joining)
        said.append(
            _("the joining fee of {amount} is paid once, and is not counted", amount=joining)
        )
    return Suggestion(
        card_id=card.id,
        name=card.name,
        adds=addition.adds,
        why=sentences(said, language),
        **vars(sourced(card, rule, as_of, language)),
    )


def notices(plan: Plan, spending: Spending, *, typical: bool, suggesting: bool) -> Iterator[Words]:
    if typical:
        total = format_money(sum(spending.monthly.values(), ZERO), spending.assumed.currency)
        yield _(
            "This uses Payan's typical spending of {amount} a month, not your own.", amount=total
        )
    yield _(
        "These are estimates for an ordinary year, not the first. We assume the same spending "
        "each month, and count points on all of it. Your bank may round each payment down."
    )
    if any(year.terms.waiver or year.terms.bonuses for year in plan.split.years):
        yield _(
            "Vouchers count at their face value. All spending but cash counts towards fee waivers "
            "and bonuses here. Ask your bank whether it leaves any out."
        )
    if suggesting:
        yield _(
            "The other cards are listed for information, from the same sums. "
            "We do not know whether the bank would give you one."
        )
    yield _("Interest on an unpaid balance outweighs any reward. Pay each bill in full.")


def _summary(plan: Plan) -> Iterator[Words]:
    split, years = plan.split, plan.split.years
    card = years[0].terms.card
    if split.net is None:
        yield _("we know too little to say what you gain in all")
        if split.rewards:
            yield _("the rewards come to {amount} a year", amount=cash(card, split.rewards))
    elif split.net >= 0:
        yield _("at best you gain {net} a year, after all fees", net=cash(card, split.net))
    else:
        yield _("at best you lose {net} a year, after all fees", net=cash(card, split.net))
    if split.net is not None and (beyond := plan.beyond_one_card) and beyond >= 1:
        yield _(
            "that is {amount} better than putting everything on one of these cards",
            amount=cash(card, beyond),
        )
    if partly := [y.terms.card.name for y in years if y.terms.unvalued or y.milestones is None]:
        yield _("we cannot value all that you would get from {cards}", cards=Listed(partly))
    if not plan.is_proven:
        yield _("with so many cards, a slightly better split may exist")


def _share(year: Year, adds: Decimal | None, *, alone: bool) -> Iterator[Words | None]:
    if not year.monthly:
        yield _("this split puts no spending on it")
    if adds is None:
        yield _("we know too little to say what it adds")
    elif alone:
        yield _("it is your only card in these sums")
    elif abs(adds) < 1:
        yield _("your other cards would give as much without it")
    elif adds > 0:
        amount = cash(year.terms.card, adds)
        yield _("it adds {amount} a year to what your other cards give", amount=amount)
    else:
        amount = cash(year.terms.card, adds)
        yield _("on these sums, it costs {amount} a year more than it adds", amount=amount)
    if year.terms.fee:
        yield _fee(year)


def _fee(year: Year) -> Words:
    fee = cash(year.terms.card, year.terms.fee or ZERO)
    if year.fee_waived:
        return _("this spending waives its fee of {fee}", fee=fee)
    return _("its fee is {fee} a year, with any tax", fee=fee)


def _largest_first(monthly: Monthly) -> dict[str, Decimal]:
    return dict(sorted(monthly.items(), key=lambda each: each[1], reverse=True))
