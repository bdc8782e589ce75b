"""Agent 7: ends every path, and has the final veto over every field shown."""

from collections.abc import Iterable

from langgraph.runtime import Runtime

from agents.benefits.answer import Answer
from agents.benefits.presentation import present
from agents.benefits.state import BenefitsState, Context
from agents.trace import Outcome, failed
from services.errors import PayanError
from services.language import Language, Text
from services.safety.compliance import ComplianceRejectedError, approve


def review(state: BenefitsState, runtime: Runtime[Context]) -> Outcome:
    draft = present(state, runtime.context.disclaimers())
    answer = approve(draft)
    if answer is None:
        return failed(ComplianceRejectedError())
    softened = answer != draft
    answer.metadata.compliance_approved = True
    return Outcome(
        {"answer": answer},
        "Approved, with promises softened." if softened else "Approved.",
        input={"status": draft.status, "error_code": draft.error_code},
        output={"approved": True, "softened": softened, "disclaimers": len(answer.disclaimers)},
    )


def refusal(error: PayanError, language: Language, disclaimers: Iterable[Text]) -> Answer:
    """What is shown in place of an answer that was not approved: fixed text alone."""
    return present({"error": error, "language": language}, disclaimers)
