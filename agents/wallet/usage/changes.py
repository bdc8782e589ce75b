"""A held card's ticks and figures, as they are after the holder changes one."""

import secrets
from datetime import date
from decimal import Decimal
from string import ascii_lowercase

from agents.wallet.contents import HeldCard, Spent, Use
from agents.wallet.usage.answer import Progress


def with_use(held: HeldCard, benefit: str, on: date) -> dict[str, Use]:
    # Letters alone, since a random run of digits can look like a card number.
    key = "".join(secrets.choice(ascii_lowercase) for _letter in range(12))
    return held.uses | {key: Use(benefit=benefit, on=on)}


def with_use_moved(held: HeldCard, key: str, on: date) -> dict[str, Use]:
    """A use that has since been taken off stays off."""
    return {
        each: Use(benefit=use.benefit, on=on) if each == key else use
        for each, use in held.uses.items()
    }


def without_use(held: HeldCard, key: str) -> dict[str, Use]:
    return {each: use for each, use in held.uses.items() if each != key}


def with_figure(held: HeldCard, progress: Progress, amount: Decimal | None) -> dict[str, Spent]:
    """With no amount, the figure is taken off. Those of other periods stay."""
    replaced = {progress.id, *progress.replaces}
    kept = {key: figure for key, figure in held.spent.items() if key not in replaced}
    return kept if amount is None else kept | {progress.id: Spent(amount=amount, on=progress.on)}
