"""Chooses the one specialist that answers a turn."""

from collections.abc import Callable
from dataclasses import replace

from langgraph.runtime import Runtime

from agents.advisor.parsing.religion import without_religion
from agents.assistant.bank import banking_day
from agents.assistant.conversation import Conversation, PaymentTask
from agents.assistant.payloads import not_done
from agents.assistant.payments.confirmation import status_of
from agents.assistant.reading.requests import first_and_second
from agents.assistant.specialists import SPECIALISTS
from agents.assistant.state import ChatState, Context, conversation_in
from agents.assistant.turn import Specialist, Turn
from agents.trace import Outcome
from services.text.words import words


def route(state: ChatState, runtime: Runtime[Context]) -> Outcome:
    """A specialist's claim on the turn comes before the router's label."""
    context, conversation = runtime.context, conversation_in(state)
    text, second_request = first_and_second(context.message.text)
    found = context.router.route(text if second_request else _without_card_name(context))
    turn = Turn(
        customer_id=context.customer_id,
        text=text,
        masked=context.message.masked,
        label=found.label,
        language=context.language,
        today=banking_day(context.now),
        upi_mode=context.upi_mode,
        user_context=context.user_context,
        services=context.services,
        awaited=context.awaited,
        payment=_as_it_stands(conversation.payment, context),
        mention=context.mention,
        memories=conversation.memories,
        last_speaker=conversation.last_speaker,
        second_request=without_religion(second_request),
    )
    claimant = _claimant(turn, conversation)
    chosen = claimant or next(one for one in SPECIALISTS.values() if found.label in one.labels)
    if not chosen.reads_religion:
        turn = replace(turn, text=without_religion(turn.text))
    return Outcome(
        {"turn": _seen_by(chosen, turn, conversation), "specialist": chosen.name},
        f"{chosen.name} claims the turn." if claimant else f"{found.label} goes to {chosen.name}.",
        input={"language": context.language, "payment_open": turn.payment is not None},
        output={"label": found.label, "confidence": round(found.confidence, 2)},
    )


def _claimant(turn: Turn, conversation: Conversation) -> Specialist | None:
    in_order = sorted(SPECIALISTS.values(), key=lambda one: one.name != conversation.last_speaker)
    asked = [
        *((one, one.claims) for one in in_order if one.claims_first),
        *((one, one.overrules) for one in in_order),
        *((one, one.claims) for one in in_order if not one.claims_first),
    ]
    return next((one for one, wants in asked if wants(_seen_by(one, turn, conversation))), None)


def consult(specialist: Specialist) -> Callable[[ChatState, Runtime[Context]], Outcome]:
    def agent(state: ChatState, runtime: Runtime[Context]) -> Outcome:
        reply = specialist.answer(state["turn"])
        if second := state["turn"].second_request:
            reply = replace(reply, sentences=[*reply.sentences, not_done(second)])
        card = (reply.structured_data or {}).get("type")
        return Outcome({"reply": reply}, reply.decision, output={"card": card, "asks": reply.asks})

    return agent


def _without_card_name(context: Context) -> str:
    """The router would hear cashback in "block my SBI Cashback", and a loan in "Regalia Gold"."""
    mention = context.mention
    if mention is None or mention.bank_only or not words(mention.rest):
        return context.message.text
    return f"{mention.before} card {mention.after}".strip()


def _seen_by(specialist: Specialist, turn: Turn, conversation: Conversation) -> Turn:
    return replace(
        turn,
        memory=conversation.memories.get(specialist.name, {}),
        spoke_last=conversation.last_speaker == specialist.name,
    )


def _as_it_stands(task: PaymentTask | None, context: Context) -> PaymentTask | None:
    """A card is confirmed, or expires, without the conversation hearing of it."""
    if not (task and task.payment_id):
        return task
    status = status_of(context.services.bank, context.customer_id, task.payment_id)
    return task if status == "pending" else task.model_copy(update={"ended": status})
