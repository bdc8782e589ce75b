"""The cards together, the cards that might join them, and what the whole answer assumes."""

from collections.abc import Iterator, Sequence
from datetime import date
from decimal import ROUND_HALF_UP, Decimal

from agents.catalogue.cards.facts import Cap, EarnRule
from agents.catalogue.cards.wording.grammar import Listed, Words, render, sentences
from agents.catalogue.cards.wording.rates import cap_text
from agents.wallet.sourcing import sourced
from agents.wallet.year.answer import Share, SpendLine, Suggestion, Together
from agents.wallet.year.comparisons import Addition, Plan
from agents.wallet.year.lines import line_label
from agents.wallet.year.pools import ZERO
from agents.wallet.year.pricing import Monthly, Year
from agents.wallet.year.terms import Spending
from agents.wallet.year.wording.names import cash, named
from agents.wallet.year.wording.sums import merchants_left_out, rates_text
from agents.wallet.year.wording.verdict import doubt_about_goals
from services.amounts.money import format_money
from services.language import Language, _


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


def suggestion(addition: Addition, plan: Plan, as_of: date, language: Language) -> Suggestion:
    year, card = addition.year, addition.year.terms.card
    rules = [(e, e.stream.benefit) for e in year.earned if isinstance(e.stream.benefit, EarnRule)]
    earned, rule = max(rules, key=lambda each: each[0].amount, default=(None, None))
    amount = cash(card, addition.adds.quantize(Decimal(1), ROUND_HALF_UP))
    said: list[Words | None] = [
        _("it would add about {amount} a year, after its fee", amount=amount)
        if year.fee_due
        else _("it would add about {amount} a year", amount=amount)
    ]
    if year.monthly:
        spend, lines = cash(card, sum(year.monthly.values(), ZERO)), _largest_first(year.monthly)
        said.append(_("that is with {spend} a month on {lines}", spend=spend, lines=named(lines)))
    if earned and rule and (best := [line for line in earned.stream.lines if line in year.monthly]):
        said.append(
            _(
                "most of its rewards come from {lines}, at {rate}",
                lines=named(best),
                rate=rates_text(card, rule),
            )
        )
        said += [cap_text(card, rule) if isinstance(rule.cap, Cap) else None, *rule.conditions]
        said.append(merchants_left_out(rule))
    if bonuses := year.milestones:
        said.append(_("its bonuses of {amount} a year are included", amount=cash(card, bonuses)))
    said.append(_fee(year) if year.terms.fee else _("it has no annual fee"))
    if card.fees and card.fees.joining:
        joining = cash(card, card.fees.joining)
        said.append(
            _("the joining fee of {amount} is paid once, and is not counted", amount=joining)
        )
    said += [doubt_about_goals(year), _left_out(plan)]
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
        "each month. Your bank may give fewer points, as it rounds each payment down."
    )
    if any(year.terms.waiver or year.terms.bonuses for year in plan.split.years):
        yield _(
            "We count vouchers at their face value. We count all spending, except cash "
            "withdrawals, towards fee waivers and bonuses. Your bank may leave some of it out."
        )
    if "rent" in spending.monthly:
        yield _("Any charge for paying rent by card is not counted.")
    if suggesting:
        yield _(
            "The other cards are listed for information, from the same sums. "
            "We do not know whether the bank would give you one."
        )
    yield _("Interest on an unpaid balance outweighs any reward. Pay each bill in full.")


def _summary(plan: Plan) -> Iterator[Words | None]:
    split, years = plan.split, plan.split.years
    card = years[0].terms.card
    if split.net is None:
        yield _("we know too little to say what you gain in all")
        if split.rewards:
            yield _("the rewards come to {amount} a year", amount=cash(card, split.rewards))
    elif split.net >= 0:
        net = cash(card, split.net)
        yield _("used in the best way, your cards give you {net} a year after all fees", net=net)
    else:
        net = cash(card, split.net)
        yield _("even used in the best way, your cards lose you {net} a year after fees", net=net)
    if split.net is not None and (beyond := plan.beyond_one_card) and beyond >= 1:
        yield _(
            "that is {amount} better than keeping them all and using only one",
            amount=cash(card, beyond),
        )
    if no_fee_known := [year.terms.card.name for year in years if year.fee_due is None]:
        yield _("we do not know the annual fee of {cards}", cards=Listed(no_fee_known))
    yield _left_out(plan)
    if not plan.is_proven:
        yield _("there were too many ways to try them all, so a better split may exist")


def _left_out(plan: Plan) -> Words | None:
    years = plan.split.years
    if partly := [y.terms.card.name for y in years if y.terms.unvalued or y.milestones is None]:
        return _("this leaves out rewards of {cards} that we cannot value", cards=Listed(partly))
    return None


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
    if year.fee_waived and adds is not None and adds <= -1 and not alone:
        yield _("that spending would earn more on your other cards")
    yield doubt_about_goals(year)


def _fee(year: Year) -> Words:
    fee = cash(year.terms.card, year.terms.fee or ZERO)
    if year.fee_waived:
        return _("this spending waives its fee of {fee}", fee=fee)
    return _("its fee is {fee} a year, with any tax", fee=fee)


def _largest_first(monthly: Monthly) -> dict[str, Decimal]:
    return dict(sorted(monthly.items(), key=lambda each: each[1], reverse=True))
