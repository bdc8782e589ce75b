"""Checks on what a customer sends to the assistant, and on what it sends back."""

from services.guardrails.languages import detect_language
from services.guardrails.screen import Screened, screen_message, screen_reply

__all__ = ["Screened", "detect_language", "screen_message", "screen_reply"]
