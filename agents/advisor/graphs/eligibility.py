"""Graph 2: applies the rules to the profile, and says why each product is in or out."""

from agents.advisor.conditions import held_back, needs
from agents.advisor.graphs.wiring import in_a_line
from agents.advisor.payloads import assessment_card
from agents.advisor.profile import Slot
from agents.advisor.rules import Assessment, Fit, assess, permitted
from agents.advisor.selection import in_scope, names, nothing_found, shariah_only
from agents.advisor.state import ConversationState, Run
from agents.trace import Outcome
from services.language import Language, Text, _

_ORDER = ("eligible", "unknown", "not_eligible")
_NAMES_SAID = 5
_FEW = 8
_DETAILS: dict[Slot, Text] = {
    "age": _("the age"),
    "income_monthly": _("the monthly income"),
    "employment_type": _("the employment"),
    "deposit": _("the sum to deposit"),
}


def validate_inputs(state: ConversationState, runtime: Run) -> Outcome:
    """A slot is missing here only if it was refused, and the rules then answer "unknown"."""
    goal, consultation = state["goal"], state["consultation"]
    products = in_scope(goal, consultation, runtime.context.catalogue)
    if not permitted(products, shariah_only(goal, consultation)):
        card = {"type": "eligibility", "assessments": []}
        response = [nothing_found(goal, consultation)]
        return Outcome({"response": response, "card": card}, "There is no product to assess.")
    withheld = ", ".join(state["missing_slots"])
    decision = f"Going on without {withheld}." if withheld else "The profile is complete."
    return Outcome({"products": products}, decision)


def apply_rules(state: ConversationState, runtime: Run) -> Outcome:
    assessments = assess(state["consultation"].advised, state["products"])
    return Outcome({"assessments": assessments}, f"Assessed {len(assessments)} products.")


def filter_products(state: ConversationState, runtime: Run) -> Outcome:
    allowed = permitted(state["products"], shariah_only(state["goal"], state["consultation"]))
    kept = [one for one in state["assessments"] if one.product in allowed]
    kept.sort(key=lambda one: _ORDER.index(one.status))
    left_out = len(state["products"]) - len(kept)
    return Outcome({"assessments": kept}, f"The Shariah preference left out {left_out}.")


def store_eligible_products(state: ConversationState, runtime: Run) -> Outcome:
    assessments, language = state["assessments"], runtime.context.language
    eligible = [one.product for one in assessments if one.status == "eligible"]
    cards = [assessment_card(one, language) for one in assessments]
    of_other = state["consultation"].other is not None
    caveat = _("This is an indication, never an approval: the bank decides when you apply.")
    return Outcome(
        {
            "consultation": state["consultation"].but(shown=tuple(p.id for p in eligible)),
            "eligible_products": [product.name for product in eligible],
            "response": [*_verdict(assessments, language, of_other), caveat],
            "card": {"type": "eligibility", "assessments": cards},
        },
        f"{len(eligible)} of {len(assessments)} meet the rules.",
    )


def _verdict(assessments: list[Assessment], language: Language, of_other: bool) -> list[Text]:
    eligible = [one.product for one in assessments if one.status == "eligible"]
    unknown = [one for one in assessments if one.missing]
    unruled = [one for one in assessments if one.status == "unknown" and not one.missing]
    failed = [one for one in assessments if one.status == "not_eligible"]
    apart = [one for one in failed if one.out_of_reach]
    said = []
    if eligible:
        said.append(_eligible_for(names(eligible, language), of_other))
        of_more = len(eligible) > _NAMES_SAID
        said += needs(eligible[:_NAMES_SAID], with_opening=not of_more, of_more=of_more)
    if len(unruled) == 1 and len(assessments) == 1:
        said += [_("For {name}:", name=unruled[0].product.title), *unruled[0].reasons]
    elif 0 < len(unruled) <= _FEW:
        products = [one.product for one in unruled]
        said.append(_("The provider decides on {names}.", names=names(products, language)))
        said += needs(products, of_more=len(products) < len(assessments))
    elif not (eligible or unknown or apart or of_other):
        said.append(_("On these details, you meet none of our rules for these products."))
    # The cards give every reason. Of many products, the words keep to those that would surprise.
    is_few = len(assessments) <= _FEW
    said += held_back(failed if is_few or (of_other and not eligible) else apart)
    if unknown:
        said += _undecided(unknown)
    changeable = [one for one in failed if one.to_change and one.fit is Fit.NOT_YET]
    if changeable and not (eligible or of_other):
        nearest = min(changeable, key=lambda one: len(one.to_change))
        name = nearest.product.name_in(language)
        said += [_("For {name}:", name=name), *nearest.to_change]
    return said


def _undecided(unknown: list[Assessment]) -> list[Text]:
    """Says what is lacking, and gives the conditions, by which people can judge for themselves."""
    lacking = [text for slot, text in _DETAILS.items() if any(slot in u.missing for u in unknown)]
    products = [one.product for one in unknown]
    if len(products) > _FEW:
        return [
            _(
                "To judge {count} products, I would need: {details}.",
                count=len(products),
                details=lacking,
            )
        ]
    titles = [product.title for product in products]
    return [
        _("To judge {names}, I would need: {details}.", names=titles, details=lacking),
        *needs(products, of_more=True),
    ]


def _eligible_for(eligible: list[str], of_other: bool) -> Text:
    if of_other:
        return _("They appear to be eligible for {names}.", names=eligible)
    if len(eligible) <= _NAMES_SAID:
        return _("You appear to be eligible for {names}.", names=eligible)
    return _(
        "You appear to be eligible for {count} products, among them {names}.",
        count=len(eligible),
        names=eligible[:_NAMES_SAID],
    )


ELIGIBILITY = in_a_line(
    "eligibility", validate_inputs, apply_rules, filter_products, store_eligible_products
)
