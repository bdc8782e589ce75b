"""Stores what the customer thinks of the service, with a rating if one is given."""

import regex

from agents.assistant.cues import other_words
from agents.assistant.reading.acts import read_act
from agents.assistant.routing.labels import Label
from agents.assistant.turn import Reply, Specialist, Turn
from services.language import _
from services.text.words import ascii_digits

_RATING = regex.compile(
    r"(?:5 (?:में से|mein se) |5(?:-?க்கு|-?இல்) )([1-5])(?!\d)"
    r"|(?<![\d.])([1-5])(?: ?/ ?5(?!\d)| out of 5(?!\d)|[ -]?(?:stars?|स्टार|ஸ்டார்|நட்சத்திர))"
    r"|^([1-5])$",
    regex.IGNORECASE,
)


def claims(turn: Turn) -> bool:
    return turn.spoke_last and bool(turn.memory) and not turn.stands_alone


def answer(turn: Turn) -> Reply:
    if claims(turn) and read_act(turn.text) in ("no", "cancel"):
        return Reply([_("All right, I have left it.")], "Nothing was stored.", Label.FEEDBACK)
    if not claims(turn) and not other_words(turn.text, "feedback"):
        question = _("Please tell me what you think. You can add a rating out of 5.")
        return Reply([question], "The feedback is missing.", memory={"asked": True}, asks=True)
    found = _RATING.search(ascii_digits(turn.text))
    rating = int("".join(found.groups(""))) if found else None
    turn.bank.add_feedback(turn.customer_id, turn.text, rating)
    thanks = _("Thank you. Your feedback has been recorded.")
    return Reply([thanks], "The feedback was stored.", Label.FEEDBACK, {"type": "feedback"})


FEEDBACK = Specialist("feedback", {Label.FEEDBACK}, answer, claims)
