"""What the wallet's specialist asks, one at a time so that a "yes" has one meaning."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from agents.assistant.messages import Json
from agents.assistant.wallet.memory import CARDS, SPEND, Memory, known_cards
from agents.catalogue.cards.wording.grammar import Listed, Words
from agents.wallet.purchase.answer import PurchaseAnswer
from agents.wallet.purchase.questions import PRIME
from services.language import Language, Text, _

_MOST_BUTTONS = 6
_PRIME_REPLIES = (_("I have Prime"), _("I do not have Prime"))


@dataclass(frozen=True)
class Asking:
    text: Words
    options: Sequence[str] = ()
    id: str | None = None

    @property
    def buttons(self) -> list[Json]:
        return [{"label": each, "message": each} for each in self.options]


WHAT_FOR = Asking(_("What will you pay for? Say it like “900 on Swiggy” or “groceries”."))
WHAT_SPEND = Asking(
    _("What do you spend on it in a month? Say it like “8,000 online and 3,000 on fuel”."), id=SPEND
)
WHERE_THE_NAME_IS = Asking(
    _("All right. The name is printed on the card and shown in your bank's app, for next time.")
)


def for_cards(memory: Memory) -> Asking:
    if memory.job == "year":
        text = _("What is your card called? Type its name, such as SBI Cashback.")
    else:
        text = _("Which cards do you have? Type their names, such as “SBI Cashback and Axis ACE”.")
    return about_a_name(memory) or Asking(text, id=CARDS)


def about_a_name(memory: Memory) -> Asking | None:
    if not memory.unsure:
        return None
    doubt = memory.unsure[0]
    names = [card.name for card in known_cards(doubt.ids)]
    if not names:
        text = _("Does “{name}” have another name? I know only Visa cards.", name=doubt.typed)
    elif len(names) > _MOST_BUTTONS:
        text, names = _("What is the full name of “{name}”?", name=doubt.typed), []
    elif len(names) == 1:
        text = _("Do you mean the {card}?", card=names[0])
    elif doubt.unknown:
        text = _("Is it one of these: {cards}?", cards=Listed(names, "or"))
    else:
        text = _("Which of these is your card: {cards}?", cards=Listed(names, "or"))
    return Asking(text, names, CARDS)


def about_a_purchase(answer: PurchaseAnswer, language: Language) -> Asking | None:
    question = next((each for each in answer.questions if each.reply is None), None)
    if question is None:
        return None
    labels = [option.label for option in question.options]
    if question.id == PRIME:
        labels = [each.render(language) for each in _PRIME_REPLIES]
    return Asking(question.text, labels, question.id)


def sandbox_cards(language: Language) -> Asking:
    return Asking(
        _("The sandbox bank has cards too, which are fictional."),
        [_("Show the sandbox bank's credit cards").render(language)],
    )


def doubts(memory: Memory) -> Iterator[Text]:
    for each in memory.unsure:
        if each.unknown:
            yield _("I do not know the card “{name}”, so it is left out.", name=each.typed)
        elif each.counted:
            yield _(
                "I am not sure which card “{name}” is, so I have counted {cards}.",
                name=each.typed,
                cards=Listed([card.name for card in known_cards(each.ids)]),
            )
        else:
            yield _("I cannot tell which card “{name}” is, so it is left out.", name=each.typed)
