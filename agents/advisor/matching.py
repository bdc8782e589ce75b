"""Ranks products by their fit to a request and to the person who made it."""

from collections import Counter
from collections.abc import Iterable

from agents.advisor.criteria import criteria_for
from agents.advisor.parsing.request import Request
from agents.advisor.product import Product
from agents.advisor.profile import Profile
from agents.advisor.rules import Fit, assess


def rank(products: Iterable[Product], request: Request, profile: Profile) -> list[Product]:
    """The products that answer the request, best first. Those out of reach come last."""
    assessments = assess(profile, (p for p in products if _answers(p, request)))
    found = [assessment.product for assessment in assessments]
    criteria = criteria_for(found, request.wishes)
    standing = {
        each.product: (
            each.fit >= Fit.NOT_YET,
            "premium" in request.wishes and not each.product.premium,
            each.fit,
            # A wish is for the best figure, whoever decides on the application.
            each.status != "eligible" and not request.wishes,
        )
        for each in assessments
    }
    found.sort(key=lambda p: (standing[p], [criterion.cost(p) for criterion in criteria]))
    if request.wishes:
        return found
    # With no wish to go by, show the best of each type before the second best of any.
    seen: Counter[str] = Counter()
    place = {}
    for product in found:
        place[product] = seen[product.type]
        seen[product.type] += 1
    return sorted(found, key=lambda product: (standing[product], place[product]))


def _answers(product: Product, request: Request) -> bool:
    if request.islamic and not product.shariah_compliant:
        return False
    if request.types:
        return product.type in request.types
    return request.category in (None, product.category)
