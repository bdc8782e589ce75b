"""One revision of a model: its files, and what each must hold. The default models are pinned."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

_SHA256_CHARS = 64


class Content(NamedTuple):
    size: int
    etag: str
    """As the hub gives it: a large file's SHA-256, or a small one's id in git."""

    def is_in(self, path: Path) -> bool:
        if len(self.etag) == _SHA256_CHARS:
            digest = hashlib.sha256()
        else:
            digest = hashlib.sha1(b"blob %d\0" % self.size, usedforsecurity=False)
        try:
            with path.open("rb") as file:
                return hashlib.file_digest(file, lambda: digest).hexdigest() == self.etag
        except OSError:
            return False


@dataclass(frozen=True)
class Snapshot:
    repo: str
    revision: str
    files: Mapping[str, Content]
    """In the order of their download."""


MINILM = "sentence-transformers/all-MiniLM-L6-v2"

MINILM_ONNX = Snapshot(
    "Xenova/all-MiniLM-L6-v2",
    "751bff37182d3f1213fa05d7196b954e230abad9",
    {
        "tokenizer.json": Content(711_661, "c17ed520ed8438736732a54957a69306b8822215"),
        "onnx/model.onnx": Content(
            90_387_606, "759c3cd2b7fe7e93933ad23c4c9181b7396442a2ed746ec7c1d46192c469c46e"
        ),
    },
)

MS_MARCO = Snapshot(
    "cross-encoder/ms-marco-MiniLM-L6-v2",
    "233902d25c440f23af6f7d6e94d2946bac0bee0a",
    {
        "config.json": Content(794, "88bc4f74b33a2073abc9a66cb532b889448ac3ed"),
        "special_tokens_map.json": Content(132, "7520992f25914d962f0e2fd0e0566fc33d19ec59"),
        "tokenizer_config.json": Content(1_330, "a2435fedfac32b9ad70f052d4f84007730cd3109"),
        "tokenizer.json": Content(711_396, "688882a79f44442ddc1f60d70334a7ff5df0fb47"),
        "vocab.txt": Content(231_508, "fb140275c155a9c7c5a3b3e0e77a9e839594a938"),
        "model.safetensors": Content(
            90_870_598, "821d1aa69520101d6e0737f78a042ae25b19e5cb9160701909d10434f4aeb0ae"
        ),
    },
)

QNLI = Snapshot(
    "cross-encoder/qnli-electra-base",
    "c7dea87c98b2269a935686c31336e97e837cbbeb",
    {
        "model.safetensors": Content(
            437_960_356, "40ad4b33060068ccbcf22706e43a50df4d4f3e669b676a1caab51de0a15c0085"
        ),
        "config.json": Content(771, "6c2c0e6abbe9a852959c0a7357b7b4ffbc4986f4"),
        "special_tokens_map.json": Content(132, "7520992f25914d962f0e2fd0e0566fc33d19ec59"),
        "tokenizer_config.json": Content(1_333, "97d5db4da5a3e8b14533a1993183c144cb6298e6"),
        "tokenizer.json": Content(711_396, "688882a79f44442ddc1f60d70334a7ff5df0fb47"),
        "vocab.txt": Content(231_508, "fb140275c155a9c7c5a3b3e0e77a9e839594a938"),
    },
)

PINNED = {snapshot.repo: snapshot for snapshot in (MINILM_ONNX, MS_MARCO, QNLI)}
