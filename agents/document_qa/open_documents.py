"""Bounds the text and the PDFs that all visitors' guides hold together."""

import threading
from weakref import WeakKeyDictionary

from agents.document_qa.document import Document
from services import bounds


class Ticket:
    """The only way to a guide. When its visitor's session drops it, the guide goes too."""


class OpenDocuments:
    def __init__(self, most_chars: int, most_bytes: int = bounds.GUIDES_HELD_BYTES) -> None:
        self._most_chars = most_chars
        self._most_bytes = most_bytes
        self._guides: WeakKeyDictionary[Ticket, Document] = WeakKeyDictionary()
        self._lock = threading.Lock()

    def put(self, guide: Document) -> Ticket:
        """Keep a guide, making room by dropping those that have gone longest unused."""
        ticket = Ticket()
        with self._lock:
            chars, size = guide.chars, len(guide.pdf or b"")
            for other, older in reversed(list(self._guides.items())):
                chars, size = chars + older.chars, size + len(older.pdf or b"")
                if chars > self._most_chars or size > self._most_bytes:
                    del self._guides[other]
            self._guides[ticket] = guide
        return ticket

    def get(self, ticket: Ticket) -> Document | None:
        with self._lock:
            if guide := self._guides.pop(ticket, None):
                self._guides[ticket] = guide
            return guide

    def remove(self, ticket: Ticket) -> None:
        with self._lock:
            self._guides.pop(ticket, None)
