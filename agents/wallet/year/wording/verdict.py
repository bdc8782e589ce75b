"""Whether a card is worth its fee, and how sure that is."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Literal

from agents.catalogue.cards.wording.grammar import Listed, Words, points
from agents.wallet.held_cards import LIFETIME_FREE
from agents.wallet.year.pools import ZERO
from agents.wallet.year.pricing import Year
from agents.wallet.year.uncounted import (
    BetterRate,
    most_from_perks,
    most_from_rates,
    most_from_redeeming,
    most_past_caps,
    unrewarded_in_goals,
)
from agents.wallet.year.wording.names import cash, named
from services.language import _


@dataclass(frozen=True)
class Verdict:
    outcome: Literal["worth_it", "not_worth_it", "no_fee", "unknown"]
    said: list[Words | None]
    could_change: bool = False


def verdict_on(year: Year, break_even: Decimal | None, better: list[BetterRate]) -> Verdict:
    verdict = _on_the_sums(year, break_even, better)
    return replace(verdict, said=[*verdict.said, doubt_about_goals(year)])


def doubt_about_goals(year: Year) -> Words | None:
    if not (lines := unrewarded_in_goals(year)):
        return None
    return _(
        "the waiver or bonus here needs your bank to count {lines}, which earns no rewards, "
        "so check that it does",
        lines=named(lines),
    )


def _on_the_sums(year: Year, break_even: Decimal | None, better: list[BetterRate]) -> Verdict:
    if year.net is None:
        return _partly_known(year)
    net = cash(year.terms.card, year.net)
    if year.terms.fee == 0:
        return Verdict("no_fee", [_no_fee(year), _standing(year)])
    if year.fee_waived and not year.net:
        return Verdict("no_fee", [_("your spending waives the fee, but gains you nothing")])
    covers = _covers(year, break_even)
    if year.net >= 0:
        said = (
            _("worth it: your spending waives the fee, and you gain {net} a year", net=net)
            if year.fee_waived
            else _("worth it: you gain {net} a year after paying the fee", net=net)
        )
        return Verdict("worth_it", [said, covers])
    waived = _("the fee is waived, but the markup abroad costs more than the card gives")
    why = waived if year.fee_waived else None
    if unsure := _could_overturn(year, better):
        said = _("from what we could count, you lose {net} a year", net=net)
        doubt = _("it could still be worth it, with {things}", things=Listed(unsure, "or"))
        return Verdict("not_worth_it", [said, why, doubt, covers], could_change=True)
    said = _("not worth it at this spending: you lose {net} a year", net=net)
    return Verdict("not_worth_it", [said, why, covers])


def _no_fee(year: Year) -> Words:
    if year.terms.card.fees is LIFETIME_FREE:
        return _("you told us that your card has no annual fee")
    return _("it has no annual fee")


def _standing(year: Year) -> Words:
    net = cash(year.terms.card, year.floor)
    if year.floor >= 0:
        return _("you gain {net} a year", net=net)
    return _("the markup abroad costs {net} a year more than the card gives", net=net)


def _covers(year: Year, break_even: Decimal | None) -> Words | None:
    spend = sum(year.monthly.values(), ZERO)
    if year.terms.fee is None:
        return _("our source does not give the annual fee")
    if break_even is None:
        return _("spending more on the same things would not cover the fee")
    if year.floor < 0 and break_even <= spend:
        return None
    if not break_even:
        return _("its gifts and the perks that you use cover the fee, whatever you spend")
    amount = cash(year.terms.card, break_even)
    if year.floor >= 0:
        return _("{amount} a month on the same things is enough to break even", amount=amount)
    waiver = year.terms.waiver
    if waiver and waiver.spent(year.monthly) * break_even >= waiver.amount * spend:
        return _("its fee is waived once you spend {amount} a month", amount=amount)
    return _("it covers its fee once you spend {amount} a month on the same things", amount=amount)


def _could_overturn(year: Year, better: list[BetterRate]) -> list[Words]:
    chances = [
        (most_from_rates(year, better), _("the higher rates that we did not count")),
        (most_from_perks(year), _("the perks that you use")),
        (most_from_redeeming(year), _("a better use of its points")),
        (most_past_caps(year), _("what it may pay past a cap")),
    ]
    if year.floor + sum(most for most, _what in chances) < 0:
        return []
    enough: list[Words] = [what for most, what in chances if year.floor + most >= 0]
    return enough or [what for most, what in chances if most]


def _partly_known(year: Year) -> Verdict:
    card, reasons = year.terms.card, list(_unknowns(year))
    costs_known = year.charges is not None and year.fee_due is not None
    floor = cash(card, year.floor)
    at_least = _("you gain at least {net} a year", net=floor) if year.floor > 0 else None
    if year.terms.fee == 0:
        gain = at_least if costs_known else _before_markup(year)
        return Verdict("no_fee", [_no_fee(year), gain, *reasons])
    if costs_known and year.floor >= 0:
        said = _("your spending waives the fee") if year.fee_waived else _("it covers its fee")
        return Verdict("worth_it", [said, at_least, *reasons])
    cannot = _("we cannot tell whether it is worth its fee")
    return Verdict("unknown", [cannot, *reasons, _before_markup(year)])


def _before_markup(year: Year) -> Words | None:
    if year.charges is not None or year.fee_due is None or not year.rewards or year.floor <= 0:
        return None
    net = cash(year.terms.card, year.floor)
    return _("before any markup abroad, you gain {net} a year", net=net)


def _unknowns(year: Year) -> Iterator[Words]:
    card, terms = year.terms.card, year.terms
    unvalued = [e for e in year.earned if not e.stream.valued and terms.unvalued and e.amount]
    if unvalued:
        count = points(card, Decimal(round(sum(each.amount for each in unvalued))))
        yield _("it earns about {points} a year", points=count)
        yield _("our sources do not say what a point is worth")
    in_points = {line for each in unvalued for line in each.stream.lines}
    unknown = [line for line in year.monthly if line in terms.unvalued - in_points]
    if unknown and len(unknown) == len(year.monthly):
        yield _("our sources do not say what it earns")
    elif unknown:
        yield _("our sources do not say what it earns on {lines}", lines=named(unknown))
    if year.milestones is None and not unvalued:
        yield _("we do not know what one of its gifts is worth")
    if year.charges is None:
        yield _("we do not know its markup abroad")
    if year.fee_due is None:
        yield _("our source does not give the annual fee")
