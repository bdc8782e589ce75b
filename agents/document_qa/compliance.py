"""Ends every path, and has the final veto over every field shown."""

from collections.abc import Iterable

from langgraph.runtime import Runtime

from agents.catalogue.own_cards.draft import DocumentSubject
from agents.document_qa.report import QUOTED, Report
from agents.document_qa.state import Context, DocumentState
from agents.trace import Outcome, failed
from services.errors import PayanError
from services.language import Language, Text
from services.safety.compliance import ComplianceRejectedError, approve


def review(state: DocumentState, runtime: Runtime[Context]) -> Outcome:
    language, disclaimers = state["language"], runtime.context.disclaimers()
    if "error" in state:
        draft = refusal(state["error"], language, disclaimers)
    else:
        draft = Report(
            answers=state.get("answers", []),
            coverage=state.get("coverage", []),
            subject=state.get("subject", DocumentSubject()),
            facts=state.get("facts", []),
            notices=[text.render(language) for text in state["guide"].notices],
            disclaimers=[text.render(language) for text in disclaimers],
        )
    report = approve(draft, verbatim=QUOTED)
    if report is None:
        return failed(ComplianceRejectedError())
    return Outcome(
        {"report": report},
        "Approved.",
        input={"status": draft.status, "error_code": draft.error_code},
        output={"approved": True, "disclaimers": len(report.disclaimers)},
    )


def refusal(error: PayanError, language: Language, disclaimers: Iterable[Text]) -> Report:
    """What is shown in place of answers: fixed text alone."""
    rendered = [text.render(language) for text in disclaimers]
    return Report.model_validate({**error.body(language), "disclaimers": rendered})
