"""The sandbox bank over HTTP. Confirming a payment here is the only route that moves money."""

from datetime import date, datetime
from decimal import Decimal
from typing import Annotated

from fastapi import APIRouter, Path, Query, Response
from pydantic import BaseModel, Field, SecretStr

from agents.access.roles import Holder
from agents.assistant.messages import DEFAULT_CUSTOMER
from api.dependencies import CurrentHolder, CurrentHub
from services import bounds
from services.errors import InvalidRequestError

router = APIRouter(prefix="/api")

_PRINTABLE = r"^\P{Cc}+$"
UserId = Annotated[str, Query(max_length=bounds.NAME_CHARS, pattern=_PRINTABLE)]
PaymentId = Annotated[str, Path(max_length=bounds.NAME_CHARS, pattern=_PRINTABLE)]


class Caller(BaseModel):
    user_id: str | None = Field(default=None, max_length=bounds.NAME_CHARS, pattern=_PRINTABLE)
    """Required, unless the access key names the customer."""

    def customer(self, holder: Holder) -> str:
        if customer := holder.acting_for(self.user_id or ""):
            return customer
        raise InvalidRequestError.naming([{"loc": ["user_id"], "msg": "Field required"}])


class Confirmation(Caller):
    pin: SecretStr


class Receipt(BaseModel):
    payment_id: str = Field(validation_alias="id")
    status: str
    amount: Decimal
    payee: str
    upi_id: str
    rail: str
    network: str
    frequency: str | None
    first_due: date | None
    last_due: date | None
    note: str
    completed_at: datetime | None
    balance_after: Decimal | None


class Balance(BaseModel):
    id: str
    name: str
    balance: Decimal


class Balances(BaseModel):
    accounts: list[Balance]


@router.post("/payments/{payment_id}/confirm")
def confirm_payment(
    payment_id: PaymentId, body: Confirmation, hub: CurrentHub, holder: CurrentHolder
) -> Receipt:
    """Safe to repeat: the money moves once, and each repeat returns the same receipt."""
    pin = body.pin.get_secret_value()
    payment = hub.assistant.bank.confirm_payment(body.customer(holder), payment_id, pin)
    return Receipt.model_validate(payment, from_attributes=True)


@router.post("/payments/{payment_id}/cancel")
def cancel_payment(
    payment_id: PaymentId, body: Caller, hub: CurrentHub, holder: CurrentHolder
) -> Receipt:
    payment = hub.assistant.bank.cancel_payment(body.customer(holder), payment_id)
    return Receipt.model_validate(payment, from_attributes=True)


@router.get("/accounts")
def list_accounts(
    hub: CurrentHub, holder: CurrentHolder, user_id: UserId = DEFAULT_CUSTOMER
) -> Balances:
    accounts = hub.assistant.bank.accounts(holder.acting_for(user_id))
    return Balances.model_validate({"accounts": accounts}, from_attributes=True)


@router.get("/statement", response_class=Response, responses={200: {"content": {"text/csv": {}}}})
def download_statement(
    hub: CurrentHub,
    holder: CurrentHolder,
    user_id: UserId = DEFAULT_CUSTOMER,
    start: date | None = None,
    end: date | None = None,
) -> Response:
    """By default, the 30 days that end today."""
    from agents.assistant.bank import statement_csv  # SQLAlchemy is slow to import.

    statement = hub.assistant.bank.statement(holder.acting_for(user_id), start, end)
    name = f"sandbox-statement-{statement.start}-to-{statement.end}.csv"
    headers = {"Content-Disposition": f'attachment; filename="{name}"', "Cache-Control": "no-store"}
    return Response(statement_csv(statement), media_type="text/csv", headers=headers)
