"""Answers about loans, savings schemes and support, from the banking guides alone."""

from agents.assistant.knowledge.supervisor import Knowledge
from agents.banking_guides.answer import KnowledgeAnswer

__all__ = ["Knowledge", "KnowledgeAnswer"]
