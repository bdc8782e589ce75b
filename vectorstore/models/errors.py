"""The reasons for which a search model cannot be used. They share one code."""

from services.errors import PayanError
from services.language import _


class ModelUnavailableError(PayanError):
    code = "MODEL_UNAVAILABLE"
    status = 503
    text = _(
        "The search model could not be loaded. "
        "Check PAYAN_EMBEDDING_MODEL and PAYAN_RERANKER_MODEL, if you have set them."
    )


class HubUnreachableError(ModelUnavailableError):
    text = _(
        "The search model has to be downloaded once, and Hugging Face cannot be reached. "
        "Check the internet connection."
    )


class OfflineError(HubUnreachableError):
    text = _("The search model has to be downloaded once, and HF_HUB_OFFLINE forbids that.")


class DamagedModelError(ModelUnavailableError):
    text = _(
        "The search model's files are incomplete or damaged, and could not be downloaded again. "
        "Payan will replace them when it can reach Hugging Face."
    )


class UnknownModelError(ModelUnavailableError):
    text = _(
        "Hugging Face does not offer the search model. "
        "Check PAYAN_EMBEDDING_MODEL, PAYAN_RERANKER_MODEL and HF_ENDPOINT, if you have set them."
    )


class ModelNotSavedError(ModelUnavailableError):
    text = _(
        "The search model could not be saved. "
        "Free some disk space, or set HF_HOME to a folder that can be written."
    )


class StillDownloadingError(ModelUnavailableError):
    text = _("The search model is still being downloaded, which happens once. Ask again shortly.")


class TorchMissingError(ModelUnavailableError):
    text = _(
        "Questions about a guide need PyTorch, which is not installed, and which some computers "
        "cannot run. Payan can still list what a guide covers, and its other pages work as usual."
    )


class EmbedderNeedsTorchError(ModelUnavailableError):
    text = _(
        "The model named by PAYAN_EMBEDDING_MODEL needs PyTorch, which is not installed. "
        "Remove that setting to use the default model, which does not."
    )
