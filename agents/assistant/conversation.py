"""Everything that is remembered between the turns of one conversation."""

from datetime import date
from decimal import Decimal

from pydantic import BaseModel, ConfigDict

from agents.assistant.bank.records import Frequency, PaymentStatus, Rail
from agents.assistant.messages import Exchange, Json
from agents.assistant.reading.schedules import Schedule
from agents.assistant.recurrence import Recurrence
from agents.assistant.transcript import within_bounds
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
    schedule: Schedule = Schedule()
    """What was said of a mandate's days."""
    replaces: int | None = None
    """The mandate that this one is a change of."""
    note: str = ""
    needs_consent: bool = False
    """It was read from a question, or from half a sentence, so it is prepared only on a yes."""
    payment_id: str | None = None
    ended: PaymentStatus | None = None
    """The bank's status for the payment, if it stopped being pending outside the chat."""
    asides: int = 0
    """Turns in a row that were about something else. Stored conversations hold this name."""

    @property
    def recipient(self) -> str | None:
        return self.payee or self.upi_id

    @property
    def is_complete(self) -> bool:
        return bool(self.recipient and self.amount and (self.frequency or not self.recurring))

    def recurrence(self, today: date) -> Recurrence | None:
        schedule = Schedule(every=self.frequency).updated(self.schedule)
        return schedule.recurrence(today, first_by_default="a_period_later")

    @property
    def rail(self) -> Rail:
        return "upi" if self.by_upi or self.recurring or self.upi_id else "transfer"


class Conversation(BaseModel):
    model_config = ConfigDict(frozen=True)

    language: Language | None = None
    page_language: Language | None = None
    """That of the page on which the last message was sent, to tell when it has been switched."""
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
        """With the exchange added, and older ones shortened or dropped to stay within bounds."""
        kept = within_bounds([*self.exchanges, exchange.model_dump_json()])
        return self.model_copy(update={"exchanges": kept})
