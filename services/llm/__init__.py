"""The optional language model. It only ever rewords, so every failure is a value, not an error."""

from services.llm.interface import Awaited, Failure, LanguageModel, Prompt, always
from services.llm.ollama import OllamaModel
from services.llm.providers import open_model, setup_problem

__all__ = [
    "Awaited",
    "Failure",
    "LanguageModel",
    "OllamaModel",
    "Prompt",
    "always",
    "open_model",
    "setup_problem",
]
