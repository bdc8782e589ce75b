"""Applies the eligibility rules of data/advisor/rules.toml, and says why for each product."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cache
from typing import Literal, NamedTuple, get_args

from pydantic import BaseModel, ConfigDict

from agents.advisor.product import Product, ProductType, Written
from agents.advisor.profile import Profile, Slot
from agents.banking_guides.guides import all_guides
from services.bundled import read_toml
from services.language import Language, Text, _

Status = Literal["eligible", "not_eligible", "unknown"]


class Rule(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    types: tuple[ProductType, ...]
    salaried: bool = False
    min_age: int | None = None
    max_age: int | None = None
    min_income_monthly: Decimal | None = None
    min_deposit: Decimal | None = None

    @property
    def slots(self) -> set[Slot]:
        used: dict[Slot, bool] = {
            "age": self.min_age is not None or self.max_age is not None,
            "income_monthly": self.min_income_monthly is not None,
            "employment_type": self.salaried,
            "deposit": self.min_deposit is not None,
        }
        return {slot for slot, is_used in used.items() if is_used}


@dataclass(frozen=True)
class Assessment:
    """An indication, never an approval."""

    product: Product
    status: Status
    reasons: list[Text]
    to_change: list[Text]
    missing: list[Slot] = field(default_factory=list)
    """Answers that would settle an unknown status. Empty if no rule decides the product."""

    @property
    def label(self) -> Text:
        if self.status == "eligible":
            return _("Meets our rule")
        if self.status == "not_eligible":
            return _("Does not meet our rule")
        return _("More details needed") if self.missing else _("No rule of ours decides")


class _Check(NamedTuple):
    slot: Slot
    condition: Text
    met: bool | None
    remedy: Text | None = None


@cache
def all_rules() -> tuple[Rule, ...]:
    return tuple(Rule(**entry) for entry in read_toml("advisor/rules.toml")["rule"])


def rule_for(kind: ProductType) -> Rule | None:
    return next((rule for rule in all_rules() if kind in rule.types), None)


def slots_needed(types: Iterable[ProductType]) -> list[Slot]:
    """What the rules for these types read, in the order to ask."""
    used = {slot for kind in types if (rule := rule_for(kind)) for slot in rule.slots}
    return [slot for slot in get_args(Slot) if slot in used]


def permitted(products: Iterable[Product], shariah_only: bool) -> list[Product]:
    """Without the products that the Shariah preference excludes."""
    return [p for p in products if p.shariah_compliant or not shariah_only]


def assess(profile: Profile, products: Iterable[Product]) -> list[Assessment]:
    return [_assess(profile, product) for product in permitted(products, profile.shariah_only)]


def beyond_deposit(product: Product, profile: Profile) -> bool:
    """Whether opening the product takes more than the customer has. It decides no rule."""
    if product.category == "credit" or product.amount_per or profile.deposit is None:
        return False
    return product.min_amount is not None and product.min_amount > profile.deposit


def _assess(profile: Profile, product: Product) -> Assessment:
    notes = list(_own_terms(product, profile))
    if (rule := rule_for(product.type)) is None:
        reason = _("No rule of ours decides this product. The provider sets its own conditions.")
        return Assessment(product, "unknown", [reason, *notes], [])
    checks = list(_checks(rule, profile, product))
    if failed := [check for check in checks if check.met is False]:
        reasons = [_("Not met: {condition}.", condition=check.condition) for check in failed]
        remedies = [check.remedy for check in failed if check.remedy]
        return Assessment(product, "not_eligible", reasons + notes, remedies)
    if unknown := [check for check in checks if check.met is None]:
        reasons = [_("Not known yet: {condition}.", condition=c.condition) for c in unknown]
        missing = list(dict.fromkeys(check.slot for check in unknown))
        return Assessment(product, "unknown", reasons + notes, [], missing)
    reason = _("Met: {conditions}.", conditions=[check.condition for check in checks])
    return Assessment(product, "eligible", [reason, *notes], [])


def _checks(rule: Rule, profile: Profile, product: Product) -> Iterator[_Check]:
    age, income, deposit = profile.age, profile.income_monthly, profile.deposit
    if rule.min_age is not None:
        yield _Check(
            "age",
            _("age {age} or over", age=rule.min_age),
            None if age is None else age >= rule.min_age,
            _("Needs you to turn {age}.", age=rule.min_age),
        )
    if rule.max_age is not None:
        yield _Check(
            "age",
            _("age {age} or under", age=rule.max_age),
            None if age is None else age <= rule.max_age,
            _("No other change lifts the age limit of {age}.", age=rule.max_age),
        )
    if (least := rule.min_income_monthly) is not None:
        yield _Check(
            "income_monthly",
            _("an income of at least {amount} a month", amount=product.money(least)),
            None if income is None else income >= least,
            _("Needs {amount} more a month.", amount=product.money(least - (income or 0))),
        )
    if rule.salaried:
        work = profile.employment_type
        met = None if work is None else work == "salaried"
        yield _Check("employment_type", _("a salaried job"), met, _("Needs a salaried job."))
    if (least := rule.min_deposit) is not None:
        yield _Check(
            "deposit",
            _("a deposit of at least {amount}", amount=product.money(least)),
            None if deposit is None else deposit >= least,
            _("Needs {amount} more to deposit.", amount=product.money(least - (deposit or 0))),
        )


def _own_terms(product: Product, profile: Profile) -> Iterator[Text]:
    rule = rule_for(product.type)
    said_by_rule = rule is not None and rule.min_deposit == product.min_amount
    if product.min_amount and beyond_deposit(product, profile) and not said_by_rule:
        amount = product.money(product.min_amount)
        yield _("Opening it takes {amount}, which is more than your deposit.", amount=amount)
    for fact in all_guides()[product.guide].facts_on("eligibility") if product.guide else ():
        yield _(
            "The provider's own terms: {terms} ({source})",
            terms=Written(fact.text[Language.ENGLISH], versions=fact.text),
            source=[source.title for source in fact.sources],
        )
