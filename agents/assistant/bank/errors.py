"""Why the bank refuses."""

from datetime import datetime
from math import ceil

from agents.assistant.bank.units import BANK_ZONE
from services import bounds
from services.errors import PayanError
from services.language import _


class UnknownCustomerError(PayanError):
    code = "UNKNOWN_CUSTOMER"
    status = 404
    text = _("The sandbox bank has no such customer.")


class UnknownPaymentError(PayanError):
    """Also for another customer's payment, so that its existence is not given away."""

    code = "UNKNOWN_PAYMENT"
    status = 404
    text = _("That payment was not found.")


class UnknownMandateError(PayanError):
    code = "UNKNOWN_MANDATE"
    status = 404
    text = _("That mandate was not found.")


class MandateEndedError(PayanError):
    code = "MANDATE_ENDED"
    status = 409
    text = _("The mandate that this would replace is no longer active, so nothing was changed.")


class InvalidScheduleError(PayanError):
    code = "INVALID_SCHEDULE"
    status = 422


class UnknownReminderError(PayanError):
    code = "UNKNOWN_REMINDER"
    status = 404
    text = _("That reminder was not found.")


class TooManyRemindersError(PayanError):
    code = "TOO_MANY_REMINDERS"
    status = 409
    text = _(
        "You can keep up to {count} reminders. Cancel one first.",
        count=bounds.REMINDERS_PER_CUSTOMER,
    )


class InvalidPeriodError(PayanError):
    code = "INVALID_PERIOD"
    status = 422
    text = _("The period ends before it starts.")


class InvalidAmountError(PayanError):
    code = "INVALID_AMOUNT"
    status = 422
    text = _("The amount must be more than zero, in rupees and whole paise.")


class InvalidPayeeError(PayanError):
    code = "INVALID_PAYEE"
    status = 422
    text = _("You cannot pay your own account.")


class LimitExceededError(PayanError):
    code = "LIMIT_EXCEEDED"
    status = 422


class InsufficientFundsError(PayanError):
    code = "INSUFFICIENT_FUNDS"
    status = 409


class PaymentExpiredError(PayanError):
    code = "PAYMENT_EXPIRED"
    status = 410
    text = _("This confirmation has expired, and no money was sent. Please start again.")


class PaymentCancelledError(PayanError):
    code = "PAYMENT_CANCELLED"
    status = 409
    text = _("This payment was cancelled, so it cannot be confirmed.")


class PaymentCompletedError(PayanError):
    code = "PAYMENT_COMPLETED"
    status = 409
    text = _("This payment is already confirmed, so it cannot be cancelled.")


class InvalidPinError(PayanError):
    code = "INVALID_PIN"
    status = 422
    text = _("A PIN has 4 or 6 digits.")


class WrongPinError(PayanError):
    code = "WRONG_PIN"
    status = 403

    def __init__(self, tries_left: int) -> None:
        self.tries_left = tries_left
        super().__init__(_("That PIN is wrong. Tries left: {count}.", count=tries_left))


class PinLockedError(PayanError):
    code = "PIN_LOCKED"
    status = 423

    def __init__(self, until: datetime, now: datetime) -> None:
        self.until = until
        self._seconds = ceil((until - now).total_seconds())
        super().__init__(
            _(
                "Too many wrong PINs. Payments are locked for {minutes} min, until {time} IST.",
                minutes=ceil(self._seconds / 60),
                time=f"{until.astimezone(BANK_ZONE):%H:%M}",
            )
        )

    @property
    def headers(self) -> dict[str, str]:
        return {"Retry-After": str(self._seconds)}
