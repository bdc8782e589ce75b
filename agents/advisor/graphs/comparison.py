"""Graph 4: sets named products, or the best three, side by side and recommends one."""

from agents.advisor.comparing import compare
from agents.advisor.conditions import held_back, needs, open_to
from agents.advisor.graphs.wiring import in_a_line
from agents.advisor.matching import rank
from agents.advisor.parsing.request import LOANS
from agents.advisor.payloads import comparison_card, product_card
from agents.advisor.product import Product, ProductType
from agents.advisor.rules import assess, permitted
from agents.advisor.selection import (
    caveats,
    in_scope,
    names,
    nothing_found,
    over_the_cap,
    shariah_only,
    types_besides,
)
from agents.advisor.state import ConversationState, Run
from agents.trace import Outcome
from services.language import _

_BEST = 3
_MOST_NAMED = 4


def apply_religious_constraints(state: ConversationState, runtime: Run) -> Outcome:
    """First, so that an excluded product can neither take a place nor reach the table."""
    goal, consultation, catalogue = state["goal"], state["consultation"], runtime.context.catalogue
    wanted = in_scope(goal, consultation, catalogue)
    if len(goal.named) == 1:
        named = [p for p in catalogue.of(consultation.market) if p.id in goal.named]
        rivals = [rival for product in named for rival in _rivals(product, state, runtime)]
        wanted += [p for p in rivals if p not in wanted and goal.limits.allow(p)]
    products, notices = permitted(wanted, shariah_only(goal, consultation)), state["notices"]
    if any(p.id in goal.named and p not in products for p in wanted):
        notices = [*notices, _("I have left out what is not Shariah-compliant.")]
    return Outcome(
        {"products": products, "notices": notices},
        f"The Shariah preference left out {len(wanted) - len(products)}.",
    )


def _rivals(product: Product, state: ConversationState, runtime: Run) -> list[Product]:
    """For a product named alone: the other types that were named, or else its own."""
    types = set(state["goal"].types) - {product.type} or {product.type}
    return [p for p in runtime.context.catalogue.of(product.market) if p.type in types]


def select_products(state: ConversationState, runtime: Run) -> Outcome:
    goal, consultation, products = state["goal"], state["consultation"], state["products"]
    chosen = [product for product in products if product.id in goal.named]
    request = goal.model_copy(update={"category": None, "types": ()}).as_request()
    ranked = rank(products, request, consultation.advised)
    # "DPS or a fixed deposit" must not be answered with three of one of them.
    for types in _each_asked_for(types_besides(goal, chosen)):
        chosen += [p for p in ranked if p.type in types][:1]
    if len(goal.named) < 2:
        # Of one kind, unless several were asked for, so that one of them can be recommended.
        kinds = {product.kind for product in chosen or ranked[:1]}
        alike = (product for product in ranked if product.kind in kinds)
        chosen = list(dict.fromkeys([*chosen, *alike]))[:_BEST]
    chosen = chosen[:_MOST_NAMED]
    assessments = assess(consultation.advised, chosen)
    update = {
        "products": chosen,
        "eligible_products": open_to(assessments, consultation.advised),
        "consultation": consultation.but(shown=tuple(product.id for product in chosen)),
    }
    if len(chosen) > 1:
        return Outcome(update, f"Chose {len(chosen)}.", output={"ids": [p.id for p in chosen]})
    language = runtime.context.language
    alone = _("Only {name} fits, so there is nothing to compare.", name=names(chosen, language))
    if goal.partial:
        alone = _(
            "Leaving aside what I could not use, I found: {names}.", names=names(chosen, language)
        )
    held = held_back(assessments) or needs(chosen, with_opening=True)
    said = [alone, *held, *caveats(chosen)] if chosen else [nothing_found(goal, consultation)]
    card = {"type": "products", "products": [product_card(p, language) for p in chosen]}
    return Outcome(update | {"response": said, "card": card}, "Too few products to compare.")


def _each_asked_for(types: list[ProductType]) -> list[tuple[ProductType, ...]]:
    """Plain "loans" asks for the best of them all, rather than for one of each type."""
    if set(LOANS).issubset(types):
        return [LOANS, *((kind,) for kind in types if kind not in LOANS)]
    return [(kind,) for kind in types]


def normalize_attributes(state: ConversationState, runtime: Run) -> Outcome:
    wishes = frozenset(state["goal"].wishes)
    comparison = compare(state["products"], state["consultation"].advised, wishes)
    return Outcome({"comparison": comparison}, f"{len(comparison.rows)} rows, in common units.")


def compare_features(state: ConversationState, runtime: Run) -> Outcome:
    table = comparison_card(state["comparison"], runtime.context.language)
    card = {"type": "comparison", "partial": state["goal"].partial} | table
    return Outcome({"card": card}, "Laid out the table.")


def generate_comparison(state: ConversationState, runtime: Run) -> Outcome:
    comparison, products = state["comparison"], state["products"]
    language = runtime.context.language
    said = [_("I compared {names}.", names=names(products, language)), *caveats(products)]
    said += over_the_cap(products, state["consultation"].advised)
    best = comparison.recommended
    if best and state["goal"].partial:
        said.append(_("Leaving aside what I could not use, this is how they stand."))
    elif best and not comparison.for_later:
        said.append(_("My suggestion is {name}.", name=best.name_in(language)))
    decision = f"Recommended {best.id}." if best else "Recommended none."
    return Outcome({"response": [*said, comparison.reason]}, decision)


COMPARISON = in_a_line(
    "comparison",
    apply_religious_constraints,
    select_products,
    normalize_attributes,
    compare_features,
    generate_comparison,
)
