"""Parts a payment from a second request that follows it in the same message."""

from agents.assistant.reading.payees import unknown_payee
from agents.assistant.reading.sentence import Sentence
from agents.assistant.reading.verbs import main_verb
from agents.assistant.reading.vocabulary import mentioned, phrases
from services.amounts import find_amounts

_JOINTS = " ,;."


def first_and_second(text: str) -> tuple[str, str]:
    """The second is empty unless it is plainly another payment, a mandate's or a reminder's."""
    sentence = Sentence(text)
    for joint in sentence.find(phrases("items", "and")):
        first = text[: sentence.spans[joint[0]][0]].strip(_JOINTS)
        second = text[sentence.spans[joint[-1]][1] :].strip(_JOINTS)
        if _orders_payment(first) and (_pays_someone(second) or _orders_an_item(second)):
            return first, second
    return text, ""


def _orders_payment(text: str) -> bool:
    sentence = Sentence(text)
    verb = main_verb(sentence)
    if not verb or verb.name != "pay" or not verb.orders or mentioned("subjects", text):
        return False
    # In "भेजने और भरने की याद दिलाना", both are what is to be remembered.
    return not sentence.find(phrases("verb_parts", "dependent")) and _pays_someone(text)


def _pays_someone(text: str) -> bool:
    return bool(find_amounts(text) and (unknown_payee(text) or "@" in text))


def _orders_an_item(text: str) -> bool:
    """ "…and make it a mandate" is still about the payment."""
    verb, subjects = main_verb(Sentence(text)), set(mentioned("subjects", text))
    if not verb or not verb.orders:
        return False
    return bool(subjects & {"reminder", "reminding"}) or (
        "mandate" in subjects and verb.name == "remove"
    )
