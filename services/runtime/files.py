"""Writing files safely."""

import shutil
import tempfile
import time
from contextlib import suppress
from pathlib import Path

_DRAFT_PREFIX = ".draft-"
_ABANDONED_SECONDS = 600


def write_atomically(path: Path, content: bytes) -> None:
    """Write so that a reader sees the old file or the new one, never a part."""
    _remove_abandoned_drafts(path.parent)
    with tempfile.TemporaryDirectory(prefix=_DRAFT_PREFIX, dir=path.parent) as scratch:
        draft = Path(scratch) / path.name
        draft.write_bytes(content)
        draft.replace(path)


def check_writable(folder: Path) -> None:
    """Raise OSError unless a new file can be filled there. A full disk still takes empty ones."""
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryFile(dir=folder) as file:
        file.write(bytes(4096))


def _remove_abandoned_drafts(folder: Path) -> None:
    """A killed process leaves its draft. A recent one may be a living process's."""
    for draft in folder.glob(f"{_DRAFT_PREFIX}*"):
        with suppress(OSError):
            if time.time() - draft.stat().st_mtime > _ABANDONED_SECONDS:
                shutil.rmtree(draft)
