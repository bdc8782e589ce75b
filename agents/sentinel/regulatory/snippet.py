"""A citation, as an alert carries it."""

from typing import Literal
from urllib.parse import urlsplit

from pydantic import BaseModel, ConfigDict


class Snippet(BaseModel):
    model_config = ConfigDict(frozen=True)

    rule_id: str
    id: str
    text: str
    jurisdiction: str
    """An ISO country code, "FATF" for the international standard, or "internal" for the ethos."""
    section: str
    source_url: str | None
    """None for the ethos, which ships with Payan."""
    date: str
    """The ISO date on which the source was read, or of the ethos's version."""
    kind: Literal["summary", "ethos", "web"]
    ethos_version: str


def is_web_link(url: str) -> bool:
    try:
        parts = urlsplit(url)
    except ValueError:
        return False
    plain = url.isprintable() and " " not in url and "@" not in parts.netloc
    return plain and url.startswith(("http://", "https://")) and bool(parts.hostname)
