"""The graph's first and last nodes: what may be answered, and what may be shown and kept."""

import regex
from langgraph.runtime import Runtime

from agents.advisor.parsing.religion import without_religion
from agents.assistant.conversation import Conversation
from agents.assistant.messages import ChatReply, Exchange
from agents.assistant.payments.interruptions import interrupted, offer_to_resume
from agents.assistant.specialists import SPECIALISTS
from agents.assistant.state import ChatState, Context, conversation_in
from agents.assistant.turn import Reply
from agents.trace import Outcome
from services.guardrails import screen_reply
from services.language import _, show
from services.safety.compliance import IDENTIFIERS, ComplianceRejectedError, approve

_DIGITS = regex.compile(r"\d{4,}")
_VERBATIM = IDENTIFIERS | {"masked_message", "payment_id", "payee", "upi_id", "url", "text"}


def guard_in(state: ChatState, runtime: Runtime[Context]) -> Outcome:
    """Acts on the screening, which is done first so that nothing unmasked enters the graph."""
    message = runtime.context.message
    output = {"masked": sorted(message.masked), "blocked": message.blocked}
    if message.blocked:
        refusal = Reply([message.refusal or ComplianceRejectedError.text], "Refused.")
        return Outcome({"reply": refusal}, f"Refused: {message.blocked}.", output=output)
    decision = "Personal data was masked." if message.masked else "Nothing to mask or refuse."
    return Outcome({}, decision, input={"characters": len(message.text)}, output=output)


def guard_out(state: ChatState, runtime: Runtime[Context]) -> Outcome:
    context = runtime.context
    conversation = _remembering(state).model_copy(update={"language": context.language})
    draft = _draft(state, context, conversation)
    screened = screen_reply(draft.response, context.language)
    draft.response = screened.text
    if screened.wrong_language:
        notice = _("Part of this answer is not available in your language.")
        draft.warnings.append(notice.render(context.language))
    answer = None if screened.blocked else approve(draft, verbatim=_VERBATIM)
    decision = "The reply may be shown." if answer else "The reply was withheld."
    answer = answer or ChatReply(
        success=False,
        response=ComplianceRejectedError.text.render(context.language),
        intent="blocked",
        language=context.language,
        timestamp=context.now,
        masked_message=_DIGITS.sub("…", draft.masked_message),
    )
    exchange = Exchange(
        message=answer.masked_message,
        response=answer.response,
        language=context.language,
        structured_data=answer.structured_data,
        statement_data=answer.statement_data,
        warnings=answer.warnings,
    )
    return Outcome(
        {"answer": answer, "conversation": conversation.after(exchange).model_dump(mode="json")},
        decision,
        output={"masked": sorted(screened.masked), "wrong_language": screened.wrong_language},
    )


def _remembering(state: ChatState) -> Conversation:
    """The conversation as the specialist leaves it. A refused message changes nothing."""
    conversation, reply = conversation_in(state), state["reply"]
    if "specialist" not in state:
        return conversation
    name = state["specialist"]
    payment = None if reply.ends_payment else reply.payment or interrupted(state["turn"].payment)
    return conversation.model_copy(
        update={
            "payment": payment,
            "memories": {**conversation.memories, **reply.shared, name: reply.memory},
            "last_speaker": name,
            "asked": reply.asks,
        }
    )


def _draft(state: ChatState, context: Context, conversation: Conversation) -> ChatReply:
    reply, message, task = state["reply"], context.message, conversation.payment
    label = reply.label or state["turn"].label if "turn" in state else None
    paragraphs = [" ".join(show(sentence, context.language) for sentence in reply.sentences)]
    if label and task and task.asides and not reply.asks:
        paragraphs.append(offer_to_resume(task).render(context.language))
    keeps_digits = not label or SPECIALISTS[state["specialist"]].keeps_digits
    kept = without_religion(message.text)
    return ChatReply(
        success=label is not None,
        response="\n\n".join(paragraphs),
        intent=label.intent if label else "blocked",
        action=(reply.action or label.action) if label else message.blocked,
        language=context.language,
        structured_data=reply.structured_data,
        statement_data=reply.statement_data,
        eligible_products=list(reply.eligible_products),
        timestamp=context.now,
        warnings=[message.warning.render(context.language)] if message.warning else [],
        masked_message=kept if keeps_digits and not reply.hides_digits else _DIGITS.sub("…", kept),
    )
