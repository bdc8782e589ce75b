"""The router's accuracy on public and held-out messages, beside embeddings alone, and its speed."""

import csv
import tempfile
import time
import zlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

import typer
from sklearn.neighbors import KNeighborsClassifier

from agents.assistant.routing.examples import read_examples, training_examples
from agents.assistant.routing.features import plain_words
from agents.assistant.routing.labels import Label
from agents.assistant.routing.router import Router
from benchmarks.timing import print_figures, print_machine
from services.settings import Settings
from vectorstore.embedder import Embedder, shared_embedder

HELD_OUT = Path(__file__).parent / "routing_held_out"
_REMINDERS = {Label.REMINDER_ADD, Label.REMINDER_LIST, Label.REMINDER_CANCEL}
_SERVED = {
    "balance": {Label.BALANCE},
    "transactions": {Label.TRANSACTIONS},
    "spending_history": {Label.SPENDING},
    "transfer": {Label.TRANSFER, Label.UPI_PAY},
    "reminder": _REMINDERS,
    "reminder_update": _REMINDERS,
    "greeting": {Label.GREETING},
    "report_lost_card": {Label.LOST_CARD},
    "report_fraud": {Label.FRAUD},
    "pin_change": {Label.PIN_CHANGE},
    "card_declined": {Label.CARD_DECLINED},
}
_COMPLAINTS = {
    "balance_not_updated_after_bank_transfer",
    "beneficiary_not_allowed",
    "cancel_transfer",
    "declined_transfer",
    "failed_transfer",
    "pending_transfer",
    "transfer_fee_charged",
    "transfer_not_received_by_recipient",
    "transfer_timing",
}


@dataclass(frozen=True)
class Case:
    text: str
    counted: set[Label]


def main(
    folder: Annotated[Path, typer.Argument(help="Holds clinc150.csv and banking77.csv.")],
    development: Annotated[bool, typer.Option(help="Use the half meant for tuning.")] = False,
    limit: Annotated[int | None, typer.Option(help="At most this many messages a row.")] = None,
) -> None:
    print_machine()
    with tempfile.TemporaryDirectory() as home:
        settings = Settings(home=Path(home))
        embedder = shared_embedder(settings.embedding_model)
        embedder.embed(["Loading the model is not part of training."])
        router = Router(settings, embedder)
        training = _seconds(router.warm)
        loading = _seconds(Router(settings, embedder).warm)
    baseline = nearest_examples(embedder)

    print("| Share of | Messages | Router | Embeddings alone |\n|---|---|---|---|")
    for name, every_case in measures(folder, development).items():
        cases = every_case[:limit]
        texts = [case.text for case in cases]
        routed = share(cases, [router.route(text).label for text in texts])
        print(f"| {name} | {len(cases)} | {routed:.1%} | {share(cases, baseline(texts)):.1%} |")

    texts = [f"how much did I spend on groceries in the last {n} days" for n in range(100)]
    routing = _seconds(lambda: [router.route(text) for text in texts]) / len(texts)
    embedding = _seconds(lambda: [embedder.embed([text]) for text in texts]) / len(texts)
    print()
    print_figures(
        [
            ("First training", f"{training:.1f} s"),
            ("Loading saved weights", f"{loading * 1000:.0f} ms"),
            ("Routing a message, mean", f"{routing * 1000:.1f} ms"),
            ("Its embedding alone, mean", f"{embedding * 1000:.1f} ms"),
        ]
    )


def measures(folder: Path, development: bool) -> dict[str, list[Case]]:
    clinc = list(_half(folder / "clinc150.csv", development))
    banking = _half(folder / "banking77.csv", development)
    paying = {label for label in Label if label.starts_payment}
    return {
        "CLINC150's served intents, routed rightly": [
            Case(text, _SERVED[intent]) for text, intent in clinc if intent in _SERVED
        ],
        "CLINC150's `oos`, declined": [
            Case(text, {Label.OUT_OF_SCOPE}) for text, intent in clinc if intent == "oos"
        ],
        "Banking77's transfer complaints that start a payment": [
            Case(text, paying) for text, category in banking if category in _COMPLAINTS
        ],
    } | {
        f"Held-out {path.stem}, routed rightly (model-labelled)": [
            Case(text, {label}) for text, label in read_examples(path.resolve())
        ]
        for path in sorted(HELD_OUT.glob("*.toml"))
    }


def share(cases: Sequence[Case], labels: Sequence[Label]) -> float:
    return sum(got in case.counted for case, got in zip(cases, labels, strict=True)) / len(cases)


def nearest_examples(embedder: Embedder) -> Callable[[Sequence[str]], list[Label]]:
    """The baseline: a vote among the five training examples nearest in meaning."""
    texts, labels = zip(*training_examples(), strict=True)
    model = KNeighborsClassifier(weights="distance").fit(embedder.embed(texts), labels)
    return lambda messages: [Label(name) for name in model.predict(embedder.embed(messages))]


def _half(path: Path, development: bool) -> Iterator[list[str]]:
    """A fixed half of the rows, in an order that mixes the intents.

    A row that happens to equal a training example ("hello") proves nothing, and is left out.
    """
    known = {tuple(plain_words(text)) for text, _label in training_examples()}
    with path.open(newline="", encoding="utf-8") as file:
        rows = sorted((zlib.crc32(row[0].encode()), row) for row in list(csv.reader(file))[1:])
    half = (row for checksum, row in rows if (checksum % 2 == 0) == development)
    return (row for row in half if tuple(plain_words(row[0])) not in known)


def _seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


if __name__ == "__main__":
    typer.run(main)
