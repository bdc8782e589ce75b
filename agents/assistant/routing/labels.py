"""What a message can ask for, and the intent and action under which the API reports it."""

from enum import StrEnum, auto


class Label(StrEnum):
    BALANCE = auto()
    TRANSACTIONS = auto()
    SPENDING = auto()
    STATEMENT = auto()
    BENEFICIARIES = auto()
    REMINDER_ADD = auto()
    REMINDER_LIST = auto()
    REMINDER_CANCEL = auto()
    TRANSFER = auto()
    UPI_PAY = auto()
    MANDATE_CREATE = auto()
    MANDATE_LIST = auto()
    MANDATE_REVOKE = auto()
    LOAN = auto()
    INVESTMENT = auto()
    LOST_CARD = auto()
    FRAUD = auto()
    PIN_CHANGE = auto()
    CARD_DECLINED = auto()
    PAYMENT_FAILED = auto()
    SUPPORT_OTHER = auto()
    CARD_BENEFITS = auto()
    ADVICE_EXPLORE = auto()
    ADVICE_ELIGIBILITY = auto()
    ADVICE_COMPARE = auto()
    ADVICE_EXPLAIN = auto()
    GREETING = auto()
    THANKS = auto()
    FEEDBACK = auto()
    UNCLEAR_BANKING = auto()
    OUT_OF_SCOPE = auto()

    @property
    def intent(self) -> str:
        return self._reported_as[0]

    @property
    def action(self) -> str:
        return self._reported_as[1]

    @property
    def starts_payment(self) -> bool:
        return self in {Label.TRANSFER, Label.UPI_PAY, Label.MANDATE_CREATE}

    @property
    def _reported_as(self) -> tuple[str, str]:
        return _REPORTED_AS.get(self, ("general_faq", self.value))


_REPORTED_AS = {
    Label.BALANCE: ("banking_operation", "balance"),
    Label.TRANSACTIONS: ("banking_operation", "transactions"),
    Label.SPENDING: ("banking_operation", "spending"),
    Label.STATEMENT: ("banking_operation", "statement"),
    Label.BENEFICIARIES: ("banking_operation", "beneficiaries"),
    Label.REMINDER_ADD: ("banking_operation", "reminders"),
    Label.REMINDER_LIST: ("banking_operation", "reminders"),
    Label.REMINDER_CANCEL: ("banking_operation", "reminders"),
    Label.TRANSFER: ("banking_operation", "transfer"),
    Label.UPI_PAY: ("upi_payment", "pay"),
    Label.MANDATE_CREATE: ("upi_payment", "mandate_create"),
    Label.MANDATE_LIST: ("upi_payment", "mandate_list"),
    Label.MANDATE_REVOKE: ("upi_payment", "mandate_revoke"),
    Label.LOAN: ("loan_inquiry", "answer"),
    Label.INVESTMENT: ("investment_inquiry", "answer"),
    Label.SUPPORT_OTHER: ("general_faq", "support"),
    Label.CARD_BENEFITS: ("card_benefits", "find"),
    Label.ADVICE_EXPLORE: ("product_advice", "explore"),
    Label.ADVICE_ELIGIBILITY: ("product_advice", "eligibility"),
    Label.ADVICE_COMPARE: ("product_advice", "compare"),
    Label.ADVICE_EXPLAIN: ("product_advice", "explain"),
    Label.GREETING: ("greeting", "greet"),
    Label.THANKS: ("greeting", "thanks"),
    Label.FEEDBACK: ("feedback", "record"),
    Label.UNCLEAR_BANKING: ("general_faq", "clarify"),
    Label.OUT_OF_SCOPE: ("out_of_scope", "decline"),
}
"""Any other label is a `general_faq`, with its own name as the action."""
