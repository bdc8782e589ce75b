"""Keeps one tab's wallet in step with the copy that the browser remembers for all its tabs.

The tab reports what is stored, and carries out a `Write` only if that is still so. Browsers do not
lock their storage, so two tabs can both pass that check. Each save therefore lists the saves that
led to it, and a tab whose save is not among them merges its change in again.
"""

from dataclasses import dataclass, field
from enum import Enum, auto
from secrets import choice
from string import ascii_letters

from pydantic import BaseModel, ConfigDict

from agents.wallet.contents import Wallet
from agents.wallet.merge import merge
from agents.wallet.wallet_file import Reading, read_wallet, write_wallet
from services import bounds
from services.errors import PayanError


class Report(BaseModel):
    """What the browser's storage holds, as the tab last saw it."""

    model_config = ConfigDict(frozen=True, hide_input_in_errors=True)

    text: str | None = None
    blocked: bool = False
    tried: str | None = None
    """The id of the last `Write` that the tab was given."""
    refused: bool = False
    """Whether the browser refused that one."""


def _new_id() -> str:
    """Letters only, so that it can never look like a card's digits."""
    return "".join(choice(ascii_letters) for _place in range(12))


@dataclass(frozen=True)
class Write:
    text: str | None
    """None removes the copy, whatever it holds."""
    replaces: str | None = None
    id: str = field(default_factory=_new_id)


class Status(Enum):
    OFF = auto()
    REMOVED_ELSEWHERE = auto()
    REMOVING = auto()
    SAVING = auto()
    REMEMBERED = auto()
    BLOCKED = auto()
    FULL = auto()
    UNREADABLE = auto()
    """In whole or in part. It is left as it is until `replace` or `forget`."""


class BrowserCopy:
    def __init__(self) -> None:
        self.wanted = False
        self.report: Report | None = None
        self.fault: PayanError | Reading | None = None
        """Why the stored copy cannot be read, or how much of it could."""
        self.no_room: list[str] = []
        """This tab's new cards that another tab's left no room for."""
        self._stored: Reading | None = None
        self._last_read = Wallet()
        self._known: dict[str, Wallet] = {}
        """What recent revisions held, by their ids."""
        self._forgotten: set[str] = set()
        self._removed_elsewhere = False
        self._write: Write | None = None

    def remember(self) -> None:
        self.wanted, self._removed_elsewhere = True, False

    def forget(self) -> None:
        """Remove the copy from the browser. Whatever the tab holds is then its own again."""
        self._forgotten |= self._known.keys()
        self._known, self._stored, self.fault = {}, None, None
        self.wanted = self._removed_elsewhere = False
        self._last_read, self.no_room = Wallet(), []
        self._write = Write(None)

    def replace(self) -> None:
        """Allow a copy that cannot be read to be written over."""
        self._stored = self.fault = None
        self.remember()

    def receive(self, report: Report, wallet: Wallet) -> Wallet:
        """The tab's wallet, with whatever other tabs have changed."""
        before, self.report = self.report or Report(), report
        removing = self._is_removing
        if self._write and self._write.id == report.tried and (removing or not report.refused):
            self._write = None
        if report.blocked or self._is_removing or (report.text == before.text and not removing):
            return wallet
        if report.text is not None:
            return self._take(report.text, wallet)
        if not removing:
            self._removed_elsewhere, self.wanted = self.wanted, False
            self._stored = self.fault = self._write = None
        return wallet

    def next_write(self, wallet: Wallet) -> Write | None:
        """What the tab should do to the storage. It stays the same until it is out of date."""
        if self._is_removing:
            return self._write
        if not self.report or self.report.blocked or self.fault or not self.wanted:
            return None
        if self._holds(wallet):
            self._write = None
        elif not (self._write and self._known.get(self._write.id) == wallet):
            revision = _new_id()
            earlier = self._stored.revisions if self._stored else ()
            text = write_wallet(wallet, [revision, *earlier][: bounds.WALLET_REVISIONS])
            self._write = Write(text, self.report.text, revision)
            self._know(revision, wallet)
        return self._write

    def status(self, wallet: Wallet) -> Status:
        report = self.report or Report()
        if self.fault:
            return Status.UNREADABLE
        if not self.wanted:
            if self._is_removing and report.text is not None:
                return Status.REMOVING
            return Status.REMOVED_ELSEWHERE if self._removed_elsewhere else Status.OFF
        if report.blocked:
            return Status.BLOCKED
        if self._holds(wallet):
            return Status.REMEMBERED
        is_refused = self._write and self._write.id == report.tried and report.refused
        return Status.FULL if is_refused else Status.SAVING

    @property
    def _is_removing(self) -> bool:
        return self._write is not None and self._write.text is None

    def _holds(self, wallet: Wallet) -> bool:
        return self._stored is not None and self._stored.wallet == wallet

    def _take(self, text: str, wallet: Wallet) -> Wallet:
        self._write = None
        try:
            stored = read_wallet(text.encode(errors="replace"))
        except PayanError as error:
            self._stored, self.fault = None, error
            return wallet
        if self._forgotten.intersection(stored.revisions):
            # Another tab saved just as this one removed the copy.
            self._write = Write(None)
            return wallet
        shared = (self._known[each] for each in stored.revisions if each in self._known)
        merged = merge(next(shared, self._last_read), wallet, stored.wallet)
        self.no_room += merged.no_room
        self._stored, self._last_read = stored, stored.wallet
        self.fault = None if stored.is_whole else stored
        if stored.revisions:
            self._know(stored.revisions[0], stored.wallet)
        self.remember()
        return merged.wallet

    def _know(self, revision: str, wallet: Wallet) -> None:
        self._known[revision] = wallet
        if len(self._known) > bounds.WALLET_REVISIONS:
            del self._known[next(iter(self._known))]
