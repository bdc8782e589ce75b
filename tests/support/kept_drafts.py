"""Drafts of a fictional card's facts, as a document might give them."""

from itertools import count

from agents.catalogue.cards.facts import EarnRule, Source
from agents.catalogue.own_cards.draft import Draft
from agents.catalogue.own_cards.identity import Identity, starting_card
from agents.catalogue.vocabulary import CardType

DOCUMENT = Source(kind="document", title="heron.pdf", date="2026-11")
HERON = Identity("Marsh Bank", "Heron", CardType.CREDIT, "IN")

_numbers = count(1)


def draft(fact=None, page=1, **fields):
    said = {"kind": "earn", "summary": "A summary.", "quote": f"Sentence {next(_numbers)}."}
    return Draft(**said | fields, page=page, fact=fact)


def rule(percent=None, **fields):
    return EarnRule.model_validate({"id": "rule", "percent": percent} | fields)


def start(card=HERON):
    return starting_card(card, DOCUMENT)
