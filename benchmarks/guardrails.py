"""How often the guardrails block or mask harmless messages, and how long they take."""

import csv
from pathlib import Path

import typer

from benchmarks.timing import print_machine, time_each
from services import bounds
from services.guardrails import detect_language, screen_message, screen_reply
from services.language import Language

_DENSE = "send 500 to Meena, pin 2468, मेरा फ़ोन 98765 43210, card 4111 1111 1111 1111. "


def main(folder: Path, show: bool = False) -> None:
    """FOLDER holds CSV files with a `text` column, such as CLINC150 and Banking77."""
    sets = {path.stem: _texts(path) for path in sorted(folder.glob("*.csv"))}
    if not sets:
        raise typer.BadParameter("The folder has no CSV file.")
    print_machine()
    _both_ways(_DENSE)
    print("\n| Set | Messages | Blocked | Masked | Read as Hindi or Tamil | Median | p95 |")
    print("|---|--:|--:|--:|--:|--:|--:|")
    longest = (_DENSE * bounds.CHAT_MESSAGE_CHARS)[: bounds.CHAT_MESSAGE_CHARS]
    for name, texts in (sets | {"longest message, full of personal data": [longest] * 50}).items():
        screened = [screen_message(text) for text in texts]
        counts = (
            sum(bool(each.blocked) for each in screened),
            sum(bool(each.masked) for each in screened),
            sum(detect_language(text) in (Language.HINDI, Language.TAMIL) for text in texts),
        )
        timings = time_each(_both_ways, texts[:: len(texts) // 2000 + 1])
        cells = [f"{count} ({count / len(texts):.2%})" for count in counts]
        cells += [f"{seconds * 1000:.2f} ms" for seconds in (timings.median, timings.p95)]
        print(f"| {name} | {len(texts)} | {' | '.join(cells)} |")
        if show and name in sets:
            print(*(each.text for each in screened if each.blocked or each.masked), sep="\n")


def _texts(path: Path) -> list[str]:
    with path.open(encoding="utf-8", newline="") as file:
        return [row["text"] for row in csv.DictReader(file)]


def _both_ways(text: str) -> None:
    """All that one turn pays for."""
    detect_language(text)
    screen_reply(screen_message(text).text, Language.ENGLISH)


if __name__ == "__main__":
    typer.run(main)
