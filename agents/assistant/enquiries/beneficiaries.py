"""The payees saved in the account."""

from agents.assistant.reading.sentence import Sentence
from agents.assistant.reading.verbs import main_verb
from agents.assistant.turn import Reply, Turn
from services.language import _


def beneficiaries(turn: Turn) -> Reply:
    payees = turn.bank.payees(turn.customer_id)
    listed = [{"name": payee.name, "upi_id": payee.upi_id} for payee in payees]
    said = [_("The payees saved in your account are {names}.", names=[p.name for p in payees])]
    verb = main_verb(Sentence(turn.text))
    if verb and verb.orders and verb.name != "pay":
        said.insert(0, _("I cannot add, change or remove a payee."))
    return Reply(
        said,
        f"Listed {len(payees)} payees.",
        structured_data={"type": "beneficiaries", "beneficiaries": listed},
    )
