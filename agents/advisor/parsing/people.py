"""Who the advice is for, and what a message says of them: "for my mother, she is 65"."""

from dataclasses import dataclass

from agents.advisor.parsing.marks import Clause, Mark, blanked, clauses_of, marks_in
from agents.advisor.parsing.terms_wanted import count_of
from agents.advisor.profile import OLDEST, YOUNGEST
from services.text.words import spaced_words

_RELATIVES = ("other", "girl", "boy")
_PEOPLE = (*_RELATIVES, "they")
_SPEAKER = ("i", "i_am", "for_me")
_TAMIL_FOR = ("க்கு", "க்காக", "க்கான", "ku", "kaga")


@dataclass(frozen=True)
class People:
    for_other: bool = False
    for_self: bool = False
    relation: str | None = None
    """The word for the other person, unless it is only "she" or "he"."""
    is_girl: bool = False
    is_boy: bool = False
    age: int | None = None
    """Of the other person."""
    asks_whether: bool = False
    """As "can my wife get one?" does."""
    own_text: str = ""
    """What the speaker says of themselves."""
    their_text: str = ""
    """The rest, without the words for the other person or their age."""


def read_people(text: str, *, about_credit: bool) -> People:
    clauses = clauses_of(marks_in(text, "people"))
    marks = [mark for clause in clauses for mark in clause]
    relatives = [mark for clause in clauses for mark in _relatives(clause)]
    theirs = [mark for clause in clauses for mark in _not_the_speakers(clause)]
    ages = [found for clause in clauses for found in _ages(text, clause, theirs)]
    has_people = bool(relatives) or any(mark.kind == "they" for mark in marks)
    age, age_marks = ages[0] if has_people and len(ages) == 1 else (None, [])
    # Whoever a loan is spent on, the speaker is the borrower in "can I get a loan for my son?".
    borrows = about_credit and any(_speaker_asks(clause) for clause in clauses)
    for_other = not borrows and any(_is_for_other(text, clause) for clause in clauses)
    words_for_them = [mark for mark in theirs if mark.kind in (*_PEOPLE, "me")]
    return People(
        for_other=for_other,
        for_self=not for_other and any(c.has("for_me") or _speaker_asks(c) for c in clauses),
        relation=spaced_words(text[relatives[0].start : relatives[0].end]) if relatives else None,
        is_girl=any(mark.kind == "girl" for mark in relatives),
        is_boy=any(mark.kind == "boy" for mark in relatives),
        age=age,
        asks_whether=for_other and any(map(_asks_whether, clauses)),
        own_text=blanked(text, theirs),
        their_text=blanked(
            text, [*(m for m in marks if m not in theirs), *words_for_them, *age_marks]
        ),
    )


def _relatives(clause: Clause) -> list[Mark]:
    """Not the speaker in "I am a father", nor the child of "I have no daughter"."""
    return [
        mark
        for at, mark in enumerate(clause)
        if mark.kind in _RELATIVES
        and clause.kind_at(at - 1) not in ("i_am", "not")
        and clause.kind_at(at + 1) not in ("am", "not_after")
    ]


def _not_the_speakers(clause: Clause) -> list[Mark]:
    """A clause is the speaker's from an "I" or a "my income" until someone else comes up."""
    relatives = _relatives(clause)
    others = [at for at, mark in enumerate(clause) if mark in relatives or mark.kind == "they"]
    if not others:
        return [] if clause.has(*_SPEAKER, "me", "am") else list(clause)
    start = others[0]
    while start and clause.kind_at(start - 1) not in (*_SPEAKER, "for", "me", "have"):
        start -= 1
    if clause.has("i_am") and not start:
        start = others[0]
    start -= clause.kind_at(start - 1) == "me"
    end = next((at for at in range(others[0], len(clause)) if clause[at].kind in _SPEAKER), None)
    return clause[start:end]


def _ages(text: str, clause: Clause, theirs: list[Mark]) -> list[tuple[int, list[Mark]]]:
    found = []
    for at, mark in enumerate(clause):
        count = count_of(text, mark)
        if count is None or mark not in theirs or not YOUNGEST <= count <= OLDEST:
            continue
        before, after = clause.kind_at(at - 1), clause.kind_at(at + 1)
        if after == "months_old":
            found.append((max(int(count) // 12, YOUNGEST), clause[at : at + 2]))
        elif after in ("years", "aged"):
            found.append((int(count), clause[at : at + 2]))
        elif after not in ("unit", *_RELATIVES) and (
            before in (*_PEOPLE, "aged") or len(clause) == 1
        ):
            found.append((int(count), [mark]))
    return found


def _asks_whether(clause: Clause) -> bool:
    return clause.kind_at(0) == "can" and clause.has("asks") and clause.has(*_PEOPLE)


def _speaker_asks(clause: Clause) -> bool:
    return clause.has("i", "i_am") and clause.has("asks")


def _is_for_other(text: str, clause: Clause) -> bool:
    relatives = _relatives(clause)
    for at, mark in enumerate(clause):
        if mark not in relatives and mark.kind != "they":
            continue
        lead = [one.kind for one in clause[:at] if one.kind not in ("me", "years", "aged")]
        lead = [kind for kind in lead if not (kind == "number" or kind.isdigit())]
        is_dative = text[mark.start : mark.end].lower().endswith(_TAMIL_FOR)
        if lead[-1:] == ["for"] or clause.kind_at(at + 1) == "for_after" or is_dative:
            return True
        if clause.has("asks") and not clause.has(*_SPEAKER, "says"):
            return True
    return False
