"""What a banking product is, whichever market or file it comes from."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from enum import StrEnum
from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, ValidationInfo, field_validator, model_validator

from agents.banking_guides.guides import Circumstance, Source
from services.amounts.money import format_money
from services.language import Language, Text, _

Market = Literal["IN", "BD"]
Category = Literal["deposit", "credit", "investment"]
Kind = Literal["deposit", "loan", "card", "investment"]
CardTier = Literal["Classic", "Gold", "Platinum", "Signature", "Infinite"]
CURRENCIES: dict[str, str] = {"IN": "INR", "BD": "BDT"}

Money = Annotated[Decimal, Field(ge=0, le=10**12, decimal_places=2)]
Rate = Annotated[Decimal, Field(ge=0, le=100, decimal_places=4)]
Age = Annotated[int, Field(ge=0, le=120)]
Months = Annotated[int, Field(ge=1, le=1200)]


class ProductType(StrEnum):
    SAVINGS_ACCOUNT = "savings_account"
    DPS = "dps"
    MONTHLY_SIP = "monthly_sip"
    CREDIT_CARD = "credit_card"
    PERSONAL_LOAN = "personal_loan"
    INVESTMENT_ACCOUNT = "investment_account"
    WEALTH_MANAGEMENT = "wealth_management"
    FIXED_DEPOSIT_PREMIUM = "fixed_deposit_premium"
    FIXED_DEPOSIT = "fixed_deposit"
    SAVINGS_SCHEME = "savings_scheme"
    PENSION = "pension"
    TAX_SAVING_FUND = "tax_saving_fund"
    HOME_LOAN = "home_loan"
    GOLD_LOAN = "gold_loan"
    EDUCATION_LOAN = "education_loan"
    BUSINESS_LOAN = "business_loan"
    PROPERTY_LOAN = "property_loan"

    @property
    def label(self) -> Text:
        return _LABELS[self]

    @property
    def category(self) -> Category:
        if self == "credit_card" or self.endswith("_loan"):
            return "credit"
        return "deposit" if self in _DEPOSITS else "investment"


_DEPOSITS = {"savings_account", "dps", "fixed_deposit_premium", "fixed_deposit", "savings_scheme"}
_LABELS = {
    "savings_account": _("Savings account"),
    "dps": _("Recurring deposit (DPS or RD)"),
    "monthly_sip": _("Monthly investment plan (SIP)"),
    "credit_card": _("Credit card"),
    "personal_loan": _("Personal loan"),
    "investment_account": _("Investment account"),
    "wealth_management": _("Wealth management"),
    "fixed_deposit_premium": _("Premium fixed deposit"),
    "fixed_deposit": _("Fixed deposit"),
    "savings_scheme": _("Government savings scheme"),
    "pension": _("Pension"),
    "tax_saving_fund": _("Tax-saving fund"),
    "home_loan": _("Home loan"),
    "gold_loan": _("Gold loan"),
    "education_loan": _("Education loan"),
    "business_loan": _("Business loan"),
    "property_loan": _("Loan against property"),
}


@dataclass(frozen=True)
class Written(Text):
    """Text that brings its own translations, as data does. Braces in it are only braces."""

    versions: Mapping[Language, str] = field(default_factory=dict)

    def render(self, language: Language) -> str:
        return self.versions.get(language, self.template)


class Product(BaseModel):
    """A figure of None is one that the source does not state. It is never read as zero."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    id: str = Field(min_length=1, max_length=120)
    market: Market
    type: ProductType
    name: str = Field(min_length=1, max_length=120)
    local_names: dict[Language, str] = {}
    aliases: tuple[str, ...] = ()
    summary: dict[Language, Annotated[str, Field(max_length=400)]] = {}
    shariah_compliant: bool = False
    rate: Rate | None = None
    """Per cent a year: earned on a deposit, paid on credit. The low end, if there is a range."""
    rate_max: Rate | None = None
    rate_date: str | None = None
    rate_fictional: bool = False
    min_amount: Money | None = None
    max_amount: Money | None = None
    amount_per: Literal["month", "year"] | None = None
    annual_fee: Money | None = None
    min_months: Months | None = None
    max_months: Months | None = None
    tenure_fictional: bool = False
    max_income_multiple: int | None = None
    exit_age: Age | None = None
    tax_deduction: bool = False
    min_age: Age | None = None
    max_age: Age | None = None
    min_income_monthly: Money | None = None
    salaried_only: bool = False
    only_for: Circumstance | None = None
    holder: dict[Language, str] = {}
    """Who may hold it, in words that cover the five fields above."""
    card_tier: CardTier | None = None
    premium: bool = False
    fictional: bool = False
    citation: Source
    """Where the rate comes from."""
    sources: tuple[Source, ...] = ()
    guide: str | None = None
    """The id of the banking guide that holds this product's facts, if one does."""

    @field_validator("rate_max", "max_amount", "max_months", "max_age")
    @classmethod
    def _not_below_its_minimum(cls, value: Any, info: ValidationInfo) -> Any:
        name = "rate" if info.field_name == "rate_max" else f"min{str(info.field_name)[3:]}"
        low = info.data.get(name)
        if value is not None and low is not None and value < low:
            raise ValueError(f"It is below {name}")
        return value

    @model_validator(mode="after")
    def _range_has_a_start(self) -> Self:
        if self.rate is None and self.rate_max is not None:
            raise ValueError("rate_max needs a rate")
        return self

    def __hash__(self) -> int:
        return hash((self.market, self.id))

    @property
    def currency(self) -> str:
        return CURRENCIES[self.market]

    @property
    def category(self) -> Category:
        return self.type.category

    @property
    def kind(self) -> Kind:
        """Products of different kinds do different jobs, so neither can be the better one."""
        category = self.category
        if category != "credit":
            return category
        return "card" if self.type == "credit_card" else "loan"

    @property
    def opening_amount(self) -> Decimal | None:
        """The sum needed in hand. An instalment is not one, nor is the smallest loan."""
        return None if self.category == "credit" or self.amount_per else self.min_amount

    @property
    def is_market_linked(self) -> bool:
        return self.category == "investment" and self.rate is None

    @property
    def rate_provisional(self) -> bool:
        """Derived, so that no file can present a share of profit as a promised rate."""
        return self.shariah_compliant and self.category != "credit" and self.rate is not None

    @property
    def title(self) -> Text:
        return Written(self.name, versions=self.local_names)

    def name_in(self, language: Language) -> str:
        return self.local_names.get(language, self.name)

    def summary_in(self, language: Language) -> str:
        return self.summary.get(language) or self.summary.get(Language.ENGLISH, "")

    def money(self, amount: Decimal) -> str:
        return format_money(amount, self.currency)
