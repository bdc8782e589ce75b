"""Sets two or three cards side by side, over every benefit that one catalogue holds for them."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Literal

import numpy as np
from pydantic import BaseModel

from agents.benefits import reasons
from agents.benefits.answer import ListedBenefit
from agents.benefits.catalogue import Catalogue
from agents.benefits.eligibility import Eligibility, Holder
from agents.benefits.presentation import benefit_fields
from agents.benefits.record import Record
from agents.benefits.request import BenefitsRequest
from services.compliance import ComplianceRejectedError, approve
from services.errors import InvalidRequestError
from services.language import Language, Text, _

Standing = Literal["yes", "maybe", "no"]

MOST_CARDS = 3


class ComparedBenefit(ListedBenefit):
    standings: list[Standing]
    """Whether each card has it, in the order of the cards."""


class Change(BaseModel):
    """What moving from the first card to another one does."""

    gain: list[ComparedBenefit]
    lose: list[ComparedBenefit]
    same: list[ComparedBenefit]
    unsure: list[ComparedBenefit]
    """May apply to either card, so it is counted as neither a gain nor a loss."""


class Comparison(BaseModel):
    benefits: list[ComparedBenefit]
    notices: list[str]
    disclaimers: list[str]

    def change_to(self, card: int) -> Change:
        def moving(before: Standing, after: Standing) -> list[ComparedBenefit]:
            wanted = (before, after)
            return [b for b in self.benefits if (b.standings[0], b.standings[card]) == wanted]

        return Change(
            gain=moving("no", "yes"),
            lose=moving("yes", "no"),
            same=moving("yes", "yes"),
            unsure=[b for b in self.benefits if "maybe" in (b.standings[0], b.standings[card])],
        )


def compare(
    cards: Sequence[BenefitsRequest],
    catalogue: Catalogue,
    language: Language,
    disclaimers: Iterable[Text],
) -> Comparison:
    """One catalogue serves every card, so fictional and real benefits never meet."""
    holders = [Holder.of(card, card.card_tier, catalogue) for card in cards if card.card_tier]
    if len(holders) != len(cards) or not 2 <= len(cards) <= MOST_CARDS:
        raise InvalidRequestError(_("Choose two or three cards, each with its tier."))
    sides = [Eligibility(catalogue, holder) for holder in holders]
    held = np.flatnonzero(np.any([side.eligible | side.may_apply for side in sides], axis=0))
    # By topic, so that one bank's lounge stands next to the other's.
    order = sorted(held.tolist(), key=lambda at: sorted(catalogue.records[at].topics))
    records = [catalogue.records[at] for at in order]
    draft = Comparison(
        benefits=[
            ComparedBenefit(
                **benefit_fields(record, language, holders[0].as_of),
                reason=_why_unsure(record, at, sides, language),
                standings=[_standing(side, at) for side in sides],
            )
            for at, record in zip(order, records, strict=True)
        ],
        notices=[notice.render(language) for notice in _notices(catalogue, records, language)],
        disclaimers=[disclaimer.render(language) for disclaimer in disclaimers],
    )
    if comparison := approve(draft):
        return comparison
    raise ComplianceRejectedError


def _standing(side: Eligibility, at: int) -> Standing:
    return "yes" if side.eligible[at] else "maybe" if side.may_apply[at] else "no"


def _why_unsure(record: Record, at: int, sides: Sequence[Eligibility], language: Language) -> str:
    untold = dict.fromkeys(
        check for side in sides if side.may_apply[at] for check in side.untold(at)
    )
    limits = [reason.render(language) for reason in reasons.why_unsure(record, list(untold))]
    return " ".join([*limits, record.wording(language).depends_on]).strip()


def _notices(catalogue: Catalogue, shown: Sequence[Record], language: Language) -> Iterator[Text]:
    if catalogue.origin == "sample":
        yield _("These are fictional sample offers from invented merchants. None can be claimed.")
    else:
        yield _(
            "This compares only what our list holds. A card may have benefits that are missing "
            "here, and fees are not compared."
        )
    if catalogue.faults:
        yield _("Faulty rows left out of the catalogue: {count}.", count=len(catalogue.faults))
    if not all(record.is_translated(language) for record in shown):
        yield _("Some text has no stored translation, so it is shown in English.")
