"""Reads an upload into pages, and indexes their passages."""

import threading

from langgraph.runtime import Runtime

from agents.document_qa.document import Document, Upload
from agents.document_qa.english import english_part
from agents.document_qa.state import Context, DocumentState
from agents.document_qa.terms import Terms
from agents.trace import Outcome
from services import bounds
from vectorstore.chunks import chunk
from vectorstore.document_errors import EmptyDocumentError
from vectorstore.documents import kind_of, load_with_notices, unlocked
from vectorstore.passages import PassageIndex

# Roughly how the time divides. The rest goes to drafting the facts.
_PARSING_SHARE, _INDEXING_SHARE = 0.2, 0.7
_slots = threading.BoundedSemaphore(bounds.GUIDES_READ_AT_ONCE)


def read_document(state: DocumentState, runtime: Runtime[Context]) -> Outcome:
    source = state["source"]
    if isinstance(source, Document):
        guide, decision = source, "The guide was read earlier."
    else:
        with _slots:
            guide, decision = _read(source, runtime.context), "Read and indexed in memory."
    counts = {"pages": guide.pages, "passages": len(guide.index.passages), "chars": guide.chars}
    return Outcome({"guide": guide}, decision, output=counts)


def _read(upload: Upload, context: Context) -> Document:
    def parsing(done: int, total: int) -> None:
        context.progress(_PARSING_SHARE * done / total)

    def indexing(done: int, total: int) -> None:
        context.progress(_PARSING_SHARE + _INDEXING_SHARE * done / total)

    content = unlocked(upload.name, upload.content, upload.password)
    pages, notices = load_with_notices(upload.name, content, parsing)
    english, language_notices = english_part(pages)
    if not (passages := chunk(english)):
        raise EmptyDocumentError
    index = PassageIndex(passages, context.embedder)
    if context.for_questions:
        index.build(indexing)
    return Document(
        Terms(passages),
        index,
        pages=len(pages),
        blank_pages=tuple(page.number for page in pages if not page.text.strip()),
        chars=sum(len(page.text) for page in pages),
        notices=(*notices, *language_notices),
        pdf=content if kind_of(upload.name, content) == "pdf" else None,
    )
