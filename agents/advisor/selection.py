"""Which products a request is about, and how they are named in a reply."""

from collections.abc import Iterable
from decimal import Decimal

from agents.advisor.consultation import Consultation, Goal
from agents.advisor.parsing.request import LOANS, VARIANTS
from agents.advisor.product import Product, ProductType, Written
from agents.advisor.products import ProductCatalogue
from agents.advisor.profile import Profile
from agents.advisor.rules import permitted
from agents.banking_guides.guides import Guide
from services.language import Language, Text, _


def in_scope(goal: Goal, consultation: Consultation, catalogue: ProductCatalogue) -> list[Product]:
    allowed = filter(goal.limits.allow, _of_the_subject(goal, consultation, catalogue))
    return [p for p in allowed if _lends_only(p, goal, consultation.advised) is None]


def scope_said(goal: Goal, consultation: Consultation, catalogue: ProductCatalogue) -> list[Text]:
    """Whose details the answer rests on, and what it leaves out."""
    said = goal.limits.read_back(catalogue.of(consultation.market), consultation.market)
    wanted = permitted(
        _of_the_subject(goal, consultation, catalogue), shariah_only(goal, consultation)
    )
    barred = [p.title for p in wanted if p.id in goal.named and not goal.limits.allow(p)]
    if barred and not goal.limits.excludes:
        said.append(_("That rules out {names}.", names=barred))
    said += [
        _(
            "I left out {name}, which lends at most {amount} on this income.",
            name=p.title,
            amount=p.money(most),
        )
        for p in wanted
        if (most := _lends_only(p, goal, consultation.advised)) is not None
    ]
    if consultation.other is not None:
        said.insert(0, _("This is for the person you named, so it goes by their details."))
    return said


def _lends_only(product: Product, goal: Goal, profile: Profile) -> Decimal | None:
    """The most that the income supports, if that is less than the loan asked for."""
    if not (product.max_income_multiple and profile.income_monthly and goal.limits.loan):
        return None
    most = product.max_income_multiple * profile.income_monthly
    return most if most < goal.limits.loan else None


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
    if goal.saving:
        return [product for product in products if product.category != "credit"]
    return [product for product in products if goal.category in (None, product.category)]


def types_besides(goal: Goal, named: list[Product]) -> list[ProductType]:
    """The card of "PPF and a credit card", but not every loan for "the Quick Loan"."""
    covered = {each for p in named for each in (p.type, *VARIANTS.get(p.type, ()))}
    if any(p.amount_per == "month" and p.category == "deposit" for p in named):
        covered.add(ProductType.DPS)
    if covered.intersection(LOANS) and set(LOANS).issubset(goal.types):
        covered.update(LOANS)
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


def not_shariah(guides: Iterable[Guide], consultation: Consultation) -> list[Text]:
    """A guide explains a conventional product to anyone, but must not pass for a match."""
    goal = consultation.goal
    titles = [Written(g.name[Language.ENGLISH], versions=g.name) for g in guides if g.is_product]
    if titles and (consultation.profile.shariah_only or (goal and goal.islamic)):
        return [
            _(
                "You asked for Shariah-compliant products. Not listed as such: {names}.",
                names=titles,
            )
        ]
    return []


def over_the_cap(products: Iterable[Product], profile: Profile) -> list[Text]:
    """For a product that cannot take the whole of the sum in hand."""
    return [
        _("{name} takes at most {amount} a year.", name=p.title, amount=p.money(p.max_amount))
        for p in products
        if p.amount_per == "year" and p.max_amount and p.max_amount < (profile.deposit or 0)
    ]


def caveats(products: list[Product]) -> list[Text]:
    said = []
    if linked := [product.title for product in products if product.is_market_linked]:
        said.append(_("No fixed rate, and the value can fall: {names}.", names=linked))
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
