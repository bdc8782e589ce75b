"""Words who may hold a product, so that none is suggested without its conditions."""

from collections.abc import Iterable

from agents.advisor import terms
from agents.advisor.product import Product
from agents.advisor.profile import Profile
from agents.advisor.rules import Assessment, Fit, conditions
from services.language import Text, _

HOLDER = _("Who can hold it")
GIRL_CHILD_AGE = 10
"""The age by which an account for a girl child must have been opened."""

Group = tuple[list[Product], list[Text]]


def holder_cell(product: Product) -> Text:
    asked = conditions(product)
    return Text("{asked}", {"asked": asked}) if asked else terms.NOT_STATED


def by_conditions(products: Iterable[Product], *, with_opening: bool = False) -> list[Group]:
    return _grouped((each, conditions(each, with_opening=with_opening)) for each in products)


def needs(
    products: list[Product], *, with_opening: bool = False, of_more: bool = False
) -> list[Text]:
    """One sentence for each set of conditions. "Each" is not said of a few out of more."""
    return [
        _("Conditions for each: {conditions}.", conditions=asked)
        if len(sharing) == len(products) > 1 and not of_more
        else _("Conditions for {names}: {conditions}.", names=_titles(sharing), conditions=asked)
        for sharing, asked in by_conditions(products, with_opening=with_opening)
    ]


def held_back(assessments: Iterable[Assessment]) -> list[Text]:
    """Names each product that the person cannot have, with the condition that is not met."""
    return [
        _("Out of reach: {names}. Not met: {conditions}.", names=_titles(sharing), conditions=unmet)
        for sharing, unmet in _grouped((each.product, each.unmet) for each in assessments)
    ]


def open_to(assessments: Iterable[Assessment], profile: Profile) -> list[str]:
    """The names of the products that nothing known about the person rules out."""
    too_old = profile.age is not None and profile.age >= GIRL_CHILD_AGE
    return [
        each.product.name
        for each in assessments
        if each.fit < Fit.NOT_YET
        and not (too_old and each.product.only_for == "girl_child" and each.fit is not Fit.PLAIN)
    ]


def _grouped(entries: Iterable[tuple[Product, list[Text]]]) -> list[Group]:
    groups: dict[tuple[str, ...], Group] = {}
    for product, said in entries:
        if said:
            groups.setdefault(tuple(map(str, said)), ([], said))[0].append(product)
    return list(groups.values())


def _titles(products: list[Product]) -> list[Text]:
    return [product.title for product in products]
