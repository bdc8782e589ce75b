"""One thing that a person asks for."""

from dataclasses import dataclass

from agents.catalogue.earning import Purchase, lineage
from agents.catalogue.spending import ABROAD, OTHER, merchants


@dataclass(frozen=True)
class Wish:
    """One thing asked for. "Swiggy or a lounge" is two."""

    merchant: str | None = None
    category: str | None = None
    """What the money would be spent on. A merchant's own, unless the words say otherwise."""
    through: str | None = None
    """The portal or app named as the way of paying."""
    online: bool | None = None
    """None when neither the words nor the merchant settle it."""
    topics: frozenset[str] = frozenset()
    """What is asked about that is not a purchase: a lounge, a lost bag, the fee, cashback."""
    trip: bool = False
    """A journey as a whole: "going to Goa next week"."""
    abroad: bool | None = None
    """Whether it is outside the card's own country. None when not said."""
    emi: bool = False
    """Whether it is paid for in instalments."""

    @property
    def is_paid_abroad(self) -> bool:
        """A flight to Dubai, or a hotel there booked through a site, is paid for at home."""
        by_site = self.through or (self.merchant and merchants()[self.merchant].channel == "online")
        kinds = lineage(self.category or OTHER)
        if "flights" in kinds or (by_site and "travel" in kinds):
            return False
        return bool(self.abroad) or self.category == ABROAD or "forex" in self.topics

    @property
    def purchase(self) -> Purchase:
        where = (self.merchant, self.through, self.online, self.is_paid_abroad)
        return Purchase(self.category or OTHER, *where, emi=self.emi)
