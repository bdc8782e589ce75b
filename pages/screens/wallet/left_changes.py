"""Each change is made to the card as it is now, which may not be as it was drawn."""

from collections.abc import Callable
from datetime import date
from decimal import Decimal

from agents.hub import shared_hub
from agents.wallet.contents import HeldCard
from agents.wallet.usage import changes
from agents.wallet.usage.answer import Progress
from pages.widgets import wallet_store


def tick(card_id: str, benefit: str) -> None:
    today = shared_hub().wallet.today()
    _change(card_id, lambda held: {"uses": changes.with_use(held, benefit, today)})


def untick(card_id: str, tick_id: str) -> None:
    _change(card_id, lambda held: {"uses": changes.without_use(held, tick_id)})


def move_tick(card_id: str, tick_id: str, on: date | None) -> None:
    if on:
        _change(card_id, lambda held: {"uses": changes.with_use_moved(held, tick_id, on)})


def keep_figure(card_id: str, progress: Progress, amount: Decimal | None) -> None:
    _change(card_id, lambda held: {"spent": changes.with_figure(held, progress, amount)})


def _change(card_id: str, fields: Callable[[HeldCard], dict[str, object]]) -> None:
    for held in wallet_store.held():
        if held.id == card_id:
            wallet_store.change_card(card_id, **fields(held))
