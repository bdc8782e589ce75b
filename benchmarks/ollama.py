"""A real Ollama on a free loopback port, serving a small model imported from Hugging Face."""

import os
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from huggingface_hub import snapshot_download

from benchmarks.processes import Server, free_port, running

_FILES = ["config.json", "generation_config.json", "model.safetensors", "*token*.json"]
_CHATML_MODELFILE = '''FROM .
TEMPLATE """{{- range .Messages }}<|im_start|>{{ .Role }}
{{ .Content }}<|im_end|>
{{ end }}<|im_start|>assistant
"""
PARAMETER stop <|im_end|>
'''


@dataclass(frozen=True)
class Model:
    name: str
    repository: str
    quantization: str | None = None


TINY = Model("smollm2:135m", "HuggingFaceTB/SmolLM2-135M-Instruct")
SMALL = Model("smollm2:1.7b", "HuggingFaceTB/SmolLM2-1.7B-Instruct", "q4_K_M")


@contextmanager
def ollama_server(model: Model, models_folder: Path | None = None) -> Iterator[Server]:
    """`ollama serve` from PATH. With a folder, the imported model is kept there for next time."""
    port = free_port()
    with tempfile.TemporaryDirectory() as home:
        env = {
            "HOME": home,
            "OLLAMA_HOST": f"127.0.0.1:{port}",
            "OLLAMA_MODELS": str((models_folder or Path(home) / "models").resolve()),
            # Otherwise the server calls ollama.com as it starts.
            "OLLAMA_NO_CLOUD": "1",
        }
        with running(["ollama", "serve"], port, **env) as server:
            server.wait_for("/api/version")
            if not server.post("/api/show", json={"model": model.name}).is_success:
                _import(model, env)
            yield server


def _import(model: Model, env: dict[str, str]) -> None:
    snapshot = snapshot_download(model.repository, allow_patterns=_FILES)
    quantize = ["--quantize", model.quantization] if model.quantization else []
    with tempfile.TemporaryDirectory() as folder:
        # The snapshot is made of links that lead out of its folder, which Ollama refuses.
        shutil.copytree(snapshot, folder, dirs_exist_ok=True)
        (Path(folder) / "Modelfile").write_text(_CHATML_MODELFILE)
        command = ["ollama", "create", model.name, *quantize]
        done = subprocess.run(command, cwd=folder, env=os.environ | env, capture_output=True)
    if done.returncode:
        raise RuntimeError(f"ollama create failed: {done.stderr[-500:].decode(errors='replace')}")


def load(ollama: Server, model: Model) -> None:
    """Bring the model into memory, so that no timed request pays for that."""
    request = {"model": model.name, "options": {"num_ctx": 4096}}
    ollama.post("/api/generate", json=request).raise_for_status()
