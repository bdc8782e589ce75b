"""Lists and revokes mandates. Setting one up is a payment task."""

from agents.assistant.bank import Mandate
from agents.assistant.banking_tasks.picking import ask_which, is_picking, picked
from agents.assistant.cues import other_words
from agents.assistant.messages import Json
from agents.assistant.payloads import figure, rupees
from agents.assistant.payments.confirmation import FREQUENCIES
from agents.assistant.reading.acts import read_act
from agents.assistant.reading.payees import find_payees
from agents.assistant.routing.labels import Label
from agents.assistant.turn import Reply, Turn
from services.language import _


def show(turn: Turn) -> Reply:
    listed = [_described(turn, mandate) for mandate in turn.bank.mandates(turn.customer_id)]
    text = _("Your mandates are: {texts}", texts=listed) if listed else _("You have no mandates.")
    return Reply([text], f"Listed {len(listed)} mandates.", Label.MANDATE_LIST, _card(turn))


def revoke(turn: Turn) -> Reply:
    label, active = Label.MANDATE_REVOKE, turn.bank.mandates(turn.customer_id)
    if not active:
        return show(turn)
    options = {mandate.id: _described(turn, mandate) for mandate in active}
    names = find_payees(turn.text, sorted({mandate.payee for mandate in active}))
    named = [mandate.id for mandate in active if mandate.payee in names]
    answering = is_picking(turn, label)
    # A shared word such as "monthly" is too little to revoke on, unless it answers the question.
    chosen = named[0] if len(named) == 1 else picked(turn, label, options) if answering else None
    if chosen is None and answering and read_act(turn.text) in ("no", "cancel"):
        return Reply([_("All right, I have left it.")], "Kept every mandate.", label)
    if len(active) == 1 and not other_words(
        turn.text, "cancel", "mandate", "upi", "payment", "pay"
    ):
        chosen = active[0].id
    if chosen is None:
        return ask_which(_("Which mandate shall I revoke?"), label, options)
    turn.bank.revoke_mandate(turn.customer_id, chosen)
    text = _("I have revoked this mandate: {text}", text=options[chosen])
    return Reply([text], "Revoked a mandate.", label, _card(turn))


def _described(turn: Turn, mandate: Mandate) -> str:
    how_often = FREQUENCIES[mandate.frequency].render(turn.language)
    return f"{mandate.payee}, {rupees(mandate.amount)} {how_often}"


def _card(turn: Turn) -> Json:
    listed = [
        {
            "id": mandate.id,
            "payee": mandate.payee,
            "amount": figure(mandate.amount),
            "frequency": mandate.frequency,
            "next_due": mandate.next_due.isoformat(),
        }
        for mandate in turn.bank.mandates(turn.customer_id)
    ]
    return {"type": "mandates", "mandates": listed}
