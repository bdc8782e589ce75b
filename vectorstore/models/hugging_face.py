"""Everything that Payan asks of the Hugging Face hub, and of its cache on disk."""

import logging
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path, PurePosixPath
from typing import Any, TypeVar

import huggingface_hub as hub
import huggingface_hub.constants

from services.runtime.threads import in_background
from vectorstore.models.errors import (
    HubUnreachableError,
    ModelNotSavedError,
    OfflineError,
    UnknownModelError,
)
from vectorstore.models.snapshot import Content, Snapshot

logger = logging.getLogger(__name__)

Reply = TypeVar("Reply")

LAST_FILE = "config.json"
"""An unpinned model is downloaded with this at the end, so that it marks a finished download."""

_ANSWER_SECONDS = 6
_CHUNK_BYTES = 128 * 1024
_OTHER_RUNTIMES = ("onnx/", "openvino/", "coreml/")


def cached_path(repo: str, revision: str, file: str) -> Path | None:
    """By the cache's documented layout, since importing the client's own look-up takes 0.1 s."""
    folder = _folder(repo)
    with suppress(OSError):
        revision = (folder / "refs" / revision).read_text()
    path = folder / "snapshots" / revision / file
    return path if path.is_file() else None


def check_reachable(snapshot: Snapshot) -> None:
    """Left to itself, a download tries for over a minute before it says that nobody answers."""
    with _naming_the_cause():
        _promptly(lambda: _content(snapshot.repo, snapshot.revision, next(iter(snapshot.files))))


def latest_snapshot(repos: Sequence[str]) -> Snapshot:
    """The files that sentence-transformers reads, from the first of these that exists."""
    for repo in repos:
        with suppress(UnknownModelError), _naming_the_cause():
            listing = _promptly(partial(hub.HfApi().model_info, repo))
            names = _needed([file.rfilename for file in listing.siblings or ()])
            return Snapshot(repo, "main", {name: _content(repo, "main", name) for name in names})
    raise UnknownModelError


def download(snapshot: Snapshot, file: str, arrived: Callable[[int], None], *, anew: bool) -> None:
    """Tells `arrived` how many of the file's bytes have. `anew` replaces a copy in the cache."""
    from huggingface_hub.utils.tqdm import tqdm

    class Counter(tqdm):
        def __init__(self, **options: Any) -> None:
            super().__init__(**options | {"disable": True})  # type: ignore[no-untyped-call]

        def update(self, n: float | None = 1) -> None:
            self.n += n
            arrived(self.n)

    # The client's own 10 MB would move the bar nine times in all.
    hub.constants.DOWNLOAD_CHUNK_SIZE = _CHUNK_BYTES
    with _naming_the_cause():
        hub.hf_hub_download(
            snapshot.repo, file, revision=snapshot.revision, force_download=anew, tqdm_class=Counter
        )


def remove_abandoned_parts(repo: str, *, untouched_since: float) -> None:
    """A killed download leaves its part, which the client neither resumes nor removes."""
    for part in _folder(repo).glob("blobs/*.incomplete"):
        with suppress(OSError):
            if part.stat().st_mtime < untouched_since:
                part.unlink()


def _folder(repo: str) -> Path:
    return Path(hub.constants.HF_HUB_CACHE) / f"models--{repo.replace('/', '--')}"


def _content(repo: str, revision: str, file: str) -> Content:
    described = hub.get_hf_file_metadata(hub.hf_hub_url(repo, file, revision=revision))
    if described.commit_hash is None:  # A hotel's sign-in page, say.
        raise ConnectionError("The reply is not the hub's.")
    return Content(described.size or 0, described.etag or "")


def _needed(names: Sequence[str]) -> list[str]:
    """Settings, vocabularies, and each folder's weights in one format."""
    paths = [PurePosixPath(name) for name in names if not name.startswith(_OTHER_RUNTIMES)]
    safe = {path.parent for path in paths if path.suffix == ".safetensors"}
    needed = [
        str(path)
        for path in paths
        if path.suffix in (".json", ".txt", ".model", ".codes", ".safetensors")
        or (path.match("pytorch_model*.bin") and path.parent not in safe)
    ]
    return sorted(needed, key=lambda name: name == LAST_FILE)


def _promptly(ask: Callable[[], Reply]) -> Reply:
    """A client's timeout would start afresh for each of the hub's addresses, and spare DNS."""
    return in_background(ask).result(_ANSWER_SECONDS)


@contextmanager
def _naming_the_cause() -> Iterator[None]:
    from huggingface_hub import errors

    unknown = (
        errors.RepositoryNotFoundError,
        errors.RevisionNotFoundError,
        errors.RemoteEntryNotFoundError,
    )
    try:
        yield
    except Exception as error:  # The client raises several unrelated types.
        logger.debug("The hub's client raised %r", error)
        if isinstance(error, unknown):
            raise UnknownModelError from error
        if isinstance(error, errors.OfflineModeIsEnabled):
            raise OfflineError from error
        # The client wraps what the network raises, so a bare errno is the disk's.
        if isinstance(error, OSError) and error.errno:
            raise ModelNotSavedError from error
        raise HubUnreachableError from error
