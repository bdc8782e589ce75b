"""Finds out which card is meant, by its name or else its tier, and asks the benefits finder."""

from collections.abc import Iterator
from urllib.parse import urlsplit

from agents.assistant.card_claims import (
    asks_about_last_answer,
    claims,
    gives_digits,
    gives_up,
    is_unsure,
)
from agents.assistant.card_memory import remembered_card, settle
from agents.assistant.cues import has_cue
from agents.assistant.messages import Json
from agents.assistant.payloads import choice
from agents.assistant.routing.labels import Label
from agents.assistant.turn import Reply, Specialist, Turn
from agents.benefits.answer import Answer
from agents.catalogue.cards.card import Card
from agents.catalogue.cards.mentions import find_mention
from agents.catalogue.cards.search import Identified
from agents.catalogue.vocabulary import Tier
from services.language import Text, _
from services.safety.card_numbers import HIDDEN

_UNKNOWN = _(
    "I do not know that card. If you have its terms, upload them under “Ask your card's guide”."
)
_WHICH_TIER = _(
    "Which tier is printed on your Visa card: Classic, Gold, Platinum, Signature or "
    "Infinite? Name the bank too, if you like. I do not need the card's number."
)


def answer(turn: Turn) -> Reply:
    if gives_up(turn):
        return _turned_down(turn)
    if has_cue(turn.text, "other_network") and not has_cue(turn.text, "visa"):
        sorry = _("I know the benefits of Visa cards only. For any other card, ask your bank.")
        return Reply([sorry], "Not a Visa card.", Label.CARD_BENEFITS, memory={"market": "IN"})
    if asks_about_last_answer(turn, "its_terms"):
        return _ask_the_finder(turn, turn.memory, remembered_card(turn.memory), unknown=False)
    settled = settle(turn)
    memory, found = settled.memory, settled.found
    if found and found.choices:
        return _ask_which(memory, found)
    card = found.card if found else None
    if card or "card_tier" in memory:
        return _ask_the_finder(turn, memory, card, unknown=bool(found and not card))
    return _say_unknown(memory, found) if found else _ask_for_card(turn, memory)


def _ask_the_finder(turn: Turn, memory: Json, card: Card | None, *, unknown: bool) -> Reply:
    request = memory | {"preferred_language": turn.language}
    if card:
        request["market"] = card.market
    result = turn.services.finder.ask(request, awaited=turn.awaited)
    if result.error and result.error.status >= 500:
        raise result.error
    found, best = result.answer, result.answer.recommended_benefit
    reply: list[Text | str] = [_in_words(found), *_postscripts(turn, found)]
    if asks_about_last_answer(turn, "the_rest") and (rest := found.ranked_benefits[1:]):
        titles = "; ".join(benefit.title for benefit in rest)
        reply = [_("It also gives: {benefits}.", benefits=titles)]
    if unknown and not found.card and "card_name" not in memory:
        reply.insert(0, _("I do not know that card by name, so this goes by its tier."))
    if not (card or "issuer" in memory):
        reply.append(_("Which bank issued the card? That may bring up more."))
    return Reply(
        reply,
        f"The finder recommends {best.id}." if best else "The finder has nothing that fits.",
        Label.CARD_BENEFITS,
        {"type": "card_benefits", "answer": found.model_dump(mode="json", exclude={"trace"})},
        memory=memory,
    )


def _in_words(found: Answer) -> str:
    text = found.message or ""
    if best := found.recommended_benefit:
        has_title = best.title in best.explanation
        text = best.explanation if has_title else f"{best.title}: {best.explanation}"
    return f"{found.card.name}: {text}" if found.card and found.card.name not in text else text


def _postscripts(turn: Turn, found: Answer) -> Iterator[Text]:
    """The source, and whatever in the message the answer has not used."""
    best, talk = found.recommended_benefit, turn.card_talk
    if best and best.source_url:
        yield _("Source: {site}.", site=urlsplit(best.source_url).netloc.removeprefix("www."))
    has_figure = HIDDEN in talk.rest or any(map(str.isdigit, talk.rest))
    if best and best.worth and has_figure:
        yield _("I have not used any figure of yours. To set your spend, open “Find benefits”.")
    if talk.name and (other := find_mention(talk.rest)) and not other.bank_only:
        yield _("I answer for one card at a time. To see two side by side, open “Compare cards”.")


def _ask_which(memory: Json, found: Identified) -> Reply:
    names = [card.name for card in found.choices]
    if len(names) == 1:
        question = _("Do you mean the {card}?", card=names[0])
    else:
        question = _("Which of these is your card: {cards}?", cards=names)
    decision = "The name does not settle the card."
    return Reply([question], decision, Label.CARD_BENEFITS, choice(names), memory=memory)


def _say_unknown(memory: Json, found: Identified) -> Reply:
    names = [card.name for card in found.near]
    reply = [_UNKNOWN]
    if names:
        reply.append(_("The nearest that I know are: {cards}.", cards=names))
    reply += [_("Or I can go by its tier."), _WHICH_TIER]
    options = choice([*names, *(tier.value for tier in Tier)])
    memory = memory | {"market": "IN"}
    return Reply(reply, "The card is not known.", Label.CARD_BENEFITS, options, memory=memory)


def _ask_for_card(turn: Turn, memory: Json) -> Reply:
    question = [
        _(
            "What is your card called? Type its name, such as SBI Cashback or HDFC Millennia. "
            "If you do not know the name, the tier will do."
        ),
        _WHICH_TIER,
    ]
    if gives_digits(turn):
        question.insert(
            0, _("Digits cannot tell us which kind of Visa card it is, and we never guess.")
        )
    elif turn.spoke_last and turn.memory and is_unsure(turn):
        question = [
            _(
                "The tier is usually printed beside the Visa logo. If it is not, "
                "your bank's app or helpline can tell you."
            )
        ]
    elif turn.spoke_last and turn.memory and not turn.memory.keys() & {"card_id", "card_tier"}:
        question[0] = _("Type the card's name, if it has one.")
    tiers = choice(tier.value for tier in Tier)
    memory = memory | {"market": "IN"}
    return Reply(question, "The card is not named.", Label.CARD_BENEFITS, tiers, memory=memory)


def _turned_down(turn: Turn) -> Reply:
    """A "no" to the cards on offer means that the person's card is another."""
    if "choices" in turn.memory and not has_cue(turn.text, "cancel"):
        memory = {key: value for key, value in turn.memory.items() if key != "choices"}
        return _say_unknown(memory, Identified())
    return Reply([_("All right, I have left it.")], "Cancelled.", Label.CARD_BENEFITS)


CARD_BENEFITS = Specialist(
    "card_benefits", {Label.CARD_BENEFITS}, answer, claims, keeps_digits=False
)
