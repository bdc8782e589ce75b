"""Graph 3: finds the products that a request is about, best fit first."""

from dataclasses import replace

from agents.advisor.comparing import better_if_met
from agents.advisor.conditions import held_back, needs, open_to
from agents.advisor.consultation import Goal
from agents.advisor.graphs.wiring import in_a_line
from agents.advisor.matching import rank
from agents.advisor.payloads import product_card
from agents.advisor.product import Product
from agents.advisor.rules import assess, permitted
from agents.advisor.selection import (
    caveats,
    in_scope,
    names,
    nothing_found,
    over_the_cap,
    shariah_only,
)
from agents.advisor.state import ConversationState, Run
from agents.trace import Outcome
from services.language import Language, Text, _

_SHOWN = 6


def build_query(state: ConversationState, runtime: Run) -> Outcome:
    goal = state["goal"]
    islamic = goal.islamic or state["consultation"].profile.shariah_only
    return Outcome(
        {"request": replace(goal.as_request(), islamic=islamic, types=(), category=None)},
        f"Searching {', '.join(goal.types) or goal.category or 'every product'}.",
        output={"shariah_only": islamic, "wishes": list(goal.wishes)},
    )


def fetch_products(state: ConversationState, runtime: Run) -> Outcome:
    goal, consultation = state["goal"], state["consultation"]
    found = permitted(
        in_scope(goal, consultation, runtime.context.catalogue), shariah_only(goal, consultation)
    )
    return Outcome({"products": found}, f"Found {len(found)} products.")


def rank_products(state: ConversationState, runtime: Run) -> Outcome:
    ranked = rank(state["products"], state["request"], state["consultation"].advised)
    return Outcome(
        {"products": ranked[:_SHOWN]},
        "Ranked by fit to the request and the profile.",
        output={"best": [product.id for product in ranked[:_SHOWN]]},
    )


def format_response(state: ConversationState, runtime: Run) -> Outcome:
    products, consultation = state["products"], state["consultation"]
    language = runtime.context.language
    assessments = assess(consultation.advised, products)
    fitting = [each.product for each in assessments if each.status != "not_eligible"]
    said = [*needs(fitting, with_opening=len(fitting) == 1), *held_back(assessments)]
    if fitting:
        opening = _opening(fitting, state["goal"], language)
        better = better_if_met(fitting[0], assessments, state["goal"].wishes)
        said = [opening, *better, *said, *over_the_cap(fitting, consultation.advised)]
    said = [*said, *caveats(products)] if products else [nothing_found(state["goal"], consultation)]
    mixed = len({product.shariah_compliant for product in products}) > 1
    if mixed and not consultation.shown and not state["parsed"].shariah:
        said.append(_("If you prefer, I can show only Shariah-compliant products."))
    return Outcome(
        {
            "consultation": consultation.but(shown=tuple(product.id for product in products)),
            "eligible_products": open_to(assessments, consultation.advised),
            "response": said,
            "card": {"type": "products", "products": [product_card(p, language) for p in products]},
        },
        f"Listed {len(products)} products.",
    )


def _opening(fitting: list[Product], goal: Goal, language: Language) -> Text:
    listed = names(fitting, language)
    if goal.partial:
        return _("Leaving aside what I could not use, I found: {names}.", names=listed)
    if len({product.kind for product in fitting}) > 1:
        return _("These fit your request, each for its own need: {names}.", names=listed)
    return _("These fit your request, best first: {names}.", names=listed)


PRODUCT_RETRIEVAL = in_a_line(
    "product_retrieval", build_query, fetch_products, rank_products, format_response
)
