"""Agent 2: settles which card it is, or else its tier, and forgets its digits."""

from collections.abc import Iterator
from functools import partial

from langgraph.runtime import Runtime

from agents.benefits.errors import (
    AmbiguousCardError,
    FullCardNumberError,
    InvalidCardFormatError,
    UnsupportedBinError,
    UnsureCardError,
)
from agents.benefits.masked_number import MaskedCard, parse_masked, shows_too_many_digits
from agents.benefits.request import BenefitsRequest
from agents.benefits.state import BenefitsState, Context, Identity
from agents.catalogue.cards.card import Card
from agents.catalogue.cards.mentions import find_mention
from agents.catalogue.cards.search import Identified
from agents.catalogue.directories import known_issuers
from agents.catalogue.errors import UnknownCardError
from agents.catalogue.own_cards.known_cards import KnownCards
from agents.catalogue.vocabulary import Tier
from agents.catalogue.wishes import read_need
from agents.trace import Outcome, Update
from services.errors import PayanError
from services.language import Text, _
from services.text.words import words


def identify_card(state: BenefitsState, runtime: Runtime[Context]) -> Outcome:
    """A known card needs no tier. Digits name a tier only for demo cards; it is never guessed."""
    request, context = state["request"], runtime.context
    masked = _masked_card(request)
    demo_tier = masked and masked.demo_tier
    if masked and context.exact_demo_only and not masked.is_exact_demo:
        demo_tier = None
    file_decides = context.own_catalogue and bool(request.card_tier or demo_tier)
    found = _look_up(request, context.cards, file_decides)
    update: Update = {"request": request.model_copy(update={"card_number": None})}

    if found.card:
        identity = Identity(_tier_of(found.card, request.card_tier), card=found.card)
        decision = f"The card is {found.card.id}."
    elif request.card_tier and not request.card_id:
        identity = Identity(request.card_tier, choices=found.choices, near=found.near)
        decision = "The tier was given."
    elif demo_tier and not (request.card_id or found.choices):
        identity, decision = Identity(demo_tier, demo=True), "A demo prefix gave the tier."
    elif request.card_id or request.card_name:
        identity = Identity(None, choices=found.choices, near=found.near)
        update["error"] = _not_settled(found)
        decision = str(update["error"])
    elif masked:
        raise UnsupportedBinError
    else:
        raise InvalidCardFormatError(
            _("Give the card's name, a masked card number, or the tier on the card.")
        )
    return Outcome(
        update | {"identity": identity, "notices": list(_notices(identity, request))},
        decision,
        input={"masked_number_given": masked is not None, "card_tier": request.card_tier},
        output={
            "card_id": found.card and found.card.id,
            "tier": identity.tier,
            "demo": identity.demo,
            "could_be": [card.id for card in identity.choices],
        },
    )


def _look_up(request: BenefitsRequest, cards: KnownCards, file_decides: bool) -> Identified:
    """A catalogue file matches names against its own records, where it has a tier to go on."""
    if request.card_id:
        if card := cards.get(request.card_id.strip().lower()):
            return Identified(card)
        like = cards.identify(request.card_id.replace("-", " "), market=request.market)
        return Identified(near=(like.card,) if like.card else like.choices or like.near)
    if file_decides:
        return Identified()
    if request.card_name:
        return _by_name(request.card_name, request, cards)
    bank = known_issuers().find(request.issuer) if request.issuer and request.card_tier else None
    return Identified(
        choices=tuple(
            card
            for card in cards.values()
            if (card.issuer, card.market) == (bank, request.market)
            and request.card_type in (None, card.card_type)
            and card.tier in (None, request.card_tier)
        )
    )


def _by_name(typed: str, request: BenefitsRequest, cards: KnownCards) -> Identified:
    """A name may stand in a sentence, so long as no other word could make it another card."""
    look_up = partial(
        cards.identify, issuer=request.issuer, card_type=request.card_type, market=request.market
    )
    found = look_up(typed)
    if found.card or found.choices or (mention := find_mention(typed)) is None:
        return found
    rest = read_need(mention.rest, request.market)
    return found if mention.bank_only or rest.wanted or rest.unread else look_up(mention.name)


def _not_settled(found: Identified) -> PayanError:
    if not found.choices:
        return UnknownCardError()
    return UnsureCardError() if len(found.choices) == 1 else AmbiguousCardError()


def _tier_of(card: Card, given: Tier | None) -> Tier | None:
    """The tier given wins, unless it is only the Gold of a name such as Regalia Gold."""
    only_a_name = given is Tier.GOLD and "gold" in words(card.product)
    return card.tier if given is None or only_a_name else given


def _notices(identity: Identity, request: BenefitsRequest) -> Iterator[Text]:
    card, given = identity.card, request.card_tier
    if identity.demo:
        yield _(
            "This is treated as a demo {tier} card. Digits cannot tell a real card's tier: "
            "for your own card, give the tier printed on it.",
            tier=identity.tier,
        )
    elif card and given and given is not identity.tier:
        yield _(
            "Gold is part of this card's name, so we have not taken it as the Visa tier. "
            "The tier is printed beside the Visa logo."
        )
    elif card and given and card.tier not in (None, given):
        yield _(
            "Our source says that this card is Visa {stated}. We have used {given}, as you said.",
            stated=card.tier,
            given=given,
        )


def _masked_card(request: BenefitsRequest) -> MaskedCard | None:
    if request.card_number is None:
        return None
    typed = request.card_number.get_secret_value()
    if shows_too_many_digits(typed):
        raise FullCardNumberError
    if masked := parse_masked(typed):
        return masked
    raise InvalidCardFormatError
