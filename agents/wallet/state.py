"""What flows through the wallet's graphs, and what their agents depend on."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from operator import add
from typing import Annotated, TypedDict

from agents.catalogue.cards.card import Card
from agents.trace import Step
from agents.wallet.answer import WalletAnswer
from agents.wallet.held_cards import Holding
from services.errors import PayanError
from services.language import Text


@dataclass(frozen=True)
class Context:
    cards: Mapping[str, Card]
    """The whole catalogue, by id."""
    today: date
    disclaimers: Sequence[Text]


class WalletState(TypedDict, total=False):
    """Each job adds its own `request`, and what its agents pass on."""

    raw: Mapping[str, object]
    holdings: Sequence[Holding]
    draft: WalletAnswer
    """From the job's language agent. Compliance adds the disclaimers, and makes it the answer."""
    answer: WalletAnswer
    error: PayanError
    trace: Annotated[list[Step], add]
