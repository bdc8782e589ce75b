"""What people spend on: one closed list of categories, and the merchants that map to it."""

from collections.abc import Iterator
from decimal import Decimal
from functools import cache
from typing import Annotated, Literal

from pydantic import AfterValidator

from agents.catalogue.phrases import Entry, Wordings
from services.bundled import read_toml

ONLINE = "online"
"""As a spend, online shopping. As what a rule rewards, any payment made online."""
ABROAD = "abroad"
EMI = "emi"
OTHER = "other"


class Category(Entry):
    id: str
    label: Wordings
    within: str | None = None
    share: Decimal = Decimal(0)
    """The part of the wider category's spend that is assumed to go here."""
    topic: str | None = None
    """The topic of data/topics.toml under which a catalogue's records speak of it."""
    terms: tuple[str, ...] = ()
    """What people call it, written as the terms of data/topics.toml are."""

    def lineage(self) -> Iterator[str]:
        """This category, and then each wider one."""
        yield self.id
        if self.within:
            yield from categories()[self.within].lineage()


@cache
def categories() -> dict[str, Category]:
    entries = read_toml("spending/categories.toml").items()
    return {key: Category.model_validate(entry | {"id": key}) for key, entry in entries}


def _known_category(category: str) -> str:
    if category not in categories():
        raise ValueError(f'"{category}" is not in data/spending/categories.toml')
    return category


CategoryId = Annotated[str, AfterValidator(_known_category)]


class Merchant(Entry):
    id: str
    name: str
    category: CategoryId
    channel: Literal["online", "offline", "both"]
    market: Literal["IN", "US"] | None = None
    """The country whose currency a price there is in. None for a merchant that is in both."""
    portal: bool = False
    """A site or app through which other merchants are paid, such as a bank's booking site."""
    part_of: str | None = None
    """The merchant whose rules cover this one too."""
    names: tuple[str, ...] = ()
    """Other spellings in Latin letters."""
    names_ta: tuple[str, ...] = ()
    names_hi: tuple[str, ...] = ()


@cache
def merchants() -> dict[str, Merchant]:
    entries = read_toml("spending/merchants.toml").items()
    return {key: Merchant.model_validate(entry | {"id": key}) for key, entry in entries}


def _known_merchant(merchant: str) -> str:
    if merchant not in merchants():
        raise ValueError(f'"{merchant}" is not in data/spending/merchants.toml')
    return merchant


MerchantId = Annotated[str, AfterValidator(_known_merchant)]
