"""Settles which reminder or mandate is meant, asking when the message does not say."""

from collections.abc import Mapping

from agents.assistant.cues import other_words
from agents.assistant.messages import Json
from agents.assistant.reading.acts import read_act, read_choice
from agents.assistant.routing.labels import Label
from agents.assistant.turn import Reply, Turn
from services.language import Text
from services.text.words import words

Options = Mapping[int, str]
"""Descriptions by id."""

_ANSWER_WORDS = 3


def is_picking(turn: Turn, label: Label) -> bool:
    """Whether the message answers the question that `ask_which` put."""
    if not (turn.spoke_last and turn.memory.get("picking") == label):
        return False
    said = other_words(turn.text, "cancel")
    if read_act(turn.text) and len(said) <= 1 and not turn.label.starts_payment:
        return True
    fits = picked(turn, label, dict(turn.memory["options"])) is not None
    quotes = any(set(said) <= set(words(text)) for _id, text in turn.memory["options"])
    return fits and (
        quotes or (not turn.stands_alone and len(said) <= _ANSWER_WORDS) or len(said) < 2
    )


def picked(turn: Turn, label: Label, options: Options) -> int | None:
    """The one option that the message singles out. A number counts only in a list just shown."""
    if turn.spoke_last and turn.memory.get("picking") == label:
        shown = dict(turn.memory["options"])
        at = read_choice(turn.text, list(shown.values()))
        if at is None and len(shown) == 1 and read_act(turn.text) == "yes":
            at = 0
        if at is not None:
            return next((key for key in options if key == list(shown)[at]), None)
    said = set(other_words(turn.text, "cancel", "reminder", "mandate", "pay", "payment"))
    shared = {key: len(said & set(words(text))) for key, text in options.items()}
    best = [key for key, count in shared.items() if count and count == max(shared.values())]
    return best[0] if len(best) == 1 else None


def ask_which(question: Text, label: Label, options: Options) -> Reply:
    buttons = [{"label": text, "message": str(n)} for n, text in enumerate(options.values(), 1)]
    listed = " ".join(f"({number}) {text}" for number, text in enumerate(options.values(), 1))
    memory: Json = {"picking": label.value, "options": [list(pair) for pair in options.items()]}
    data = {"type": "choice", "options": buttons}
    return Reply([question, listed], "Asked which one.", label, data, memory=memory, asks=True)
