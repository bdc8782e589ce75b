"""The process that holds torch models. A line of JSON names a folder and inputs for its model."""

import json
import os
import sys
import tempfile
from collections.abc import Callable
from functools import cache
from typing import Any

_LEAST_VOCABULARY = 0.8
"""Some models have spare rows of weights, for which their tokenizer has no token."""
# The library sorts by length, so small batches waste little on padding.
_BATCH = 8


def main(kind: str) -> None:
    replies, sys.stdout = sys.stdout, sys.stderr

    def send(**message: object) -> None:
        print(json.dumps(message), file=replies, flush=True)

    for line in sys.stdin:
        folder, inputs = json.loads(line)
        try:
            run = _load(kind, folder)
        except Exception as error:  # Missing and damaged files each raise their own type.
            send(error=f"{type(error).__name__}: {error}")
        else:
            send(outputs=run(inputs).tolist() if inputs else [])


@cache
def _load(kind: str, folder: str) -> Callable[[list[Any]], Any]:
    _prepare_for_torch()
    import sentence_transformers

    model = getattr(sentence_transformers, kind)(folder, device="cpu", local_files_only=True)
    _check_vocabulary(model)
    options = {"batch_size": _BATCH, "show_progress_bar": False}
    if kind == "CrossEncoder":
        return lambda pairs: model.predict(pairs, activation_fn=lambda raw: raw, **options)
    return lambda texts: model.encode(texts, normalize_embeddings=True, **options)


def _check_vocabulary(model: Any) -> None:
    """Without its vocabulary's file, a model loads with five tokens and reads no word."""
    from transformers import PreTrainedModel

    network = next((part for part in model.modules() if isinstance(part, PreTrainedModel)), None)
    expected = getattr(network and network.config, "vocab_size", 0)
    if expected and len(model.tokenizer) < _LEAST_VOCABULARY * expected:
        raise ValueError(f"its vocabulary has {len(model.tokenizer)} of {expected} tokens")


def _prepare_for_torch() -> None:
    # Idle threads spin by default, which starves the server that shares their cores.
    os.environ.setdefault("OMP_WAIT_POLICY", "PASSIVE")
    try:
        tempfile.gettempdir()
    except OSError:
        # On a full disk, the import fails to make its compiler's folder. Nothing is compiled.
        os.environ.setdefault("TORCHINDUCTOR_CACHE_DIR", sys.prefix)


if __name__ == "__main__":
    main(*sys.argv[1:])
