"""Loads pretrained models, reaching for the network only when one is not on disk yet."""

import logging
import os
import sys
import tempfile
import threading
from contextlib import AbstractContextManager
from typing import Any, Literal

from services.errors import PayanError
from services.language import _
from services.safety.privacy import stay_local

logger = logging.getLogger(__name__)

# Loading patches global state in transformers, so two models must not load at once.
_loading = threading.Lock()


class ModelUnavailableError(PayanError):
    code = "MODEL_UNAVAILABLE"
    status = 503
    text = _("The search model could not be loaded. The first start needs the internet.")


def load_model(kind: Literal["SentenceTransformer", "CrossEncoder"], name: str) -> Any:
    # The hub client reads its telemetry setting once, when it is imported.
    stay_local()
    # Idle torch threads spin by default, which starves the server that shares their cores.
    os.environ.setdefault("OMP_WAIT_POLICY", "PASSIVE")
    _allow_for_a_full_disk()
    with _loading:
        import sentence_transformers
        import transformers

        transformers.logging.disable_progress_bar()
        loader = getattr(sentence_transformers, kind)
        try:
            # Without the flag, the library asks the hub for updates at every start.
            return loader(name, device="cpu", local_files_only=True)
        except Exception:  # Missing and damaged files each raise their own type.
            logger.warning("Downloading %s. This happens once.", name)
        try:
            return loader(name, device="cpu")
        except Exception as error:  # The hub client raises several unrelated types.
            logger.error("Could not load %s: %s", name, error)
            raise ModelUnavailableError from error


def _allow_for_a_full_disk() -> None:
    """Importing torch makes its compiler's cache folder, and a failed import cannot be retried."""
    try:
        tempfile.gettempdir()
    except OSError:
        # Nothing is ever compiled, so any folder that exists will do.
        os.environ.setdefault("TORCHINDUCTOR_CACHE_DIR", sys.prefix)


def half_precision(*, enabled: bool) -> AbstractContextManager[object]:
    """Up to twice as fast where the processor has bfloat16, for a cosine of 0.9999 to exact."""
    import torch

    native = torch.cpu.get_capabilities().get("avx512_bf16", False)
    context: AbstractContextManager[object] = torch.autocast(
        "cpu", torch.bfloat16, enabled=enabled and native
    )
    return context


def encodable(text: str) -> str:
    """JSON can carry half of an emoji, on which a tokenizer fails."""
    return text.encode(errors="replace").decode()
