"""Remembers which guide the chat is on, and decides whether a message follows it up."""

import json
from collections.abc import Mapping
from datetime import date
from zlib import crc32

from agents.assistant.messages import Json
from agents.assistant.routing.labels import Label
from agents.assistant.turn import Turn
from agents.banking_guides.follow_ups import FollowUp, Subject, same_detail, same_subject
from agents.banking_guides.guides import all_guides

SLOT = "knowledge"
"""The specialist whose memory this is."""

_ASIDES = (("emi",), ("tax_sections",))
"""Guides to a term that comes up in talk of a product, which stays the subject."""
_ABOUT_CARDS = ("card_benefits", "wallet")
_ABOUT_PRODUCTS = {Label.LOAN, Label.INVESTMENT, Label.SUPPORT_OTHER, Label.UNCLEAR_BANKING}
# "How long?" and "is it safe?" can be asked of anything at all.
_ONLY_OF_PRODUCTS = {
    *("rate", "fees", "tax", "tax_on_returns", "documents", "eligibility", "lock_in"),
    *("prepayment", "collateral", "margin", "moratorium", "nominee", "credit_score"),
}
_MOST_STRANGE_WORDS = 2


class _Memory(Subject):
    day: date | None = None
    card_talk: int = 0
    """A checksum of the talk about cards. If it has moved on, so has the conversation."""


def remembering(subject: Subject, turn: Turn) -> Json:
    if subject.guides in _ASIDES and _recalled(turn):
        return turn.memories[SLOT]
    memory = _Memory(**subject.model_dump(), day=turn.today, card_talk=_card_talk(turn.memories))
    return memory.model_dump(mode="json") if subject.guides else {}


def follow_up(turn: Turn) -> FollowUp | None:
    """The message as a question to the guides, if it leans on the last one."""
    subject = _recalled(turn)
    if subject is None:
        return None
    if turn.last_speaker in (SLOT, "advisor") and (found := same_detail(turn.text, subject)):
        return found
    guides = subject.held()
    found = same_subject(turn.text, guides) if guides else None
    return found if found and is_meant(found, turn) else None


def is_meant(found: FollowUp, turn: Turn) -> bool:
    """The more surely the router hears another request, the barer a follow-up has to be."""
    if turn.mention or turn.masked:
        return False
    if turn.payment or turn.label.intent in ("banking_operation", "upi_payment"):
        is_next = turn.last_speaker in (SLOT, "advisor")
        asks_a_detail = bool(found.query.aspects) and not found.strange_words
        is_clear = is_next or not (turn.payment or found.query.hinted)
        return asks_a_detail and is_clear and not found.may_be_own_money
    trouble = all_guides().get(turn.label)
    if trouble and trouble not in found.query.guides:
        is_covered = any(found.query.facts_in(guide) for guide in found.query.guides)
        return is_covered and not found.strange_words
    is_on_topic = trouble or turn.label in _ABOUT_PRODUCTS or turn.label.intent == "product_advice"
    if is_on_topic:
        return len(found.strange_words) <= _MOST_STRANGE_WORDS
    is_telling = found.is_question and _ONLY_OF_PRODUCTS.intersection(found.query.aspects)
    return len(found.strange_words) <= (1 if is_telling else 0)


def _recalled(turn: Turn) -> Subject | None:
    """A subject outlasts a balance or a payment, but not the day, nor talk of cards."""
    if not (stored := turn.memories.get(SLOT)) or turn.last_speaker in _ABOUT_CARDS:
        return None
    memory = _Memory.model_validate(stored)
    is_current = memory.day == turn.today and memory.card_talk == _card_talk(turn.memories)
    return memory if is_current else None


def _card_talk(memories: Mapping[str, Json]) -> int:
    return crc32(json.dumps([memories.get(name) for name in _ABOUT_CARDS], sort_keys=True).encode())
