"""The payees saved in the account."""

from agents.assistant.turn import Reply, Turn
from services.language import _


def beneficiaries(turn: Turn) -> Reply:
    payees = turn.bank.payees(turn.customer_id)
    listed = [{"name": payee.name, "upi_id": payee.upi_id} for payee in payees]
    return Reply(
        [_("The payees saved in your account are {names}.", names=[p.name for p in payees])],
        f"Listed {len(payees)} payees.",
        structured_data={"type": "beneficiaries", "beneficiaries": listed},
    )
