"""Accounts for the words of a payment that are not its payee, its amount or its schedule."""

from dataclasses import dataclass, replace
from itertools import takewhile

import regex

from agents.assistant.cues import cue_phrases
from agents.assistant.reading.payees import find_payees
from agents.assistant.reading.sentence import Sentence
from agents.assistant.reading.verbs import main_verb, take_mood
from agents.assistant.reading.vocabulary import phrases
from services.text.words import words

_ABOUT_PAYING = ("filler", "pay", "payment", "same_payment", "amount", "payee", "upi", "greeting")
_NOTE_WORDS = 5
_MASK = regex.compile(r"\[[a-zA-Z ]+\]")
_ARTICLE = regex.compile(r"^(?:the|a|an|my)\s+", regex.IGNORECASE)


@dataclass(frozen=True)
class Leftovers:
    note: str = ""
    """What the payment is for."""
    corrects: bool = False
    repeats: bool = False
    """It asks for a mandate, though it may not say how often."""
    same_payee: bool = False
    same_amount: bool = False
    """As the last payment's."""
    unexplained: str = ""
    doubtful: bool = False
    """The unexplained words could make it another payment, or none."""
    count: int = 0
    """The unexplained words and the note's."""

    def without(self, name: str) -> "Leftovers":
        """With a stranger's name explained."""
        stems = tuple(word[:-1] or word for word in words(name))
        kept = [w for w in self.unexplained.split() if not "".join(words(w)).startswith(stems)]
        quoted = " ".join(kept).strip("… ")
        return replace(self, unexplained=quoted, count=max(0, self.count - len(stems)))


def read_leftovers(sentence: Sentence, payees: tuple[str, ...], *, revises: bool) -> Leftovers:
    """With `revises`, there is an earlier value for "no" or "instead" to be about."""
    for mask in _MASK.finditer(sentence.text):
        sentence.take_characters(*mask.span())
    named = [at for at in sentence.left() if payees and find_payees(sentence.words[at], payees)]
    sentence.take_places(named)
    is_paid_by_them = any(at.start - 1 in named for at in sentence.find(phrases("paying", "to_me")))
    verb = main_verb(sentence)
    take_mood(sentence, verb)
    sentence.take(phrases("paying", "open_ended"))
    note = _take_note(sentence)

    pays = verb is not None and verb.name == "pay"
    again = bool(sentence.take(phrases("paying", "again")))
    another = pays and bool(sentence.take(phrases("paying", "another")))
    them = bool(sentence.take(phrases("paying", "them")))
    repeats = sentence.take(phrases("subjects", "mandate")) + sentence.take(
        phrases("paying", "repeating")
    )
    corrections = sentence.find(cue_phrases("correction"))
    if revises:
        sentence.take(cue_phrases("correction"))
        sentence.take(cue_phrases("cancel"))
    sentence.take(phrases("paying", "plain"))
    doubts = sentence.find(phrases("paying", "doubt")) + sentence.find(
        phrases("moods", "condition")
    )
    idle = set(sentence.left()) - set(_places(doubts))
    for cues in (*map(cue_phrases, _ABOUT_PAYING), phrases("verb_parts", "ordering")):
        sentence.take_places(idle.intersection(_places(sentence.find(cues))))
    return Leftovers(
        note=_ARTICLE.sub("", sentence.typed(note)) if note else "",
        corrects=bool(corrections) or (verb is not None and verb.name == "change"),
        repeats=bool(repeats),
        same_payee=again or another or them,
        same_amount=again,
        unexplained=sentence.unexplained(),
        doubtful=bool(doubts) or is_paid_by_them or _names_someone_else(sentence, named),
        count=len(sentence.left()) + len(note),
    )


def _take_note(sentence: Sentence) -> range:
    """The "dinner" of "for dinner", "खाने के लिए" or "சாப்பாட்டுக்காக"."""
    warnings = sentence.find(phrases("paying", "doubt")) + sentence.find(
        phrases("moods", "condition")
    )
    ends = {*_places(warnings), *_places(sentence.find(phrases("paying", "after_a_note")))}

    def is_open(at: int) -> bool:
        return at in range(len(sentence.free)) and bool(sentence.free[at]) and at not in ends

    stretches = []
    for lead in sentence.find(phrases("paying", "purpose_before")):
        clause = range(lead.stop, sentence.clause(lead).stop)
        stretches.append((lead, list(takewhile(is_open, clause))))
    for lead in sentence.find(phrases("paying", "purpose_after")):
        clause = range(sentence.clause(lead).start, lead.start)
        stretches.append((lead, list(takewhile(is_open, reversed(clause)))))
    stretches += [(range(0), [at]) for at, word in enumerate(sentence.free) if word.endswith("க்காக")]
    for lead, places in stretches:
        if meant := sorted(set(places) & set(sentence.left())):
            note = range(min(places) if lead.stop <= meant[0] else meant[0], meant[-1] + 1)
            if len(note) <= _NOTE_WORDS:
                sentence.take_places([*lead, *note])
                return note
    return range(0)


def _names_someone_else(sentence: Sentence, named: list[int]) -> bool:
    """As "Meena Sharma", "Meena's mother" and "मीना की माँ" do."""
    left = set(sentence.left())
    owning = set(_places(Sentence(sentence.text).find(phrases("paying", "owning"))))
    return any(
        following in left and following in sentence.clause(range(at, at + 1))
        for at in named
        for following in [at + 1 + (at + 1 in owning)]
    )


def _places(found: list[range]) -> list[int]:
    return [at for places in found for at in places]
