"""Hands a question to the loan, investment or support specialist."""

from agents.assistant.knowledge.answer import KnowledgeAnswer
from agents.assistant.routing.labels import Label
from services.language import Language
from services.llm import Awaited, always
from services.settings import Settings


class Knowledge:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings

    def warm(self) -> None:
        """Loads the guides."""

    def answer(
        self, label: Label, question: str, language: Language, awaited: Awaited = always
    ) -> KnowledgeAnswer:
        return KnowledgeAnswer("The guides do not say.", None, "support", False, "No guide.")
