"""Search in a guide: evidence found and questions declined beside dense search, and speed."""

import io
import json
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

import pypdfium2
import typer
from fpdf import FPDF

from benchmarks.timing import Timings, duration, print_figures, print_machine
from services.settings import Settings
from vectorstore.chunks import Passage, chunk
from vectorstore.documents import load_document
from vectorstore.embedder import Embedder, shared_embedder
from vectorstore.index import VectorIndex
from vectorstore.passages import PassageIndex
from vectorstore.reranker import Reranker, shared_reranker

_PASSAGES = 3
_LONG_PDF_PAGES = 50


@dataclass(frozen=True)
class Result:
    question: str
    answerable: bool
    answered: bool
    found: bool
    found_by_dense: bool


def main(
    folder: Annotated[Path, typer.Argument(help="Holds the documents and questions.json.")],
    questions: Annotated[list[Path] | None, typer.Option(help="Other question files.")] = None,
) -> None:
    print_machine()
    settings = Settings()
    embedder = shared_embedder(settings.embedding_model)
    reranker = shared_reranker(settings.reranker_model)
    embedder.embed(["Loading the models is not part of reading a guide."])
    reranker.score("Nor is this?", ["No."])
    sets = {
        path: json.loads(path.read_bytes()) for path in questions or [folder / "questions.json"]
    }
    results: dict[Path, list[Result]] = {path: [] for path in sets}
    searches = Timings()
    for name in sorted({row["doc"] for rows in sets.values() for row in rows}):
        index = read(name, (folder / name).read_bytes(), embedder, reranker)
        dense = VectorIndex.of(embedder.embed([passage.text for passage in index.passages]))
        for path, row in ((p, row) for p in sets for row in sets[p] if row["doc"] == name):
            question, quote = row["question"], row.get("evidence")
            with searches.measure():
                evidence = index.search(question, _PASSAGES)
            nearest = dense.search(embedder.embed([question])[0], limit=_PASSAGES).positions
            found = holds([match.passage for match in evidence.matches], quote)
            by_dense = holds([index.passages[at] for at in nearest], quote)
            results[path].append(
                Result(question, row["answerable"], evidence.answered, found, by_dense)
            )
    for path in sets:
        report(path.name, results[path])
    print(f"\nA question: {searches}", flush=True)
    read(f"{_LONG_PDF_PAGES}-pages.pdf", long_pdf(folder), embedder, reranker)


def read(name: str, content: bytes, embedder: Embedder, reranker: Reranker) -> PassageIndex:
    timing = Timings()
    with timing.measure():
        index = PassageIndex(chunk(load_document(name, content)), embedder, reranker)
    print(f"{name}: {len(index.passages)} passages, ready in {duration(timing.median)}")
    return index


def long_pdf(folder: Path) -> bytes:
    """The folder's PDFs, then its text files set in type. Repeated pages would be too quick."""
    typeset = FPDF()
    typeset.set_font("Helvetica", size=9)
    typeset.add_page()
    for path in sorted(folder.glob("*.txt")):
        typeset.write(4, path.read_text("utf-8").encode("latin-1", "ignore").decode("latin-1"))
    joined = pypdfium2.PdfDocument.new()
    for source in [*sorted(folder.glob("*.pdf")), bytes(typeset.output())]:
        joined.import_pages(pypdfium2.PdfDocument(source))
    if len(joined) < _LONG_PDF_PAGES:
        raise SystemExit(f"The folder has too little text for {_LONG_PDF_PAGES} pages.")
    while len(joined) > _LONG_PDF_PAGES:
        joined.del_page(_LONG_PDF_PAGES)
    content = io.BytesIO()
    joined.save(content)
    return content.getvalue()


def holds(passages: Sequence[Passage], quote: str | None) -> bool:
    """Whether a passage has the quote's letters and digits in an unbroken run."""
    return quote is not None and any(_bare(quote) in _bare(passage.text) for passage in passages)


def _bare(text: str) -> str:
    return re.sub(r"[^\w%]", "", text.lower())


def report(name: str, results: Sequence[Result]) -> None:
    answerable = [result for result in results if result.answerable]
    unanswerable = [result for result in results if not result.answerable]
    print(f"\n{name}")
    print_figures(
        [
            ("Evidence found by dense search", _share([r.found_by_dense for r in answerable])),
            ("Evidence found", _share([r.found for r in answerable])),
            ("Evidence found and answered", _share([r.found and r.answered for r in answerable])),
            ("Unanswerable declined", _share([not r.answered for r in unanswerable])),
        ]
    )
    for result in results:
        if result.answered != result.answerable:
            print(f"  Wrongly {'answered' if result.answered else 'declined'}: {result.question}")
        elif result.answerable and not result.found:
            print(f"  Missed: {result.question}")


def _share(passes: Sequence[bool]) -> str:
    return f"{sum(passes)} of {len(passes)} ({sum(passes) / max(len(passes), 1):.0%})"


if __name__ == "__main__":
    typer.run(main)
