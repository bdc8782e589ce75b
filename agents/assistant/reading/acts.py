from collections.abc import Sequence


def read_act(text: str) -> str | None:
    return text if text in ("yes", "no", "cancel", "resume") else None


def read_choice(text: str, options: Sequence[str]) -> int | None:
    return options.index(text) if text in options else None
