"""Collects a card's tier and whatever else is said of it, and asks the benefits finder."""

from collections.abc import Iterator

from agents.assistant.cues import first_cued, other_words
from agents.assistant.messages import Json
from agents.assistant.payloads import choice
from agents.assistant.reading.acts import read_act
from agents.assistant.routing.labels import Label
from agents.assistant.turn import Reply, Specialist, Turn
from agents.benefits.directories import known_cities, known_issuers
from agents.benefits.vocabulary import CardType, Lifestyle, Tier
from services.bundled import read_toml
from services.card_numbers import HIDDEN
from services.language import _
from services.names import Directory, words
from services.topics import all_topics, topics_asked

_NAME_WORDS = 5
_DETAIL_WORDS = 3
_NUMBER_WORDS = 6
_PRODUCT_LABELS = (Label.LOAN, Label.INVESTMENT)


def claims(turn: Turn) -> bool:
    """A tier answers the question. A bank, a city or a need then refines the answer."""
    if not (turn.spoke_last and turn.memory):
        return False
    if "card_tier" not in turn.memory and read_act(turn.text) in ("no", "cancel"):
        return True
    # A card number is a natural answer to "which card?", and is all but erased by now.
    if (HIDDEN in turn.text or "card" in turn.masked) and len(words(turn.text)) <= _NUMBER_WORDS:
        return "card_tier" not in turn.memory
    details = _details(turn.text)
    if not turn.stands_alone:
        return bool(details.keys() - {"need"}) or (bool(details) and len(words(turn.text)) <= 4)
    named = [*Tier, *CardType]
    rest = [word for word in other_words(turn.text, *named) if word not in ("visa", "card")]
    issuer_only = "issuer" in details and len(rest) <= _DETAIL_WORDS
    return bool(details) and (not rest or (issuer_only and turn.label not in _PRODUCT_LABELS))


def answer(turn: Turn) -> Reply:
    said = _details(turn.text)
    if not said and read_act(turn.text) in ("no", "cancel"):
        return Reply([_("All right, I have left it.")], "Cancelled.", Label.CARD_BENEFITS)
    card = _still_true(turn, said) | said
    if "card_tier" not in card:
        question = _(
            "Which tier is printed on your Visa card: Classic, Gold, Platinum, Signature or "
            "Infinite? Name the bank too, if you like. I do not need the card's number."
        )
        memory = card | {"market": "IN"}
        return Reply(
            [question],
            "The tier is missing.",
            Label.CARD_BENEFITS,
            choice(tier.value for tier in Tier),
            memory=memory,
        )

    request = card | {"preferred_language": turn.language}
    result = turn.services.finder.ask(request, awaited=turn.awaited)
    if result.error and result.error.status >= 500:
        raise result.error
    found, best = result.answer, result.answer.recommended_benefit
    reply = [f"{best.title}: {best.explanation}" if best else found.message or ""]
    if "issuer" not in card:
        reply.append(_("Which bank issued the card? That may bring up more.").render(turn.language))
    return Reply(
        reply,
        f"The finder recommends {best.id}." if best else "The finder has nothing that fits.",
        Label.CARD_BENEFITS,
        {"type": "card_benefits", "answer": found.model_dump(mode="json", exclude={"trace"})},
        memory=card,
    )


def _still_true(turn: Turn, said: Json) -> Json:
    """Another tier or bank is another card, and a need lasts only while it is being discussed."""
    known = turn.memory
    if any(
        said.get(key, known[key]) != known[key] for key in known.keys() & {"card_tier", "issuer"}
    ):
        return {}
    refining = turn.spoke_last and (said or "card_tier" not in known)
    return known if refining else {key: value for key, value in known.items() if key != "need"}


def _details(text: str) -> Json:
    """Values from closed lists only, so that no digit of a card can be remembered."""
    issuer = _named(text, known_issuers())
    products = read_toml("products.toml").get(issuer, {}) if issuer else {}
    card_name = _named(text, Directory(dict.fromkeys(products, ())))
    # The Gold of "Regalia Gold" is not a tier, and the cashback of "SBI CASHBACK" not a need.
    rest = " ".join(word for word in words(text) if word not in words(card_name or ""))
    found = {
        "card_tier": first_cued(rest, [tier.value for tier in reversed(Tier)]),
        "card_type": first_cued(rest, [kind.value for kind in CardType]),
        "user_context": first_cued(rest, [kind.value for kind in Lifestyle]),
        "issuer": issuer,
        "card_name": card_name,
        "location": _named(text, known_cities()),
        "need": _need(rest),
    }
    return {key: value for key, value in found.items() if value}


def _need(text: str) -> str:
    topics = sorted(topics_asked(" ".join(other_words(text, *Tier, *CardType))))
    return ", ".join(all_topics()[topic].query for topic in topics[:2])


def _named(text: str, directory: Directory) -> str | None:
    return next(filter(None, map(directory.exact, _phrases(words(text)))), None)


def _phrases(said: list[str]) -> Iterator[str]:
    """Longest first: the State Bank of India is not the Bank of India."""
    for length in range(_NAME_WORDS, 0, -1):
        for start in range(len(said) - length + 1):
            yield " ".join(said[start : start + length])


CARD_BENEFITS = Specialist(
    "card_benefits", {Label.CARD_BENEFITS}, answer, claims, keeps_digits=False
)
