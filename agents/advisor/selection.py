"""Which products a request is about, and how they are named in a reply."""

from collections.abc import Iterable

from agents.advisor.consultation import Consultation, Goal
from agents.advisor.product import Product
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
        return named
    if goal.types:
        return [product for product in products if product.type in goal.types]
    return [product for product in products if goal.category in (None, product.category)]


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
    if any(product.fictional or product.rate_fictional for product in products):
        said.append(_("Products and rates marked as fictional are examples, not offers."))
    return said
