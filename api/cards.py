"""The cards that Payan knows, over HTTP."""

from typing import Annotated, Any

from fastapi import APIRouter, Query
from pydantic import BaseModel, Field, model_validator

from agents.catalogue.cards.files import all_cards
from agents.catalogue.cards.listing import CardList, card_detail, list_cards
from agents.catalogue.errors import UnknownCardError
from agents.catalogue.vocabulary import Market, is_given
from services import bounds
from services.language import Language

router = APIRouter()


class CardQuery(BaseModel):
    q: str = Field("", max_length=bounds.NAME_CHARS)
    market: Market | None = None

    @model_validator(mode="before")
    @classmethod
    def _blank_is_absent(cls, fields: dict[str, Any]) -> dict[str, Any]:
        return {name: value for name, value in fields.items() if is_given(value)}


@router.get("/api/cards")
def find_cards(query: Annotated[CardQuery, Query()]) -> CardList:
    """Best match first. With no `q`, every card."""
    return list_cards(query.q, query.market)


@router.get("/api/cards/{id}")
def show_card(id: str, language: Language = Language.ENGLISH) -> dict[str, Any]:
    if id not in all_cards():
        raise UnknownCardError
    return card_detail(all_cards()[id], language)
