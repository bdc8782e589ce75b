"""Who holds a key, and whom each route and page is for."""

from dataclasses import dataclass
from datetime import datetime
from enum import Enum, StrEnum

from services.organisation import DEFAULT_ORG


class Role(StrEnum):
    CUSTOMER = "customer"
    ANALYST = "analyst"
    ADMIN = "admin"


class Audience(Enum):
    PUBLIC = None
    KEY_HOLDERS = frozenset(Role)
    CUSTOMERS = frozenset({Role.CUSTOMER, Role.ADMIN})
    ANALYSTS = frozenset({Role.ANALYST, Role.ADMIN})
    ADMINS = frozenset({Role.ADMIN})

    def includes(self, role: Role) -> bool:
        return self.value is None or role in self.value


@dataclass(frozen=True)
class Holder:
    name: str
    role: Role
    org: str = DEFAULT_ORG
    customer: str | None = None
    """The one customer that a customer's key is tied to."""
    expires_at: datetime | None = None

    @property
    def is_visitor(self) -> bool:
        return self.expires_at is not None

    def acting_for(self, asked: str) -> str:
        """The customer whose accounts a request reaches. Only an admin gets the one asked for."""
        return self.customer or asked


OWNER = Holder(name="", role=Role.ADMIN)
"""Whoever uses Payan with keys off. Nothing tells us their name."""
