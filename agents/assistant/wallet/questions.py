"""What the wallet's specialist asks, and the buttons that answer it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from agents.assistant.messages import Json
from agents.assistant.wallet.memory import Memory, Unsure, known_cards
from agents.catalogue.cards.wording.grammar import Listed, Words
from agents.wallet.purchase.answer import Question
from agents.wallet.purchase.questions import PRIME
from services.language import Language, Text, _

_MOST_BUTTONS = 6
_PRIME_REPLIES = {"yes": _("I have Prime"), "no": _("I do not have Prime")}


@dataclass(frozen=True)
class Asking:
    text: Words
    options: Sequence[str] = ()
    id: str | None = None
    """Set for one of the wallet's own questions."""

    @property
    def buttons(self) -> list[Json]:
        return [{"label": each, "message": each} for each in self.options]


def next_question(
    memory: Memory, questions: Sequence[Question], language: Language
) -> Asking | None:
    """One at a time, so that a "yes" has one meaning."""
    if memory.unsure:
        return _which_card(memory.unsure[0])
    question = next((each for each in questions if each.reply is None), None)
    if question is None:
        return None
    labels = [option.label for option in question.options]
    if question.id == PRIME:
        labels = [each.render(language) for each in _PRIME_REPLIES.values()]
    return Asking(question.text, labels, question.id)


def for_cards(memory: Memory) -> Asking:
    if memory.unsure:
        return _which_card(memory.unsure[0])
    if memory.job == "year":
        return Asking(_("What is your card called? Type its name, such as SBI Cashback."))
    return Asking(
        _("Which cards do you have? Type their names, such as “SBI Cashback and Axis ACE”.")
    )


def doubts(memory: Memory) -> Iterator[Text]:
    for each in memory.unsure:
        cards = Listed([card.name for card in known_cards(each.ids)])
        if each.counted:
            yield _(
                "I am not sure which card “{name}” is, so I have counted {cards}.",
                name=each.typed,
                cards=cards,
            )
        else:
            yield _("I cannot tell which card “{name}” is, so it is left out.", name=each.typed)


def _which_card(doubt: Unsure) -> Asking:
    names = [card.name for card in known_cards(doubt.ids)]
    if len(names) == 1:
        return Asking(_("Do you mean the {card}?", card=names[0]), names)
    if len(names) > _MOST_BUTTONS:
        return Asking(_("What is the full name of “{name}”?", name=doubt.typed))
    return Asking(_("Which of these is your card: {cards}?", cards=names), names)
