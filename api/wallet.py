"""The wallet over HTTP. Its supervisor validates the fields, and nothing of a request is kept."""

from collections.abc import Callable, Mapping
from typing import Annotated, Any

from fastapi import APIRouter, Body, Response

from agents.wallet.answer import WalletAnswer
from agents.wallet.purchase.answer import PurchaseAnswer
from agents.wallet.year.answer import YearAnswer
from api.dependencies import CurrentHub
from api.errors import error_response
from services.errors import PayanError
from services.language import Language

router = APIRouter()

_CARDS = ["sbi-cashback", "hdfc-millennia"]
_PURCHASE = {"cards": _CARDS, "purchase": "a phone on Amazon", "amount": "40000"}
_YEAR = {"cards": _CARDS, "monthly_spend": {"online": "8000", "groceries": "4000"}}


@router.post("/api/wallet/best", response_model=PurchaseAnswer)
def best_card(
    fields: Annotated[dict[str, Any], Body(examples=[_PURCHASE])], hub: CurrentHub
) -> Response:
    """The cards in order for one purchase, best first."""
    return _respond(hub.wallet.best, fields)


@router.post("/api/wallet/year", response_model=YearAnswer)
def worth_in_a_year(
    fields: Annotated[dict[str, Any], Body(examples=[_YEAR])], hub: CurrentHub
) -> Response:
    """What each card gives in a year when used alone, and the best split over all of them."""
    return _respond(hub.wallet.year, fields)


def _respond(
    job: Callable[[Mapping[str, object]], WalletAnswer], fields: Mapping[str, object]
) -> Response:
    try:
        return Response(job(fields).model_dump_json(), media_type="application/json")
    except PayanError as error:
        return error_response(error, Language.or_english(fields.get("language")))
