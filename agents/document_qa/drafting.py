"""Drafts the card's facts from the document's statements, by rule."""

from collections.abc import Sequence

from langgraph.runtime import Runtime

from agents.catalogue.own_cards.draft import DocumentSubject, Draft
from agents.document_qa.card_names import cards_named
from agents.document_qa.drafts.caps import find_caps
from agents.document_qa.drafts.charges import find_charges
from agents.document_qa.drafts.cover import find_cover
from agents.document_qa.drafts.earning import earn_finding, find_earnings
from agents.document_qa.drafts.exclusions import find_exclusions
from agents.document_qa.drafts.fuel import find_fuel_waiver
from agents.document_qa.drafts.leftovers import find_leftovers
from agents.document_qa.drafts.lounges import find_lounges
from agents.document_qa.drafts.membership import find_membership_fees
from agents.document_qa.drafts.mending import mended
from agents.document_qa.drafts.ordering import choose
from agents.document_qa.drafts.perks import find_perks
from agents.document_qa.drafts.reading import Reading
from agents.document_qa.drafts.subject import subject_of
from agents.document_qa.state import Context, DocumentState
from agents.trace import Outcome
from services.errors import InvalidRequestError
from services.language import _
from vectorstore.statements import Statement


def draft_facts(state: DocumentState, runtime: Runtime[Context]) -> Outcome:
    statements = state["guide"].terms.statements
    subject = subject_of(statements)
    facts = drafts_of(statements, subject, _one_card(state.get("card"), subject.cards))
    return Outcome(
        {"subject": subject, "facts": facts},
        f"Drafted {len(facts)} facts.",
        output={"facts": len(facts), "cards": len(subject.cards)},
    )


def _one_card(asked: str | None, cards: Sequence[str]) -> str | None:
    """An empty name stays: it is a card that has no row of its own."""
    if not asked or asked in cards or len(cards) < 2:
        return asked
    if len(named := cards_named(f"{asked} card", cards)) != 1:
        choices = ", ".join(named or cards)
        raise InvalidRequestError(_("Name one of the document's cards: {cards}.", cards=choices))
    return named[0]


def drafts_of(
    statements: Sequence[Statement], subject: DocumentSubject, card: str | None = None
) -> list[Draft]:
    """The most valuable first. With a card, only what holds for it."""
    reading = Reading(mended(statements), subject.cards)
    earnings = find_earnings(reading)
    caps = list(find_caps(reading, earnings))
    limits = [each.limit for each in caps if each.limit and each.limit.cap != "none"]
    capped = {rule_id for limit in limits for rule_id in limit.ids}
    findings = [
        *(earn_finding(rule_id, each, rule_id in capped) for rule_id, each in earnings.items()),
        *caps,
        *find_exclusions(reading),
        *find_membership_fees(reading),
        *find_charges(reading),
        *find_fuel_waiver(reading),
        *find_lounges(reading),
        *find_cover(reading, subject.market),
        *find_perks(reading),
    ]
    findings += list(find_leftovers(reading, findings))
    return choose(findings, reading, card)
