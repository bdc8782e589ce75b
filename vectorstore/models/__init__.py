"""Downloads, checks and runs the pretrained search models."""

from services.safety.privacy import silence_model_libraries
from vectorstore.models.errors import ModelUnavailableError

__all__ = ["ModelUnavailableError"]

silence_model_libraries()
