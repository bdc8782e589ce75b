"""What the wallet's page says of cards and files, wherever they came from."""

from collections.abc import Iterator, Sequence

from agents.wallet.wallet_file import Reading
from pages.widgets import wallet_store
from pages.widgets.language import t
from services import bounds


def card_name(card_id: str) -> str:
    """A card that the catalogue no longer has is known only by its id."""
    card = wallet_store.planner().cards().get(card_id)
    return card.name if card else card_id


def card_names(ids: Sequence[str]) -> str:
    names = ", ".join(map(card_name, ids[: bounds.WALLET_CARDS]))
    return f"{names}…" if len(ids) > bounds.WALLET_CARDS else names


def no_room(ids: Sequence[str]) -> str:
    return t(
        "A wallet holds up to {most} cards, so there was no room for: {cards}.",
        most=bounds.WALLET_CARDS,
        cards=card_names(ids),
    )


def unread_parts(reading: Reading) -> Iterator[str]:
    if reading.had_card_number:
        yield t("Something in it looked like a card number, and was left out.")
    if reading.unread_cards:
        yield t("Cards that could not be read: {count}.", count=reading.unread_cards)
    if reading.unread_own_cards:
        yield t(
            "Cards from your documents that were damaged or too large, and were left out: {count}.",
            count=reading.unread_own_cards,
        )
    if reading.partly_read:
        cards = card_names(reading.partly_read)
        yield t("Some details could not be read for: {cards}.", cards=cards)
    if reading.unread_settings:
        yield t("Some of your replies or monthly spending could not be read.")
