"""What a specialist is handed, what it hands back, and its entry in the supervisor's table."""

from collections.abc import Callable, Mapping, Sequence, Set
from dataclasses import dataclass, field, replace
from datetime import date
from typing import TYPE_CHECKING

from agents.advisor.advisor import Advisor
from agents.assistant.bank import Bank
from agents.assistant.conversation import PaymentTask
from agents.assistant.messages import Json
from agents.assistant.reading.cards import CardTalk
from agents.assistant.routing.labels import Label
from agents.benefits.finder import Finder
from agents.catalogue.cards.mentions import Mention
from agents.trace import Step
from agents.wallet.planner import WalletPlanner
from services.language import Language, Text
from services.llm import Awaited

if TYPE_CHECKING:
    from agents.assistant.specialists.knowledge import Knowledge


@dataclass(frozen=True)
class Services:
    bank: Bank
    knowledge: "Knowledge"
    finder: Finder
    advisor: Advisor
    wallet: WalletPlanner


@dataclass(frozen=True)
class Turn:
    customer_id: str
    text: str
    """Masked."""
    masked: Set[str]
    """The kinds of personal data that were taken out of the text."""
    label: Label
    language: Language
    today: date
    upi_mode: bool
    user_context: Json
    services: Services
    awaited: Awaited
    payment: PaymentTask | None
    mention: Mention | None = None
    """The words that name a card or its bank."""
    memory: Json = field(default_factory=dict)
    """What this specialist last chose to remember."""
    spoke_last: bool = False
    memories: Mapping[str, Json] = field(default_factory=dict)
    """Every specialist's, by its name."""
    last_speaker: str | None = None
    second_request: str = ""
    """What the message went on to ask, which is not in `text` and will not be done."""

    @property
    def bank(self) -> Bank:
        return self.services.bank

    @property
    def card_talk(self) -> CardTalk:
        return CardTalk(self.text, self.mention)

    @property
    def stands_alone(self) -> bool:
        """Whether the router found a request in the text. A bare answer is seldom one."""
        return self.label not in _VAGUE


_VAGUE = {Label.OUT_OF_SCOPE, Label.UNCLEAR_BANKING, Label.GREETING, Label.THANKS}


@dataclass(frozen=True)
class Reply:
    sentences: Sequence[Text | str]
    """A plain string is taken to be in the turn's language already."""
    decision: str
    """For the trace. It never quotes the customer."""
    label: Label | None = None
    """Gives the intent and the action, when the router's label does not."""
    structured_data: Json | None = None
    statement_data: Json | None = None
    eligible_products: Sequence[str] = ()
    memory: Json = field(default_factory=dict)
    """Replaces the specialist's slot. It must be JSON, and of bounded size."""
    asks: bool = False
    """The reply is a question, so a bare number may be the answer rather than a PIN."""
    payment: PaymentTask | None = None
    ends_payment: bool = False
    steps: Sequence[Step] = ()
    """The work of the specialist's own graphs, for the trace."""
    action: str | None = None
    """In place of the label's."""
    shared: Mapping[str, Json] = field(default_factory=dict)
    """Replaces the slots of other specialists, by their names."""
    hides_digits: bool = False
    """As `Specialist.keeps_digits` being False does, for this message alone."""

    def after(self, *notes: Text) -> "Reply":
        return replace(self, sentences=[*notes, *self.sentences])


def _never(turn: Turn) -> bool:
    return False


@dataclass(frozen=True)
class Specialist:
    name: str
    labels: Set[Label]
    answer: Callable[[Turn], Reply]
    claims: Callable[[Turn], bool] = _never
    """Takes a turn whatever its label, such as the answer to the specialist's own question."""
    claims_first: bool = False
    """Is asked even before the specialist that spoke last."""
    overrules: Callable[[Turn], bool] = _never
    """As `claims`, but asked ahead of any specialist that does not claim first."""
    keeps_digits: bool = True
    """False leaves every run of four digits or more out of the transcript."""
    reads_religion: bool = False
    """Otherwise a faith is masked in its text. One that reads it must never remember it."""
