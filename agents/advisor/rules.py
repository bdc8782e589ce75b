"""Applies the eligibility rules of data/advisor/rules.toml, and says why for each product."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from decimal import Decimal
from enum import IntEnum
from functools import cache
from typing import Literal, NamedTuple, get_args

from pydantic import BaseModel, ConfigDict

from agents.advisor.product import Product, ProductType, Written
from agents.advisor.profile import Profile, Slot
from agents.banking_guides.guides import all_guides
from services.bundled import read_toml
from services.language import Language, Text, _

Status = Literal["eligible", "not_eligible", "unknown"]

_ALSO_SAID = ("deposit", "employment_type")
"""A product's own conditions that are named even when one of our rules has failed."""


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


class Fit(IntEnum):
    """Best first. No product is recommended over one that fits better."""

    PLAIN = 0
    DETAILS_MISSING = 1
    CIRCUMSTANCE_UNTOLD = 2
    NOT_YET = 3
    NEVER = 4


@dataclass(frozen=True)
class Assessment:
    """An indication, never an approval."""

    product: Product
    status: Status
    reasons: list[Text]
    to_change: list[Text]
    missing: list[Slot] = field(default_factory=list)
    """Answers that would settle an unknown status. Empty if no rule decides the product."""
    out_of_reach: bool = False
    """It fails none of our rules, but a condition of its own cannot be met."""
    fit: Fit = Fit.PLAIN
    unmet: list[Text] = field(default_factory=list)
    """The conditions that failed."""

    @property
    def label(self) -> Text:
        if self.out_of_reach:
            return _("Out of reach")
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
    lasting: bool = False
    """Whether a failure is for good, as being too old is."""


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
    return profile.deposit is not None and (product.opening_amount or 0) > profile.deposit


def conditions(product: Product, *, with_opening: bool = False) -> list[Text]:
    """Who may hold the product: our rule for its type, and its own terms."""
    rule, nobody = rule_for(product.type), Profile()
    said = [check.condition for check in _checks(rule, nobody, product)] if rule else []
    if product.holder:
        said.append(_holder(product))
    else:
        said += [check.condition for check in _age_checks(product, nobody)]
    if with_opening:
        said += [check.condition for check in _opening_check(product, nobody)]
    return [each for at, each in enumerate(said) if each not in said[:at]]


def _assess(profile: Profile, product: Product) -> Assessment:
    rule, notes = rule_for(product.type), list(_providers_terms(product))
    checks = list(_checks(rule, profile, product)) if rule else []
    own = list(_own_checks(product, profile))
    if failed := [check for check in checks + own if check.met is False]:
        passes = all(check.met is not False for check in checks)
        if not passes:
            failed = [check for check in failed if check in checks or check.slot in _ALSO_SAID]
        return Assessment(
            product,
            "not_eligible",
            [*(_("Not met: {condition}.", condition=check.condition) for check in failed), *notes],
            [check.remedy for check in failed if check.remedy],
            out_of_reach=passes,
            fit=Fit.NEVER if any(check.lasting for check in failed) else Fit.NOT_YET,
            unmet=[check.condition for check in failed],
        )
    # Few people say what they have in hand, so an opening amount is stated rather than asked for.
    opening = [c.condition for c in own if c.met is None and c.slot == "deposit"]
    notes = [*(_("It also needs {condition}.", condition=each) for each in opening), *notes]
    unknown = [c for c in own if c.met is None and c.slot != "deposit"]
    if rule is None:
        reasons = [_("No rule of ours decides this product. The provider sets its own conditions.")]
        fit = Fit.DETAILS_MISSING if unknown else Fit.PLAIN
        if product.only_for and product.only_for not in profile.circumstances:
            fit = Fit.CIRCUMSTANCE_UNTOLD
            reasons.append(_("Conditions: {conditions}.", conditions=conditions(product)))
        return Assessment(product, "unknown", reasons + notes, [], fit=fit)
    if unknown := [check for check in checks if check.met is None] or unknown:
        reasons = [_("Not known yet: {condition}.", condition=c.condition) for c in unknown]
        missing = list(dict.fromkeys(check.slot for check in unknown))
        # A recommendation states the need for a salary, so it need not wait to be told of one.
        is_stated = product.salaried_only and missing == ["employment_type"]
        fit = Fit.PLAIN if is_stated else Fit.DETAILS_MISSING
        return Assessment(product, "unknown", reasons + notes, [], missing, fit=fit)
    reason = _("Met: {conditions}.", conditions=[check.condition for check in checks])
    return Assessment(product, "eligible", [reason, *notes], [])


def _age_checks(limits: Rule | Product, profile: Profile) -> Iterator[_Check]:
    age = profile.age
    if limits.min_age is not None:
        yield _Check(
            "age",
            _("age {age} or over", age=limits.min_age),
            None if age is None else age >= limits.min_age,
            _("Needs you to turn {age}.", age=limits.min_age),
        )
    if limits.max_age is not None:
        yield _Check(
            "age",
            _("age {age} or under", age=limits.max_age),
            None if age is None else age <= limits.max_age,
            _("No other change lifts the age limit of {age}.", age=limits.max_age),
            lasting=True,
        )


def _income_check(limits: Rule | Product, profile: Profile, product: Product) -> Iterator[_Check]:
    income = profile.income_monthly
    if (least := limits.min_income_monthly) is not None:
        yield _Check(
            "income_monthly",
            _("an income of at least {amount} a month", amount=product.money(least)),
            None if income is None else income >= least,
            _("Needs {amount} more a month.", amount=product.money(least - (income or 0))),
        )


def _salary_check(profile: Profile) -> _Check:
    met = profile.employment_type == "salaried" if profile.knows("employment_type") else None
    return _Check("employment_type", _("a salaried job"), met, _("Needs a salaried job."))


def _checks(rule: Rule, profile: Profile, product: Product) -> Iterator[_Check]:
    deposit = profile.deposit
    yield from _age_checks(rule, profile)
    yield from _income_check(rule, profile, product)
    if rule.salaried:
        yield _salary_check(profile)
    if (least := rule.min_deposit) is not None:
        yield _Check(
            "deposit",
            _("a deposit of at least {amount}", amount=product.money(least)),
            None if deposit is None else deposit >= least,
            _("Needs {amount} more to deposit.", amount=product.money(least - (deposit or 0))),
        )


def _own_checks(product: Product, profile: Profile) -> Iterator[_Check]:
    """What the product itself asks, whatever our rule for its type says."""
    yield from _age_checks(product, profile)
    yield from _income_check(product, profile, product)
    yield from _opening_check(product, profile)
    if product.salaried_only:
        yield _salary_check(profile)
    if product.only_for in profile.ruled_out:
        yield _Check("age", _holder(product), False, lasting=True)
    if product.amount_per == "month" and product.category != "credit" and product.min_amount:
        means = (profile.income_monthly, profile.deposit)
        if all(each is not None and each < product.min_amount for each in means):
            instalment = _("{amount} each month", amount=product.money(product.min_amount))
            yield _Check("income_monthly", instalment, False)


def _opening_check(product: Product, profile: Profile) -> Iterator[_Check]:
    rule, least, deposit = rule_for(product.type), product.opening_amount, profile.deposit
    if least and not (rule and rule.min_deposit and rule.min_deposit >= least):
        yield _Check(
            "deposit",
            _("{amount} to open it", amount=product.money(least)),
            None if deposit is None else not beyond_deposit(product, profile),
            _("Needs {amount} more to deposit.", amount=product.money(least - (deposit or 0))),
        )


def _holder(product: Product) -> Text:
    return Written(product.holder[Language.ENGLISH], versions=product.holder)


def _providers_terms(product: Product) -> Iterator[Text]:
    for fact in all_guides()[product.guide].facts_on("eligibility") if product.guide else ():
        yield _(
            "The provider's own terms: {terms} ({source})",
            terms=Written(fact.text[Language.ENGLISH], versions=fact.text),
            source=[source.title for source in fact.sources],
        )
