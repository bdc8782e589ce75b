"""Answers about loans, savings schemes and support, from the banking guides alone."""

from agents.assistant.knowledge.answer import KnowledgeAnswer
from agents.assistant.knowledge.supervisor import Knowledge

__all__ = ["Knowledge", "KnowledgeAnswer"]
