"""Works out which card a conversation is about, from a message and what was said before.

The memory holds the finder's own fields, and `choices` while the person is picking a card.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from agents.assistant.cues import has_cue, other_words
from agents.assistant.messages import Json
from agents.assistant.reading.acts import read_act, read_choice
from agents.assistant.turn import Turn
from agents.catalogue.cards.card import Card
from agents.catalogue.cards.files import all_cards
from agents.catalogue.cards.search import Identified, identify, search_cards
from services.safety.card_numbers import HIDDEN
from services.text.words import words

_ABOUT_THE_PERSON = ("location", "user_context", "need")
_ABOUT_THE_CARD = ("issuer", "card_type", "card_tier")
_ANSWER_WORDS = 3


@dataclass(frozen=True)
class Settled:
    memory: Json
    found: Identified | None = None
    """None when no card's name is in play. It is empty for a name that is like none of ours."""


def is_waiting(memory: Json) -> bool:
    return "choices" in memory or not memory.keys() & {"card_id", "card_tier"}


def remembered_card(memory: Json) -> Card | None:
    return all_cards().get(memory.get("card_id", ""))


def need_in(turn: Turn) -> str | None:
    card = remembered_card(turn.memory)
    return turn.card_talk.need(card.market if card else "IN")


def settle(turn: Turn) -> Settled:
    said = turn.card_talk.details()
    if found := answer_about_name(turn):
        return _named(turn, found, said, None)
    need = need_in(turn)
    if name := turn.card_talk.name:
        return _named(turn, identify(name, market="IN"), said, need)
    if need:
        said["need"] = need
    card = remembered_card(turn.memory)
    if card and said.keys() & set(_ABOUT_THE_CARD):
        return _amended(turn, card, said)
    memory = _still_true(turn, said) | said
    if "choices" in turn.memory and not said.keys() & {"issuer", "card_type"}:
        return Settled(memory, Identified(choices=_offered(turn.memory)))
    memory.pop("choices", None)
    if not card and "card_name" not in memory and memory.keys() >= set(_ABOUT_THE_CARD):
        # Many a debit card has no name but its tier.
        found = identify(
            memory["card_tier"], issuer=memory["issuer"], card_type=memory["card_type"]
        )
        if found.card:
            return _named(turn, found, memory, memory.get("need"))
    return Settled(memory, Identified(card) if card else None)


def answer_about_name(turn: Turn) -> Identified | None:
    """A reply to "which card?" may be too short to stand alone: "debit", "the HDFC one"."""
    talk = turn.card_talk
    describes = bool(talk.details()) and not (talk.name or talk.more_words())
    is_heard = turn.spoke_last or ("choices" in turn.memory and describes)
    if not (turn.memory and is_heard and is_waiting(turn.memory)):
        return None
    if HIDDEN in turn.text and not talk.name:
        return None
    if picked := picked_cards(turn, _offered(turn.memory)):
        return Identified(card=picked[0]) if len(picked) == 1 else Identified(choices=picked)
    typed = talk.name or " ".join(other_words(turn.text, "about_card", "correction"))
    if not (talk.name or talk.more_words()) or (talk.name and talk.more_words()):
        return None
    bank, kind = turn.memory.get("issuer"), turn.memory.get("card_type")
    for found in (identify(typed, issuer=bank, card_type=kind), identify(typed, market="IN")):
        if found.card or found.choices:
            return found
    is_short = len(words(turn.text)) <= _ANSWER_WORDS or has_cue(turn.text, "about_card")
    is_a_name = is_short and 0 < len(talk.more_words("unsure", "asking")) < _ANSWER_WORDS
    if is_a_name and not (need_in(turn) or read_act(turn.text) or turn.text.endswith("?")):
        return identify(typed, issuer=bank, market="IN")
    return None


def _offered(memory: Json) -> tuple[Card, ...]:
    return tuple(all_cards()[each] for each in memory.get("choices", ()) if each in all_cards())


def picked_cards(turn: Turn, offered: Sequence[Card]) -> tuple[Card, ...]:
    if not offered:
        return ()
    if len(offered) == 1 and read_act(turn.text) == "yes":
        return tuple(offered)
    if name := turn.card_talk.name:
        found = identify(name, market="IN")
        if found.card or turn.card_talk.more_words():
            return ()
    typed = " ".join(other_words(turn.text, "about_card", "correction", "picking"))
    fitting = [card for card in search_cards(typed) if card in offered] if typed[2:] else []
    if 0 < len(fitting) < len(offered) or len(fitting) == 1:
        return tuple(fitting)
    place = None if turn.card_talk.mention else read_choice(turn.text, [c.id for c in offered])
    return () if place is None else (offered[place],)


def _named(turn: Turn, found: Identified, said: Json, need: str | None) -> Settled:
    """A name starts afresh, but for who the person is, and a need that is still unanswered."""
    goes_on = turn.spoke_last and (is_waiting(turn.memory) or not turn.card_talk.more_words())
    known = {key: turn.memory[key] for key in _ABOUT_THE_PERSON if key in turn.memory}
    if not (goes_on and (is_waiting(turn.memory) or has_cue(turn.text, "correction"))):
        known.pop("need", None)
    memory = known | said | ({"need": need} if need else {})
    if not (found.card or found.choices):
        return Settled(memory, found)
    cards = [found.card] if found.card else found.choices
    tier = memory.get("card_tier", "").casefold()
    if any(tier in words(card.name) for card in cards):
        del memory["card_tier"]
    memory = {k: v for k, v in memory.items() if k in (*_ABOUT_THE_PERSON, "card_tier")}
    if found.card:
        return Settled(memory | {"card_id": found.card.id}, found)
    return Settled(memory | {"choices": [card.id for card in cards]}, found)


def _amended(turn: Turn, card: Card, said: Json) -> Settled:
    """After a named card: "no, the debit one", "it is a Signature" or "and my Axis card?"."""
    bank, kind = said.get("issuer", card.issuer), said.get("card_type", card.card_type)
    tier = said.get("card_tier", "")
    corrects = turn.spoke_last and has_cue(turn.text, "correction")
    found = identify(f"{card.product} {tier}", issuer=bank, card_type=kind)
    same = (bank, kind) == (card.issuer, card.card_type) and card.tier in (None, tier or card.tier)
    if found.card and found.card != card and (corrects or bank == card.issuer):
        need = said.get("need") or (turn.memory.get("need") if turn.spoke_last else None)
        return _named(turn, found, said, need)
    kept = _still_true(turn, {k: v for k, v in said.items() if k not in _ABOUT_THE_CARD} or said)
    if same and not ("issuer" in said and tier):
        own = {key: value for key, value in said.items() if key not in ("issuer", "card_type")}
        return Settled(kept | own | {"card_id": card.id}, Identified(card))
    person = {key: kept[key] for key in _ABOUT_THE_PERSON if key in kept}
    old = {"issuer": card.issuer, "card_type": card.card_type, "card_tier": card.tier}
    still = {key: str(value) for key, value in old.items() if value and corrects}
    return Settled(person | still | said)


def _still_true(turn: Turn, said: Json) -> Json:
    """Another tier or bank is another card, unless it corrects the last one.

    A need lasts only while it is being discussed.
    """
    known = turn.memory
    changed = {
        key
        for key in ("card_tier", "issuer")
        if key in known and said.get(key, known[key]) != known[key]
    }
    if changed and not (turn.spoke_last and has_cue(turn.text, "correction")):
        return {}
    lapsed = {"card_name"} if "issuer" in changed else set()
    answering = is_waiting(known) and (turn.spoke_last or not turn.card_talk.more_words())
    if not (answering or (turn.spoke_last and said)):
        lapsed.add("need")
    if remembered_card(known) is None:
        lapsed.add("card_id")
    return {key: value for key, value in known.items() if key not in lapsed}
