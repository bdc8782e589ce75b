"""Guides: whether the line shown is right, whether the headline facts are drafted, and speed."""

import io
import re
import tomllib
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Any

import pypdfium2
import typer

from agents.catalogue.own_cards.draft import Draft
from agents.document_qa.document import Document, Upload
from agents.document_qa.reader import DocumentReader, Reading
from benchmarks.timing import Timings, duration, print_figures, print_machine
from services.settings import Settings

_SETS = [Path(__file__).with_name(name) for name in ("guides_tuning", "guides_held_out")]
_LONG_PDF_PAGES = 50

Labels = dict[str, Any]


def main(
    folder: Annotated[Path, typer.Argument(help="Holds the documents.")],
    questions: Annotated[
        list[Path] | None, typer.Option(help="Other folders of questions, a TOML file a document.")
    ] = None,
    drafts: Annotated[bool, typer.Option(help="List every draft, to judge by reading.")] = False,
) -> None:
    print_machine()
    reader = DocumentReader(Settings(llm="off"))
    # Loading the models is not part of reading a guide.
    reader.read(Upload("a.txt", b"The annual fee is Rs. 500."), ["What is the annual fee?"])
    asking = Timings()
    for labelled in questions or _SETS:
        print(f"\n{labelled.name}")
        counts: Counter[str] = Counter()
        for path in sorted(labelled.glob("*.toml")):
            labels = tomllib.loads(path.read_text("utf-8"))
            if not (document := folder / labels["document"]).exists():
                print(
                    f"{document.name}: skipped, as the folder lacks it. {labels.get('source', '')}"
                )
                continue
            reading = read(reader, document.name, document.read_bytes())
            assert reading.guide
            for question in labels["questions"]:
                counts += ask(reader, reading.guide, question, asking)
            counts += count_facts(reading.report.facts, labels.get("facts", []))
            for draft in reading.report.facts if drafts else ():
                print(f"  Draft, page {draft.page}: {draft.summary}\n    {draft.quote}")
        report(counts)
    print(f"\nA question: {asking}", flush=True)
    read(reader, f"{_LONG_PDF_PAGES}-pages.pdf", long_pdf(folder))


def read(reader: DocumentReader, name: str, content: bytes) -> Reading:
    timing = Timings()
    with timing.measure():
        reading = reader.read(Upload(name, content))
    if reading.error:
        raise SystemExit(f"{name}: {reading.error}")
    print(f"{name}: ready in {duration(timing.median)}", flush=True)
    return reading


def ask(
    reader: DocumentReader, guide: Document, question: Labels, timings: Timings
) -> Counter[str]:
    with timings.measure():
        (answer,) = reader.read(guide, [question["ask"]]).report.answers
    answerable = "right" in question
    right = answer.answered and is_right(answer.answer, question)
    if answer.answered and not right:
        print(f"  Wrong: {question['ask']}\n    {answer.answer!r}")
    elif answerable and not answer.answered:
        print(f"  Not answered: {question['ask']}")
    nearest = guide.index.search([question["ask"]])[:1]
    return Counter(
        answerable=answerable,
        unanswerable=not answerable,
        shown=answer.answered,
        right=right,
        declined=not (answerable or answer.answered),
        baseline=any(is_right(match.statement.in_context, question) for match in nearest),
    )


def is_right(line: str, question: Labels) -> bool:
    wrong = any(_matches(line, [pattern]) for pattern in question.get("wrong", ()))
    return "right" in question and _matches(line, question["right"]) and not wrong


def count_facts(drafts: Sequence[Draft], facts: Sequence[Labels]) -> Counter[str]:
    missed = [f for f in facts if not any(_matches(d.summary, f["summary"]) for d in drafts)]
    for fact in missed:
        print(f"  Not drafted: {fact['about']}")
    return Counter(facts=len(facts), drafted=len(facts) - len(missed))


def _matches(text: str, patterns: Sequence[str]) -> bool:
    return all(re.search(pattern, " ".join(text.split()), re.IGNORECASE) for pattern in patterns)


def long_pdf(folder: Path) -> bytes:
    """The folder's PDFs, largest first. Repeated pages would be too quick."""
    joined = pypdfium2.PdfDocument.new()
    for path in sorted(folder.glob("*.pdf"), key=lambda path: -len(pypdfium2.PdfDocument(path))):
        joined.import_pages(pypdfium2.PdfDocument(path))
    if len(joined) < _LONG_PDF_PAGES:
        raise SystemExit(f"The folder's PDFs have fewer than {_LONG_PDF_PAGES} pages.")
    while len(joined) > _LONG_PDF_PAGES:
        joined.del_page(_LONG_PDF_PAGES)
    content = io.BytesIO()
    joined.save(content)
    return content.getvalue()


def report(counts: Counter[str]) -> None:
    def share(part: str, whole: str) -> str:
        return f"{counts[part]} of {counts[whole]} ({counts[part] / max(counts[whole], 1):.0%})"

    print_figures(
        [
            ("Answers shown that are right", share("right", "shown")),
            ("Unanswerable not answered", share("declined", "unanswerable")),
            ("Answerable answered rightly", share("right", "answerable")),
            ("Baseline: search's first line is right", share("baseline", "answerable")),
            ("Headline facts drafted", share("drafted", "facts")),
        ]
    )


if __name__ == "__main__":
    typer.run(main)
