from datetime import date


def read_period(text: str, today: date) -> tuple[date, date] | None:
    return None


def read_due_date(text: str, today: date) -> date | None:
    return None


def read_frequency(text: str) -> str | None:
    return None
