"""Opens the catalogue that a request calls for, and keeps it until its file changes."""

import logging
import threading
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from agents.catalogue.catalogue import Catalogue, Origin
from agents.catalogue.catalogue_file import (
    built_in_records,
    file_content,
    open_catalogue,
    read_records,
)
from agents.catalogue.errors import RetrievalError
from services.language import _
from services.settings import Settings
from services.tables import AmbiguousDatesError, TableError
from vectorstore.embedder import Embedder
from vectorstore.index import VectorIndex
from vectorstore.store import IndexStore

logger = logging.getLogger(__name__)


class CatalogueLoader:
    def __init__(self, settings: Settings, embedder: Embedder) -> None:
        self._custom_file = settings.catalogue
        self._date_order = settings.date_order
        self._store = IndexStore(settings.home / "indexes", embedder)
        self._open: dict[Origin, Catalogue] = {}
        self._custom_stamp: tuple[int, int] | None = None
        self._lock = threading.Lock()
        self.progress = 0.0
        """How much of the index now being built is done, from 0 to 1."""

    @property
    def is_custom(self) -> bool:
        return self._custom_file is not None

    def catalogue(self, *, demo: bool) -> Catalogue:
        """The sample for a demo card, else the sourced one. PAYAN_CATALOGUE replaces both."""
        with self._lock:
            if self._custom_file:
                return self._custom(self._custom_file)
            origin: Origin = "sample" if demo else "sourced"
            if origin not in self._open:
                records = built_in_records("sample" if demo else "sourced")
                self._open[origin] = Catalogue(origin, records, partial(self._index, origin))
            return self._open[origin]

    def _custom(self, path: Path) -> Catalogue:
        try:
            status = path.stat()
            stamp = (status.st_mtime_ns, status.st_size)
            if stamp != self._custom_stamp:
                self._open["custom"] = self._read(path)
                self._custom_stamp = stamp
        except OSError:
            raise RetrievalError(
                _("Retrieval error: the file named by PAYAN_CATALOGUE cannot be opened.")
            ) from None
        except TableError as error:
            raise RetrievalError(
                _("Retrieval error: PAYAN_CATALOGUE cannot be used. {cause}", cause=error.text)
            ) from None
        return self._open["custom"]

    def _read(self, path: Path) -> Catalogue:
        try:
            table = open_catalogue(file_content(path))
            # A card number is left for the compliance check, which blocks the answer and says so.
            records, faults = read_records(table, self._date_order, refuse_card_numbers=False)
        except AmbiguousDatesError as error:
            raise TableError(
                _("{cause} Set PAYAN_DATE_ORDER to dmy or mdy.", cause=error.text)
            ) from None
        for notice in table.notices:
            logger.warning("The catalogue: %s", notice)
        for fault in faults:
            logger.warning("Catalogue row %s, column %s: %s", fault.row, fault.column, fault.cause)
        if not records:
            raise TableError(_("The file has no usable row."))
        return Catalogue("custom", records, partial(self._index, "custom"), faults)

    def _index(self, origin: Origin, texts: Sequence[str]) -> VectorIndex:
        return self._store.open(f"benefits-{origin}", texts, self._note_progress)

    def _note_progress(self, done: int, total: int) -> None:
        self.progress = done / total
