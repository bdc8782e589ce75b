"""Everything that is remembered between the turns of one conversation."""

from decimal import Decimal

from pydantic import BaseModel, ConfigDict

from agents.assistant.bank.records import Frequency, PaymentStatus, Rail
from agents.assistant.messages import Exchange, Json
from services import bounds
from services.language import Language


class PaymentTask(BaseModel):
    """A payment on its way to a confirmation. A conversation has at most one."""

    model_config = ConfigDict(frozen=True)

    by_upi: bool = False
    recurring: bool = False
    payee: str | None = None
    """The name of a saved payee."""
    upi_id: str | None = None
    candidates: tuple[str, ...] = ()
    amount: Decimal | None = None
    frequency: Frequency | None = None
    note: str = ""
    payment_id: str | None = None
    ended: PaymentStatus | None = None
    """The bank's status for the payment, if it stopped being pending outside the chat."""
    asides: int = 0
    """Turns in a row that were about something else. Stored conversations hold this name."""

    @property
    def recipient(self) -> str | None:
        return self.payee or self.upi_id

    @property
    def rail(self) -> Rail:
        return "upi" if self.by_upi or self.recurring or self.upi_id else "transfer"


class Conversation(BaseModel):
    model_config = ConfigDict(frozen=True)

    language: Language | None = None
    payment: PaymentTask | None = None
    memories: dict[str, Json] = {}
    """One slot a specialist, by its name."""
    last_speaker: str | None = None
    asked: bool = False
    """Whether the last reply was a question."""
    exchanges: tuple[str, ...] = ()
    """As JSON, so that a turn does not pay for parsing the earlier ones."""

    def transcript(self) -> list[Exchange]:
        return [Exchange.model_validate_json(exchange) for exchange in self.exchanges]

    def after(self, exchange: Exchange) -> "Conversation":
        """With the exchange added, and the oldest dropped to stay within bounds."""
        kept = [*self.exchanges, exchange.model_dump_json()][-bounds.CHAT_HISTORY_MESSAGES // 2 :]
        # Cards can be large, and the whole conversation is read and written on every turn.
        while len(kept) > 1 and sum(map(len, kept)) > bounds.TRANSCRIPT_CHARS:
            del kept[0]
        return self.model_copy(update={"exchanges": tuple(kept)})
