"""What a message asks of the advisor."""

from dataclasses import dataclass
from typing import Literal, get_args

from agents.advisor.parsing.marks import Clause, clauses_of, is_denied, marks_in
from agents.advisor.product import Category, Market, ProductType

Intent = Literal["eligibility", "compare", "explain", "explore"]
Wish = Literal[
    "low_fee", "high_return", "low_rate", "low_minimum", "premium", "short_term", "long_term"
]

# The first cue present decides: "what is the best card that I can get" is about eligibility.
INTENT_CUES: dict[str, Intent] = {
    "compare": "compare",
    "eligibility": "eligibility",
    "explain": "explain",
    "explore": "explore",
    "what_is": "explain",
    "want": "explore",
}
_WISHES = {"no_fee": "low_fee"}
VARIANTS = {ProductType.FIXED_DEPOSIT: (ProductType.FIXED_DEPOSIT_PREMIUM,)}


@dataclass(frozen=True)
class Request:
    intent: Intent | None = None
    category: Category | None = None
    types: tuple[ProductType, ...] = ()
    islamic: bool = False
    wishes: frozenset[str] = frozenset()
    market: Market | None = None


def read_request(text: str) -> Request:
    """An answer to a question, such as "28, salaried", has no intent."""
    clauses = clauses_of(marks_in(text, "request"))
    kinds = [kind for clause in clauses for kind in _wanted(clause)]
    named = [ProductType(kind) for kind in kinds if kind in list(ProductType)]
    types = tuple(dict.fromkeys(one for kind in named for one in (kind, *VARIANTS.get(kind, ()))))
    categories = {kind.category for kind in types} or {
        category for category in get_args(Category) if category in kinds
    }
    if "loan" in kinds and not any(kind.endswith("_loan") for kind in types):
        types += tuple(kind for kind in ProductType if kind.endswith("_loan"))
        categories.add("credit")
    wishes = frozenset(_WISHES.get(kind, kind) for kind in kinds) & frozenset(get_args(Wish))
    markets = [market for market in get_args(Market) if market in kinds]
    return Request(
        intent=_intent(kinds, names_product=bool(types or wishes)),
        category=categories.pop() if len(categories) == 1 else None,
        types=types,
        islamic="islamic" in kinds and "conventional" not in kinds and "off" not in kinds,
        wishes=wishes,
        market=markets[0] if len(markets) == 1 else None,
    )


def _wanted(clause: Clause) -> list[str]:
    """A denial rules out a product, but "why am I not eligible" is still about eligibility."""
    return [
        mark.kind
        for at, mark in enumerate(clause)
        if (mark.kind in INTENT_CUES and mark.kind != "compare")
        or not is_denied(clause, at)
        # In "कार्ड नहीं मिल सकता?" the denial is of the getting.
        or (clause.kind_at(at + 1), clause.kind_at(at + 2)) == ("not_after", "eligibility")
    ]


def _intent(kinds: list[str], *, names_product: bool) -> Intent | None:
    has_subject = names_product or any(kind in (*get_args(Category), "islamic") for kind in kinds)
    # "I want to skip this" wants no product.
    cues = [cue for cue in INTENT_CUES if cue in kinds and (cue != "want" or has_subject)]
    if cues:
        return INTENT_CUES[cues[0]]
    return "explore" if names_product else None
