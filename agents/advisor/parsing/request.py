"""What a message asks of the advisor."""

from dataclasses import dataclass
from typing import Literal, get_args

from agents.advisor.parsing.marks import NUMBER, Clause, Mark, clauses_of, is_denied, marks_in
from agents.advisor.product import Category, Market, ProductType

Intent = Literal["eligibility", "compare", "explain", "explore"]
Wish = Literal[
    "cheap",
    "low_fee",
    "high_return",
    "low_rate",
    "low_minimum",
    "premium",
    "short_term",
    "long_term",
]

# The first cue present decides: "what is the best card that I can get" is about eligibility.
INTENT_CUES: dict[str, Intent] = {
    "compare": "compare",
    "eligibility": "eligibility",
    "where": "explore",
    "explain": "explain",
    "explore": "explore",
    "best": "explore",
    "what_is": "explain",
    "want": "explore",
}
_WISHES = {"no_fee": "low_fee"}
_SUBJECTS = {*ProductType, *get_args(Category), "loan"}
_ISLAMIC = ("islamic", "no_interest")
_RANKING = {"cheap", "high_return", "low_rate"}
LOANS = tuple(kind for kind in ProductType if kind.endswith("_loan"))
VARIANTS = {ProductType.FIXED_DEPOSIT: (ProductType.FIXED_DEPOSIT_PREMIUM,)}


@dataclass(frozen=True)
class Request:
    intent: Intent | None = None
    category: Category | None = None
    types: tuple[ProductType, ...] = ()
    islamic: bool = False
    wishes: frozenset[str] = frozenset()
    market: Market | None = None
    saving: bool = False
    """It asks where money should go, so deposits and investments both answer it."""
    no_interest: bool = False
    saves_tax: bool = False

    @property
    def has_subject(self) -> bool:
        return bool(self.category or self.types or self.saving)


def read_request(text: str) -> Request:
    """An answer to a question, such as "28, salaried", has no intent."""
    marks = marks_in(text, "request")
    held = _held(clauses_of(marks))
    clauses = clauses_of(mark for mark in marks if mark not in held)
    kinds = [kind for clause in clauses for kind in _wanted(clause)]
    named = [ProductType(kind) for kind in kinds if kind in list(ProductType)]
    types = tuple(dict.fromkeys(one for kind in named for one in (kind, *VARIANTS.get(kind, ()))))
    categories = {kind.category for kind in types} or {
        category for category in get_args(Category) if category in kinds
    }
    if "loan" in kinds and not any(kind.endswith("_loan") for kind in types):
        types += LOANS
        categories.add("credit")
    wishes = frozenset(_WISHES.get(kind, kind) for kind in kinds) & frozenset(get_args(Wish))
    markets = [market for market in get_args(Market) if market in kinds]
    is_open = not types and "credit" not in categories
    saves_tax = is_open and "saves_tax" in kinds
    saving = saves_tax or (is_open and "where" in kinds)
    no_interest = "no_interest" in kinds
    return Request(
        intent=_intent(kinds, names_product=bool(types or wishes or saving)),
        category=categories.pop() if len(categories) == 1 and not saving else None,
        types=types,
        islamic=no_interest or ("islamic" in kinds and {"conventional", "off"}.isdisjoint(kinds)),
        wishes=wishes,
        market=markets[0] if len(markets) == 1 else None,
        saving=saving,
        no_interest=no_interest,
        saves_tax=saves_tax,
    )


def products_held(text: str) -> list[Mark]:
    held = _held(clauses_of(marks_in(text, "request")))
    return [mark for mark in held if mark.kind not in get_args(Category)]


def _held(clauses: list[Clause]) -> list[Mark]:
    """What someone has is not what they ask for: "I have an FD, can I get a card?"."""
    asking, is_held = [], False
    for clause in clauses:
        goes_on = is_held and all(mark.kind in _SUBJECTS for mark in clause)
        is_held = goes_on or (clause.has("holds") and not clause.has(*INTENT_CUES))
        if not is_held:
            asking.append(clause)
    if not any(clause.has(*_SUBJECTS, "where", "anything") for clause in asking):
        return []
    return [m for clause in clauses if clause not in asking for m in clause if m.kind in _SUBJECTS]


def _wanted(clause: Clause) -> list[str]:
    """A denial rules out a product, but "why am I not eligible" is still about eligibility."""
    return [
        mark.kind
        for at, mark in enumerate(clause)
        if not _is_an_income(clause, at)
        if (mark.kind in INTENT_CUES and mark.kind != "compare")
        or not is_denied(clause, at)
        # In "कार्ड नहीं मिल सकता?" the denial is of the getting.
        or (clause.kind_at(at + 1), clause.kind_at(at + 2)) == ("not_after", "eligibility")
    ]


def _is_an_income(clause: Clause, at: int) -> bool:
    """As the pension of "pension 25000 a month" is."""
    mark = clause[at]
    is_told = clause.has(NUMBER) and not clause.has(*INTENT_CUES, "investment", "deposit")
    return mark.kind == "pension" and (is_told or clause.kind_at(at + 1) == NUMBER)


def _intent(kinds: list[str], *, names_product: bool) -> Intent | None:
    has_subject = names_product or any(kind in (*get_args(Category), *_ISLAMIC) for kind in kinds)
    # "I want to skip this" wants no product.
    cues = [cue for cue in INTENT_CUES if cue in kinds and (cue != "want" or has_subject)]
    if not _RANKING.union(["best"]).isdisjoint(kinds) and len(set(kinds) & {*ProductType}) > 1:
        return "compare"
    # A list ranks by the wish and says what is out of reach. A verdict would drop the wish.
    if not _RANKING.isdisjoint(kinds) and cues[:1] in (["eligibility"], ["what_is"]):
        return "explore"
    if cues:
        return INTENT_CUES[cues[0]]
    return "explore" if names_product else None
