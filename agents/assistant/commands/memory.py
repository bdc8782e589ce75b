"""What the mandate and reminder specialists remember from one turn to the next."""

from decimal import Decimal
from typing import Literal, Self

from pydantic import BaseModel, ConfigDict

from agents.assistant.commands.command import Action, Subject
from agents.assistant.messages import Json
from agents.assistant.reading.schedules import Schedule
from agents.assistant.routing.labels import Label
from agents.assistant.turn import Turn


class Order(BaseModel):
    """What is to be done, and to which items."""

    model_config = ConfigDict(frozen=True)

    action: Action
    ids: tuple[int, ...] = ()
    schedule: Schedule = Schedule()
    text: str = ""
    amount: Decimal | None = None
    direction: int = 0
    is_guessed: bool = False
    """It was read from a question or from half a sentence, so picking an item is not consent."""


class Memory(BaseModel):
    model_config = ConfigDict(frozen=True)

    subject: Subject | None = None
    shown: tuple[int, ...] = ()
    """The list on the screen, in its order."""
    focus: tuple[int, ...] = ()
    """What "it" would mean."""
    awaits: Literal["consent", "choice", "details", "wording"] | None = None
    order: Order | None = None
    """The one that waits for the answer."""

    @classmethod
    def of(cls, turn: Turn) -> Self:
        """Only the last reply's, so that a later "yes" or "2" cannot answer an old question."""
        saved = turn.memories.get(turn.last_speaker or "", {})
        if turn.last_speaker in ("mandates", "reminders"):
            return cls.model_validate(saved)
        return cls.model_validate(_from_version_1(saved))

    def saved(self) -> Json:
        return self.model_dump(mode="json", exclude_defaults=True)


def _from_version_1(saved: Json) -> Json:
    """Its open questions were in the banking and UPI specialists' slots."""
    if "dictating" in saved:
        days = [saved["dictating"]] if saved["dictating"] else []
        order: Json = {"action": Action.ADD, "schedule": {"days": days}}
        return {"subject": Subject.REMINDER, "awaits": "wording", "order": order}
    if "picking" in saved:
        subject = Subject.MANDATE if saved["picking"] == Label.MANDATE_REVOKE else Subject.REMINDER
        shown = [key for key, _description in saved["options"]]
        order = {"action": Action.REMOVE}
        return {"subject": subject, "awaits": "choice", "order": order, "shown": shown}
    return {}
