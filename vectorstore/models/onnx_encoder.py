"""Runs all-MiniLM-L6-v2 on ONNX Runtime, which loads ten times as fast as torch."""

import os
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import groupby
from pathlib import Path

import numpy as np
import onnxruntime  # type: ignore[import-untyped]
from numpy.typing import NDArray
from tokenizers import Tokenizer

_LONGEST_TOKENS = 256
"""Where sentence-transformers cuts a text for this model."""
_BATCH_TOKENS = _LONGEST_TOKENS
_WORKERS = min(os.cpu_count() or 1, 4)

Rows = list[int]


class OnnxEncoder:
    """Safe to share between threads."""

    def __init__(self, folder: Path) -> None:
        onnxruntime.disable_telemetry_events()
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self._tokenizer.enable_truncation(_LONGEST_TOKENS)
        self._tokenizer.no_padding()
        options = onnxruntime.SessionOptions()
        # Threads within one pass cost processor time. Large jobs run passes side by side.
        options.intra_op_num_threads = 1
        options.enable_cpu_mem_arena = False
        options.enable_mem_pattern = False
        self._session = onnxruntime.InferenceSession(
            folder / "onnx/model.onnx", options, providers=["CPUExecutionProvider"]
        )

    def encode(self, texts: Sequence[str]) -> Iterator[tuple[Rows, NDArray[np.float32]]]:
        """Unit vectors a batch at a time, each with the places of its texts."""
        tokens = [self._tokenizer.encode(text).ids for text in texts]
        batches = list(_of_equal_length(tokens))

        def run(rows: Rows) -> tuple[Rows, NDArray[np.float32]]:
            return rows, self._pooled(np.array([tokens[row] for row in rows], np.int64))

        if len(batches) == 1:
            yield run(batches[0])
            return
        with ThreadPoolExecutor(_WORKERS, "embed") as pool:
            yield from pool.map(run, batches)

    def _pooled(self, ids: NDArray[np.int64]) -> NDArray[np.float32]:
        inputs = {"attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        (states,) = self._session.run(None, {"input_ids": ids, **inputs})
        means = states.mean(axis=1)
        return np.asarray(means / np.linalg.norm(means, axis=1, keepdims=True))


def _of_equal_length(tokens: Sequence[Sequence[int]]) -> Iterator[Rows]:
    """Such batches need no padding, so no time is spent on it."""

    def length(row: int) -> int:
        return len(tokens[row])

    for count, alike in groupby(sorted(range(len(tokens)), key=length), key=length):
        rows, size = list(alike), _BATCH_TOKENS // count
        yield from (rows[start : start + size] for start in range(0, len(rows), size))
