"""What every channel offers, and the little of an alert that may leave through one."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Protocol, Self

from services.errors import PayanError
from services.language import Text

TIMEOUT_SECONDS = 10.0


class DeliveryError(PayanError):
    """Its text is safe to log and store: it holds no address, password or server's reply."""

    code = "DELIVERY_FAILED"
    status = 502
    text = Text("The notification could not be delivered.")


class Channel(Protocol):
    @property
    def name(self) -> str: ...

    def send(self, alert: Mapping[str, Any]) -> None:
        """Try once, raising DeliveryError on failure."""


@dataclass(frozen=True)
class Notice:
    """Rationales and summaries are left out, because they name accounts and people."""

    subject: str
    body: str

    @classmethod
    def of(cls, alert: Mapping[str, Any]) -> Self:
        rules = dict.fromkeys(hit["rule_id"] for hit in alert["rule_hits"])
        return cls(
            f"Payan alert {alert['id']}: {alert['severity']} severity",
            f"Score: {alert['score']:.2f}\nRules: {', '.join(rules)}\n"
            "Open the alert in Payan for its evidence.",
        )
