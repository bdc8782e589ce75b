"""The products on offer in each market."""

from agents.advisor.product import Product
from services.settings import Settings
from services.tables import RowFault


class ProductShelf:
    def __init__(self, settings: Settings) -> None:
        self.faults: list[RowFault] = []

    def of(self, market: str) -> list[Product]:
        return []

    def named_in(self, text: str, market: str) -> list[Product]:
        return []
