"""Keeps a model's files whole on disk, and reaches for the network only when they are not."""

import logging
import re
import threading
import time
from dataclasses import astuple, dataclass, field
from pathlib import Path

from vectorstore.models import hugging_face
from vectorstore.models.errors import (
    DamagedModelError,
    HubUnreachableError,
    ModelUnavailableError,
    StillDownloadingError,
)
from vectorstore.models.hugging_face import LAST_FILE, cached_path
from vectorstore.models.recent_failure import RecentFailure
from vectorstore.models.snapshot import PINNED, Snapshot

logger = logging.getLogger(__name__)

_PATIENCE_SECONDS = 2
"""How long a request waits for a download that someone else has begun."""
_LOGGED_PERCENT = 20
_STALLED_SECONDS = 8
_REPO = re.compile(r"\w[\w.-]*(/\w[\w.-]*)?", re.ASCII)


@dataclass
class Download:
    size: int
    arrived: int = 0
    moved_at: float = field(default_factory=time.monotonic)

    @property
    def stalled(self) -> bool:
        return time.monotonic() - self.moved_at > _STALLED_SECONDS

    @property
    def percent(self) -> int:
        return min(100 * self.arrived // max(self.size, 1), 100)

    @property
    def megabytes(self) -> int:
        return max(round(self.size / 1e6), 1)


_downloads: dict["ModelFiles", Download] = {}


def current_download() -> Download | None:
    """All that are under way, as one."""
    if not (each := _downloads.copy().values()):
        return None
    sizes, arrivals, moves = zip(*map(astuple, each), strict=True)
    return Download(sum(sizes), sum(arrivals), max(moves))


class ModelFiles:
    """Of a model on the hub, or in a folder. `owner` is tried first for a name that has none."""

    def __init__(self, name: str, owner: str = "") -> None:
        self._name = name
        self._repos = [name] if "/" in name else [f"{owner}/{name}", name]
        self._pinned = PINNED.get(self._repos[0])
        self._lock = threading.Lock()
        self._failure = RecentFailure()

    def fetch(self) -> None:
        """Download what is missing, however long that takes and however lately it failed."""
        with self._lock:
            self._ensure(suspect=False)

    def folder(self, *, suspect: bool = False) -> Path:
        """For a request: as `fetch`, but it does not queue behind the network.

        A pinned model is always checked. Any other is compared with the hub's only if `suspect`.
        """
        self._failure.raise_if_any()
        while not self._lock.acquire(timeout=_PATIENCE_SECONDS):
            if self in _downloads:
                raise StillDownloadingError
        try:
            self._failure.raise_if_any()
            return self._ensure(suspect=suspect)
        finally:
            self._lock.release()

    def on_disk(self) -> Path | None:
        """The folder of a finished download, which is not checked."""
        if Path(self._name).is_dir():
            return Path(self._name)
        if pinned := self._pinned:
            marks = [cached_path(pinned.repo, pinned.revision, next(iter(pinned.files)))]
        else:
            repos = filter(_REPO.fullmatch, self._repos)
            marks = [cached_path(repo, "main", LAST_FILE) for repo in repos]
        return next((mark.parent for mark in marks if mark), None)

    def _ensure(self, *, suspect: bool) -> Path:
        with self._failure.noting():
            if _REPO.fullmatch(self._name) and not Path(self._name).is_dir():
                self._complete(suspect=suspect)
            if (folder := self.on_disk()) is None:
                raise ModelUnavailableError
        return folder

    def _complete(self, *, suspect: bool) -> None:
        if self.on_disk() is None:
            self._download()
        elif _unsound(self._pinned) if self._pinned else suspect:
            try:
                self._download()
            except HubUnreachableError as error:
                raise DamagedModelError from error

    def _download(self) -> None:
        if snapshot := self._pinned:
            hugging_face.check_reachable(snapshot)
        else:
            snapshot = hugging_face.latest_snapshot(self._repos)
        self._failure.forget()
        if not (files := _unsound(snapshot)):
            return
        download = Download(sum(snapshot.files[file].size for file in files))
        logger.warning("Downloading %s, once: %d MB.", snapshot.repo, download.megabytes)
        _downloads[self], began = download, time.time()
        try:
            for file in files:
                _replace(snapshot, file, download)
        finally:
            del _downloads[self]
        hugging_face.remove_abandoned_parts(snapshot.repo, untouched_since=began)


def _replace(snapshot: Snapshot, file: str, download: Download) -> None:
    """The cache may hold the file under its checksum: rightly, or damaged along with its link."""
    before = download.arrived

    def note(arrived: int) -> None:
        steps = download.percent // _LOGGED_PERCENT
        download.arrived = max(download.arrived, before + arrived)
        download.moved_at = time.monotonic()
        if download.percent // _LOGGED_PERCENT > steps:
            logger.warning("Downloading %s: %d%%", snapshot.repo, download.percent)

    for anew in (False, True):
        hugging_face.download(snapshot, file, note, anew=anew)
        if _is_sound(snapshot, file):
            note(snapshot.files[file].size)
            return
    raise DamagedModelError


def _unsound(snapshot: Snapshot) -> list[str]:
    return [file for file in snapshot.files if not _is_sound(snapshot, file)]


def _is_sound(snapshot: Snapshot, file: str) -> bool:
    path = cached_path(snapshot.repo, snapshot.revision, file)
    return path is not None and snapshot.files[file].is_in(path)
