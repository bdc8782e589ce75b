"""Finds damage in a SQLite file, and from then on keeps Payan from changing the file."""

import ctypes
import logging
import sqlite3
import threading
import time
from contextlib import closing
from pathlib import Path
from typing import Any, NamedTuple

from services.errors import DamagedFileError

logger = logging.getLogger(__name__)

_SMALL_BYTES = 4 * 2**20
"""Up to this size, reading every page takes only milliseconds."""
_REST_PER_SCAN = 100
"""After a scan of a larger file, the next waits this many times as long as it took."""

_EVERY_PAGE = "PRAGMA quick_check(1)"
_SCHEMA_ONLY = "SELECT 'ok' FROM sqlite_master LIMIT 1"
_SMALLEST_PAGE_BYTES = 512


class _Stamp(NamedTuple):
    inode: int = 0
    size: int = 0
    modified: int = 0

    @classmethod
    def of(cls, path: Path) -> "_Stamp":
        """Never opens the file: closing it would drop every lock that SQLite holds on it."""
        try:
            facts = path.stat()
        except OSError:
            return cls()
        return cls(facts.st_ino, facts.st_size, facts.st_mtime_ns)


class SqliteFile:
    """A file found damaged before it was opened can be replaced. Once open, it takes a restart."""

    def __init__(self, path: Path, error: type[DamagedFileError]) -> None:
        self.path = path
        self.damaged = False
        self._error = error
        self._lock = threading.RLock()
        self._opened = False
        self._checked = self._scanned = _Stamp()
        self._scanning = threading.Lock()
        self._next_scan = 0.0

    def connect(self, *arguments: Any, **options: Any) -> sqlite3.Connection:
        """As `sqlite3.connect`, unless the file is damaged."""
        with self._lock:
            self.check()
            connection: _Connection = sqlite3.connect(*arguments, factory=_Connection, **options)
            connection.file, self._opened = self, True
        return connection

    def check(self) -> None:
        """Raise if the file is damaged. Costs one `stat` unless the file has changed."""
        with self._lock:
            stamp = _Stamp.of(self.path)
            if stamp != self._checked and not (self.damaged and self._opened):
                self.damaged = False
                self._inspect(stamp, _EVERY_PAGE if stamp.size <= _SMALL_BYTES else _SCHEMA_ONLY)
                self._checked = stamp
            if self.damaged:
                raise self._error.at(self.path)

    def scan(self) -> None:
        """As `check`, and have every page of a large file read in the background."""
        self.check()
        stamp = self._checked
        due = stamp != self._scanned and time.monotonic() >= self._next_scan
        if stamp.size > _SMALL_BYTES and due and self._scanning.acquire(blocking=False):
            threading.Thread(target=self._scan, args=(stamp,), name="scan", daemon=True).start()

    def raise_if_damage(self, error: BaseException) -> None:
        """For an error that one of the file's connections raised."""
        if _shows_damage(error):
            raise self.condemn() from None

    def condemn(self) -> DamagedFileError:
        error = self._error.at(self.path)
        with self._lock:
            if not self.damaged:
                self.damaged = True
                logger.error("%s", error.for_operator)
        return error

    def _scan(self, stamp: _Stamp) -> None:
        started = time.monotonic()
        try:
            self._inspect(stamp, _EVERY_PAGE)
        finally:
            self._scanned = stamp
            self._next_scan = started + (time.monotonic() - started) * _REST_PER_SCAN
            self._scanning.release()

    def _inspect(self, stamp: _Stamp, query: str) -> None:
        if stamp.size < _SMALLEST_PAGE_BYTES:
            # SQLite would take an emptied file for a new one, and delete its write-ahead log.
            has_log = _Stamp.of(Path(f"{self.path}-wal")).size
            if stamp != _Stamp() and (stamp.size or has_log) and stamp == _Stamp.of(self.path):
                self.condemn()
            return
        read_only = f"{self.path.absolute().as_uri()}?mode=ro"
        try:
            with closing(sqlite3.connect(read_only, uri=True)) as reader:
                sound = reader.execute(query).fetchone() in (("ok",), None)
        except (sqlite3.Error, UnicodeDecodeError) as error:
            sound = not _shows_damage(error)
        if not sound:
            self.condemn()


class _Connection(sqlite3.Connection):
    """Closing copies the write-ahead log into the file, so one to a damaged file never closes."""

    file: SqliteFile | None = None

    def close(self) -> None:
        if self.file and self.file.damaged:
            # Not even at exit. Python 3.11 cannot set SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE.
            ctypes.pythonapi.Py_IncRef(ctypes.py_object(self))
        elif self.file:
            super().close()

    __del__ = close


def _shows_damage(error: BaseException) -> bool:
    name = getattr(error, "sqlite_errorname", "")
    return (
        name.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB"))
        # Python's driver, on garbage in SQLite's own message or in a row's text.
        or isinstance(error, UnicodeDecodeError)
        or str(error).startswith("Could not decode to UTF-8")
    )
