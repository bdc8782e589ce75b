from collections.abc import Sequence


def find_payees(text: str, names: Sequence[str]) -> list[str]:
    return [n for n in names if n.split()[0].lower() in text.lower().split()]


def unknown_payee(text: str) -> str | None:
    return None
