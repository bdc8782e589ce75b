"""Chooses the provider that the settings name."""

import logging
from importlib.util import find_spec

import httpx

from services.llm.interface import LanguageModel
from services.llm.ollama import OllamaModel, ollama_url
from services.llm.openai import OpenAIModel, openai_url
from services.settings import Settings

logger = logging.getLogger(__name__)


def open_model(settings: Settings, name: str | None) -> LanguageModel | None:
    """The named model, or None when models are off, none is named or none can be set up."""
    if settings.llm == "off" or name is None:
        return None
    if problem := setup_problem(settings):
        logger.warning(problem)
        return None
    return OpenAIModel(name, settings) if settings.llm == "openai" else OllamaModel(name, settings)


def setup_problem(settings: Settings) -> str | None:
    """What the operator must put right before the chosen provider can be used."""
    if settings.llm == "off":
        return None
    openai = settings.llm == "openai"
    if openai and not find_spec("langchain_openai"):
        return (
            "PAYAN_LLM=openai needs the openai extra, so no language model is used. "
            "In Payan's folder, run: python3 install.py openai"
        )
    try:
        openai_url(settings.openai_base_url) if openai else ollama_url(settings.ollama_host)
    except (httpx.InvalidURL, ValueError):
        variable = "OPENAI_BASE_URL" if openai else "OLLAMA_HOST"
        return f"{variable} is not a valid address, so no language model is used."
    return None
