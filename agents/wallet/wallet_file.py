"""Writes a wallet as JSON and reads it back, for an export and for the browser's copy alike."""

import json
from collections.abc import Callable, Iterator, Sequence, Set
from contextlib import suppress
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from pydantic import BaseModel, ValidationError

from agents.catalogue.cards.card import OWN_PREFIX, Card
from agents.catalogue.cards.wording import records_of
from agents.wallet.contents import HeldCard, Wallet
from agents.wallet.merge import join_cards
from services import bounds
from services.errors import InvalidRequestError, PayanError, TooLargeError
from services.language import _
from services.safety.card_numbers import hide_card_numbers
from services.safety.nesting import check_json
from services.text.decoding import DecodingError, decode

FORMAT = "payan-wallet"
VERSION = 2
_WITHOUT_OWN_CARDS = 1
"""The version of a file that has none, so that an older Payan still opens it."""

_LOST: Any = object()


class DamagedWalletError(InvalidRequestError):
    text = _("It is damaged, or it is not a Payan wallet.")


class NewerWalletError(InvalidRequestError):
    text = _("It was saved by a newer version of Payan. Update Payan to open it.")


class WalletTooLargeError(TooLargeError):
    text = _("A wallet can be at most {size} MB.", size=bounds.WALLET_FILE_BYTES // bounds.MB)


class OwnCardTooLargeError(TooLargeError):
    text = _("This card holds too much to keep. Drop some of its facts, and try again.")


class OwnCardNumberError(InvalidRequestError):
    text = _("Something on this card looks like a card number. Remove it, and try again.")


@dataclass(frozen=True)
class Reading:
    """All that could be read of a file, and what could not."""

    wallet: Wallet
    no_room: Sequence[str] = ()
    """The ids of the cards past the most that a wallet holds."""
    partly_read: Sequence[str] = ()
    """The ids of the cards that lost a detail."""
    unread_cards: int = 0
    unread_own_cards: int = 0
    """Cards made from a document, which are read whole or not at all."""
    unread_settings: bool = False
    """Whether a reply, the context or a monthly spend was lost."""
    had_card_number: bool = False
    revisions: Sequence[str] = ()
    """In the browser's copy: the id of this save, and then of those that led to it."""

    @property
    def is_whole(self) -> bool:
        unread = self.unread_cards or self.unread_own_cards or self.unread_settings
        return not (self.no_room or self.partly_read or unread)


def write_wallet(wallet: Wallet, revisions: Sequence[str] = ()) -> str:
    contents = wallet.model_dump(mode="json", exclude_defaults=True)
    version = VERSION if wallet.own_cards else _WITHOUT_OWN_CARDS
    file = {"format": FORMAT, "version": version, "wallet": contents}
    return json.dumps(file | ({"revisions": revisions} if revisions else {}), indent=2) + "\n"


def check_size(wallet: Wallet) -> None:
    """What is kept must open again."""
    if len(write_wallet(wallet)) > bounds.WALLET_FILE_BYTES:
        raise WalletTooLargeError


def as_stored(card: Card) -> Card:
    """An own card as it will be read back. Raises a PayanError for one that may not be kept."""
    entry = card.model_dump(mode="json", exclude_defaults=True)
    size = len(json.dumps(entry, ensure_ascii=False).encode())
    facts = len([*card.facts(), *card.records])
    if size > bounds.OWN_CARD_BYTES or facts > bounds.OWN_CARD_FACTS or not _can_be_worded(card):
        raise OwnCardTooLargeError
    if _has_card_number(entry):
        raise OwnCardNumberError
    return Card.model_validate(entry)


def _can_be_worded(card: Card) -> bool:
    """A record's text has a greatest length, which a fact's words together may pass."""
    try:
        for record in records_of(card):
            dict(record.translations)
    except ValidationError:
        return False
    return True


def read_wallet(data: bytes) -> Reading:
    """A faulty entry costs only itself. No error or result repeats one."""
    file = _parse(data)
    settings = dict(file["wallet"])
    entries, own_entries = settings.pop("cards", []), settings.pop("own_cards", {})
    if not isinstance(entries, list) or not isinstance(own_entries, dict):
        raise DamagedWalletError
    if max(len(entries), len(own_entries)) > bounds.WALLET_FILE_CARDS:
        most = bounds.WALLET_FILE_CARDS
        raise WalletTooLargeError(_("It lists more than {most} cards.", most=most))
    cards, partly_read, unread_cards = _read_cards(entries)
    own = _read_own_cards(own_entries)
    cards = _holding(cards, own, lost=own_entries.keys() - own.keys())
    kept = tuple(cards[: bounds.WALLET_CARDS])
    own_cards = {held.id: own[held.id] for held in kept if held.id in own}
    sound = _sound_fields(Wallet, settings)
    return Reading(
        Wallet(cards=kept, own_cards=own_cards, **sound),
        no_room=[card.id for card in cards[bounds.WALLET_CARDS :]],
        partly_read=partly_read,
        unread_cards=unread_cards,
        unread_own_cards=len(own_entries) - len(own),
        unread_settings=sound != settings,
        had_card_number=_has_card_number(file["wallet"]),
        revisions=_revisions(file),
    )


def _parse(data: bytes) -> dict[str, Any]:
    if len(data) > bounds.WALLET_FILE_BYTES:
        raise WalletTooLargeError
    try:
        text = decode(data).text
        check_json(text)
        file = json.loads(text, parse_float=Decimal)
    except (DecodingError, ValueError, ArithmeticError):
        raise DamagedWalletError from None
    if not isinstance(file, dict) or file.get("format") != FORMAT:
        raise DamagedWalletError
    version = file.get("version")
    if isinstance(version, int | Decimal) and version > VERSION:
        raise NewerWalletError
    if version not in (_WITHOUT_OWN_CARDS, VERSION) or not isinstance(file.get("wallet"), dict):
        raise DamagedWalletError
    return file


def _revisions(file: dict[str, Any]) -> list[str]:
    given = file.get("revisions")
    return [each for each in given if isinstance(each, str)] if isinstance(given, list) else []


def _read_cards(entries: list[Any]) -> tuple[list[HeldCard], list[str], int]:
    """The cards, the ids of those that were read in part, and how many were not read at all."""
    cards: dict[str, HeldCard] = {}
    partly_read: dict[str, None] = {}
    unread = 0
    for entry in entries:
        if not (isinstance(entry, dict) and _fits(HeldCard, {"id": entry.get("id")})):
            unread += 1
            continue
        sound = _sound_fields(HeldCard, entry, id=entry["id"])
        card = HeldCard(**sound)
        cards[card.id] = join_cards(cards[card.id], card) if card.id in cards else card
        if sound != entry:
            partly_read[card.id] = None
    return list(cards.values()), list(partly_read), unread


def _read_own_cards(entries: dict[str, Any]) -> dict[str, Card]:
    """Half a card could earn without its cap, so any fault costs the whole of it."""
    cards = {}
    for card_id, entry in entries.items():
        with suppress(ValueError, PayanError):
            card = as_stored(Card.model_validate(entry))
            is_own = card.from_document and card.id == card_id
            if is_own and _fits(HeldCard, {"id": card_id}) and not _has_card_number(entry):
                cards[card_id] = card
    return cards


def _holding(cards: list[HeldCard], own: dict[str, Card], lost: Set[str]) -> list[HeldCard]:
    """Every own card is held. One that is lost leaves no trace, unless ours can take its place."""
    held = {card.id: card for card in cards}
    held |= {each: HeldCard(id=each) for each in own if each not in held}
    gone = {each for each in lost if each.startswith(OWN_PREFIX)}
    return [card for card in held.values() if card.id not in gone]


def _sound_fields(model: type[BaseModel], fields: dict[str, Any], **needed: str) -> dict[str, Any]:
    sound = _sound_part(fields, lambda part: _fits(model, needed | part))
    return {} if sound is _LOST else dict(sound)


def _sound_part(value: Any, fits: Callable[[Any], bool]) -> Any:
    """The value if it fits, or else those of its entries that do, at any depth."""
    if fits(value):
        return value
    if not isinstance(value, dict):
        return _LOST

    def sound_entry(key: str) -> Any:
        return _sound_part(value[key], lambda part: fits({key: part}))

    kept = {key: part for key in value if (part := sound_entry(key)) is not _LOST}
    return kept if kept and fits(kept) else _LOST


def _fits(model: type[BaseModel], fields: dict[str, Any]) -> bool:
    try:
        model.model_validate(fields)
    except ValidationError:
        return False
    return not _has_card_number(fields)


def _has_card_number(value: object) -> bool:
    """Full or masked."""
    return any(hide_card_numbers(text) != text for text in _texts(value))


def _texts(value: object) -> Iterator[str]:
    if isinstance(value, dict):
        value = [*value, *value.values()]
    if isinstance(value, list):
        for each in value:
            yield from _texts(each)
    elif isinstance(value, str | int):
        yield str(value)
