"""Which products a request is about, and how they are named in a reply."""

from collections.abc import Iterable

from agents.advisor.consultation import Consultation, Goal
from agents.advisor.parsing.request import VARIANTS
from agents.advisor.product import Product, ProductType
from agents.advisor.products import ProductCatalogue
from services.language import Language, Text, _


def in_scope(goal: Goal, consultation: Consultation, catalogue: ProductCatalogue) -> list[Product]:
    return list(filter(goal.limits.allow, _of_the_subject(goal, consultation, catalogue)))


def scope_said(goal: Goal, consultation: Consultation, catalogue: ProductCatalogue) -> list[Text]:
    """Whose details the answer rests on, and what it leaves out."""
    said = goal.limits.read_back(catalogue.of(consultation.market), consultation.market)
    if consultation.other is not None:
        said.insert(0, _("This is for the person you named, so it goes by their details."))
    return said


def _of_the_subject(
    goal: Goal, consultation: Consultation, catalogue: ProductCatalogue
) -> list[Product]:
    """By the narrowest thing that was said: names, then types, then a category."""
    products = catalogue.of(consultation.market)
    if named := [product for name in goal.named for product in products if product.id == name]:
        besides = types_besides(goal, named)
        return named + [product for product in products if product.type in besides]
    if goal.types:
        return [product for product in products if product.type in goal.types]
    return [product for product in products if goal.category in (None, product.category)]


def types_besides(goal: Goal, named: list[Product]) -> list[ProductType]:
    """The card of "PPF and a credit card", but not every loan for "the Quick Loan"."""
    covered = {each for p in named for each in (p.type, *VARIANTS.get(p.type, ()))}
    loans = {kind for kind in ProductType if kind.endswith("_loan")}
    if covered & loans and loans.issubset(goal.types):
        covered |= loans
    return [kind for kind in goal.types if kind not in covered]


def shariah_only(goal: Goal, consultation: Consultation) -> bool:
    """By the standing preference, or for this request alone."""
    return goal.islamic or consultation.profile.shariah_only


def names(products: Iterable[Product], language: Language) -> list[str]:
    return [product.name_in(language) for product in products]


def nothing_found(goal: Goal, consultation: Consultation) -> Text:
    if goal.limits:
        return _("No product of mine meets all of that. Ask again with fewer conditions.")
    if shariah_only(goal, consultation):
        return _("I have no Shariah-compliant product of that kind in this market.")
    return _("I have no product of that kind in this market.")


def caveats(products: list[Product]) -> list[Text]:
    said = []
    if provisional := [product.title for product in products if product.rate_provisional]:
        said.append(
            _(
                "The profit rate of {names} is provisional: the bank pays a share of what it "
                "earns.",
                names=provisional,
            )
        )
    return said + fictional_caveat(products)


def fictional_caveat(products: Iterable[Product]) -> list[Text]:
    if any(product.fictional or product.rate_fictional for product in products):
        return [_("Products and rates marked as fictional are examples, not offers.")]
    return []
