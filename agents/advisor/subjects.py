"""Settles what a request and its sum are about, where the words alone do not say."""

from dataclasses import replace

from agents.advisor.consultation import Consultation, Goal
from agents.advisor.limits import Limits
from agents.advisor.parsing.answers import ParsedAnswers
from agents.advisor.parsing.marks import marks_in
from agents.advisor.parsing.request import LOANS, Request
from agents.advisor.parsing.terms_wanted import bare_sum, spare_sum
from agents.advisor.product import Product, ProductType


def settled(
    text: str,
    request: Request,
    limits: Limits,
    parsed: ParsedAnswers,
    consultation: Consultation,
    products: list[Product],
) -> Request:
    if request.types or request.saving:
        return request
    has_money = "deposit" in parsed.values or limits.instalment
    # Someone who would "invest 1 lakh for 6 months" does not mean funds alone.
    if request.category == "investment" and (has_money or limits.months or limits.no_risk):
        return replace(request, category=None, saving=True)
    is_plain = not (request.islamic or consultation.profile.shariah_only or has_money or limits)
    if request.category == "deposit" and is_plain and _names_the_schemes(text, products):
        return replace(request, types=(ProductType.SAVINGS_SCHEME,))
    asks_what_to_do = any(mark.kind == "what_to_do" for mark in marks_in(text, "request"))
    if has_money and asks_what_to_do and not request.category:
        return replace(request, intent="explore", saving=True)
    if request.category or consultation.goal or request.intent not in (None, "explore"):
        return request
    left_out = {*limits.types, *(p.type for p in products if p.id in limits.ids)}
    if left_out and left_out < set(LOANS):
        return replace(request, category="credit", types=LOANS)
    only_money = has_money and (request.intent or parsed.values.keys() <= {"deposit"})
    wants_a_return = limits.no_risk or "high_return" in request.wishes
    leaves_savings = left_out and all(kind.category != "credit" for kind in left_out)
    if only_money or wants_a_return or leaves_savings:
        return replace(request, intent="explore", saving=True)
    return request


def amount_for_the_goal(text: str, consultation: Consultation) -> Limits:
    """After a list, a bare sum is the loan or the instalment, unless it corrects an income."""
    goal = consultation.goal
    if goal is None or goal.intent == "eligibility" or consultation.asked:
        return Limits()
    corrects = consultation.answered == "income_monthly" and not goal.limits.loan
    if corrects or (said := bare_sum(text)) is None:
        return Limits()
    if said.period:
        return Limits(instalment=said.number.value if goal.places_money else None)
    return Limits(loan=said.number.value if _are_loans(goal.types) else None)


def sum_to_borrow(text: str, request: Request, parsed: ParsedAnswers) -> Limits:
    spare = spare_sum(text) if _are_loans(request.types) else None
    return Limits(loan=None if spare in parsed.values.values() else spare)


def for_a_lump_sum(goal: Goal, parsed: ParsedAnswers, products: list[Product]) -> Goal:
    """A sum in hand does not go into a monthly plan, unless nothing else was asked for."""
    is_mixed = len({product.amount_per == "month" for product in products}) > 1
    is_choosing = goal.intent in ("explore", "compare") and not goal.limits.instalment
    if not (parsed.values.get("deposit") and goal.places_money and is_choosing and is_mixed):
        return goal
    return goal.model_copy(update={"limits": goal.limits.and_also(Limits(lump_sum=True))})


def _are_loans(types: tuple[ProductType, ...]) -> bool:
    return bool(types) and set(LOANS).issuperset(types)


def _names_the_schemes(text: str, products: list[Product]) -> bool:
    """Where the government has no savings schemes on offer, the words mean any deposit."""
    is_said = any(mark.kind == "schemes" for mark in marks_in(text, "subjects"))
    return is_said and any(product.type == "savings_scheme" for product in products)
