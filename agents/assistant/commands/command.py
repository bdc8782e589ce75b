"""All that one message says about a mandate or a reminder."""

from dataclasses import dataclass, field
from decimal import Decimal
from enum import StrEnum, auto

from agents.assistant.reading.schedules import Schedule
from agents.assistant.reading.verbs import Mood


class Subject(StrEnum):
    REMINDER = auto()
    MANDATE = auto()


class Action(StrEnum):
    ADD = auto()
    LIST = auto()
    REMOVE = auto()
    CHANGE = auto()
    PAUSE = auto()
    RESTORE = auto()


@dataclass(frozen=True)
class Command:
    subject: Subject
    action: Action
    mood: Mood
    rest: str
    """The words not yet explained: those that name an item, or a new reminder's own."""
    explicit: bool = True
    """False when the router or the conversation supplied the subject."""
    schedule: Schedule = field(default_factory=Schedule)
    timing: str = ""
    """The schedule's words, as they were typed."""
    dictated: str = ""
    """A new reminder's words with their dates left in, or the new words of a changed one."""
    amount: Decimal | None = None
    direction: int = 0
    """1 or -1 when the amount is a difference."""
    refers_back: bool = False
    everything: bool = False
    excepting: bool = False
    asks_how: bool = False
