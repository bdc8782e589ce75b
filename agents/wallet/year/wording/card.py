"""One card's year, as it is shown."""

from decimal import Decimal

from agents.catalogue.cards.card import Card
from agents.catalogue.cards.facts import Lounge
from agents.catalogue.cards.wording.conditions import conditions_of
from agents.catalogue.cards.wording.grammar import Words, sentences
from agents.wallet.year.answer import UsablePerk, YearOfCard
from agents.wallet.year.bonuses import TICKETS, TICKETS_A_BOOKING, Bonus, is_for_films
from agents.wallet.year.pools import ZERO
from agents.wallet.year.pricing import Year
from agents.wallet.year.terms import Spending
from agents.wallet.year.uncounted import better_rates
from agents.wallet.year.wording.names import cash
from agents.wallet.year.wording.notes import notes_of
from agents.wallet.year.wording.sums import sums_of, tell_offer
from agents.wallet.year.wording.verdict import verdict_on
from services.language import Language, _


def year_of_card(
    year: Year, break_even: Decimal | None, spending: Spending, language: Language
) -> YearOfCard:
    card, better = year.terms.card, better_rates(year, spending)
    verdict = verdict_on(year, break_even, better)
    return YearOfCard(
        card_id=card.id,
        name=card.name,
        currency=card.currency,
        rewards=year.rewards,
        milestones=year.milestones,
        perks=year.perks,
        waivers=year.waivers,
        charges=year.charges,
        fee=year.terms.fee,
        fee_waived=year.fee_waived,
        net=year.net,
        break_even=break_even,
        outcome=verdict.outcome,
        could_change=verdict.could_change,
        verdict=sentences(verdict.said, language),
        sums=sums_of(year, spending.as_of, language),
        usable_perks=[
            UsablePerk(
                id=bonus.benefit.id,
                text=sentences(_perk(card, bonus, spending), language),
                each=bonus.each,
                most=bonus.most,
                uses=bonus.times,
            )
            for bonus in year.terms.bonuses
            if bonus.each and bonus.most
        ],
        notes=list(dict.fromkeys(sentences(n, language) for n in notes_of(year, spending, better))),
    )


def in_another_currency(card: Card, currency: str, language: Language) -> YearOfCard:
    reason = _(
        "this card is billed in {own} and the spending is in {currency}, so it is left out",
        own=card.currency,
        currency=currency,
    )
    return YearOfCard(
        card_id=card.id,
        name=card.name,
        currency=card.currency,
        rewards=None,
        milestones=None,
        perks=ZERO,
        waivers=ZERO,
        charges=None,
        fee=None,
        fee_waived=False,
        net=None,
        break_even=None,
        outcome="unknown",
        verdict=sentences([reason], language),
        sums=[],
        usable_perks=[],
        notes=[],
    )


def _perk(card: Card, bonus: Bonus, spending: Spending) -> list[Words | None]:
    benefit = bonus.benefit
    told = [tell_offer(card, benefit).title, *conditions_of(card, benefit)]
    ticket = cash(card, spending.assumed.film_ticket)
    if isinstance(benefit, Lounge):
        visit = cash(card, spending.assumed.lounge_visit[benefit.scope])
        return [*told, _("we assume that a visit is worth {price}", price=visit)]
    if benefit.kind in TICKETS:
        return [*told, _("we assume that a ticket costs {price}", price=ticket)]
    if benefit.percent and is_for_films(benefit):
        count = str(TICKETS_A_BOOKING)
        return [*told, _("we assume {count} tickets at {price} each", count=count, price=ticket)]
    return [*told, _("we assume the smallest payment that counts") if benefit.percent else None]
