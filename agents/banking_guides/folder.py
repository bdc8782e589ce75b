"""Searches the documents that an operator has put in the knowledge folder."""

import logging
import re
import threading
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from agents.banking_guides.query import Query, find_guides, read_query, stems
from services import bounds
from vectorstore.chunks import Passage, chunk
from vectorstore.document_errors import DocumentError, LargeDocumentError
from vectorstore.documents import SUFFIXES, load_with_notices
from vectorstore.embedder import Embedder
from vectorstore.index import VectorIndex
from vectorstore.models.errors import TorchMissingError
from vectorstore.reranker import Reranker
from vectorstore.statements import Role
from vectorstore.store import IndexStore

logger = logging.getLogger(__name__)

_WORTH_RERANKING = 0.4
_SHORTLISTED = 5

_LEAST_RELEVANCE = -1.0
"""A chat shows one passage as the answer, so being on the subject is not enough."""
_LEAST_WITHOUT_A_NAME = 1.0
_NAME = re.compile(r"(?<=[a-z,] )[A-Z][A-Za-z]{2,}")


@dataclass(frozen=True)
class Excerpt:
    text: str
    source: str
    page: int


class _File(NamedTuple):
    path: Path
    size: int
    modified: int


@dataclass(frozen=True)
class _Sentence:
    source: str
    passage: Passage
    text: str

    def is_about(self, query: Query) -> bool:
        """Keeps the fee of one loan from being quoted for another."""
        context = f"{self.source} {self.passage.heading} {self.passage.text}"
        if query.guides:
            return any(guide in query.guides for guide in find_guides(context))
        return set(query.uncovered) <= set(stems(context))


class KnowledgeFolder:
    """Follows the folder: a file that is added, changed or removed counts from the next search."""

    def __init__(
        self, folder: Path, store: IndexStore, embedder: Embedder, reranker: Reranker
    ) -> None:
        self._folder = folder
        self._store = store
        self._embedder = embedder
        self._reranker = reranker
        self._lock = threading.Lock()
        self._read: dict[_File, list[_Sentence]] = {}
        self._sentences: list[_Sentence] = []
        self._index: VectorIndex | None = None
        self._remembered = lru_cache(bounds.KNOWLEDGE_CACHE_ENTRIES)(self._search)

    def refresh(self) -> None:
        with self._lock:
            files = self._files()
            if files == list(self._read):
                return
            read = {f: self._read[f] if f in self._read else _sentences_of(f) for f in files}
            sentences = [sentence for part in read.values() for sentence in part]
            texts = [sentence.text for sentence in sentences]
            self._index = self._store.open("knowledge-folder", texts) if texts else None
            self._read, self._sentences = read, sentences
            self._remembered.cache_clear()

    def search(self, question: str) -> Excerpt | None:
        self.refresh()
        with self._lock:
            return self._remembered(question)

    def _files(self) -> list[_File]:
        files = []
        for path in sorted(self._folder.rglob("[!.]*")):
            if path.suffix[1:].lower() in SUFFIXES:
                try:
                    if path.is_file():
                        files.append(_File(path, path.stat().st_size, path.stat().st_mtime_ns))
                except OSError as error:
                    logger.warning("Skipped %s: %s", path.name, error.strerror)
        return files

    def _search(self, question: str) -> Excerpt | None:
        """Stored vectors shortlist, so the reranker loads only once a document comes close."""
        if self._index is None:
            return None
        query = read_query(question)
        hits = self._index.search(self._embedder.embed_query(question), limit=10 * _SHORTLISTED)
        near = (self._sentences[at] for at in hits.positions[hits.similarities >= _WORTH_RERANKING])
        shortlist = [sentence for sentence in near if sentence.is_about(query)][:_SHORTLISTED]
        if not shortlist:
            return None
        try:
            scores = self._reranker.score(question, [sentence.text for sentence in shortlist])
        except TorchMissingError:
            logger.warning("The knowledge folder is not searched, as PyTorch is not installed.")
            return None
        best = shortlist[scores.argmax()]
        named = all(name.lower() in best.text.lower() for name in _NAME.findall(question))
        if scores.max() < (_LEAST_RELEVANCE if named else _LEAST_WITHOUT_A_NAME):
            return None
        return Excerpt(best.passage.text, best.source, best.passage.page)


def _sentences_of(file: _File) -> list[_Sentence]:
    name = file.path.name
    try:
        if file.size > bounds.GUIDE_BYTES:
            raise LargeDocumentError
        pages, notices = load_with_notices(name, file.path.read_bytes())
    except (DocumentError, OSError) as error:
        reason = error.strerror if isinstance(error, OSError) else error.text
        logger.warning("Skipped %s: %s", name, reason)
        return []
    for notice in notices:
        logger.warning("%s: %s", name, notice)
    return [
        _Sentence(name, passage, statement.in_context)
        for passage in chunk(pages)
        for statement in passage.statements
        if statement.role is Role.TERM
    ]
