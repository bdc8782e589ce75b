"""Loads the guides: the one source for Indian loans and schemes, support and explanations."""

from collections.abc import Mapping
from decimal import Decimal
from functools import cache
from typing import Annotated, Literal

from pydantic import AfterValidator, BaseModel, ConfigDict, field_validator

from services.bundled import DATA, read_toml
from services.language import Language


def _english_where_missing(versions: dict[Language, str]) -> dict[Language, str]:
    return dict.fromkeys(Language, versions[Language.ENGLISH]) | versions


GuideType = Literal["loan", "investment", "support", "concept"]
Translated = Annotated[dict[Language, str], AfterValidator(_english_where_missing)]
Circumstance = Literal[
    "girl_child", "buying_home", "owns_gold", "study", "business", "owns_property"
]
Wordings = dict[Language, list[str]]


class _Record(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Source(_Record):
    title: str
    url: str | None = None
    date: str | None = None
    """The page's own, as a year, a month or a day in ISO form."""
    fictional: bool = False


class Aspect(_Record):
    """Something that can be asked of a guide, such as its rate or its lock-in."""

    label: Translated
    cues: Wordings = {}
    hints: Wordings = {}


class Fact(_Record):
    aspects: tuple[str, ...]
    """What it answers. The first gives its label."""
    sources: tuple[Source, ...]
    text: Translated

    @field_validator("sources", mode="before")
    @classmethod
    def _by_name(cls, names: list[str]) -> list[Source]:
        return [_sources()[name] for name in names]

    def label(self, language: Language) -> str:
        return all_aspects()[self.aspects[0]].label[language]


class Terms(_Record):
    """A product's figures, for calculation. None means that the guide states none."""

    rate_min: Decimal | None = None
    """Per cent a year."""
    rate_max: Decimal | None = None
    rate_date: str | None = None
    """The last year or month for which the rate was seen."""
    rate_fictional: bool = False
    min_amount: Decimal | None = None
    """In rupees."""
    max_amount: Decimal | None = None
    amount_per: Literal["month", "year"] | None = None
    min_months: int | None = None
    max_months: int | None = None
    tenure_fictional: bool = False
    exit_age: int | None = None
    """The age at which one may leave, even before the shortest term is over."""
    min_age: int | None = None
    max_age: int | None = None
    min_income_monthly: Decimal | None = None
    max_income_multiple: int | None = None
    """The most that is lent, in months of income."""
    salaried_only: bool = False
    tax_deduction: bool = False
    """Whether money paid in earns one, whatever term is chosen."""
    only_for: Circumstance | None = None
    """What must be true of the customer, beyond an age and an income."""


class Guide(_Record):
    id: str
    type: GuideType
    name: Translated
    summary: Translated
    aliases: Wordings
    holder: Translated | None = None
    """Who may hold the product, as a phrase that repeats the facts below."""
    terms: Terms = Terms()
    facts: tuple[Fact, ...]

    @property
    def is_product(self) -> bool:
        return self.type in ("loan", "investment")

    @property
    def sources(self) -> list[Source]:
        return list(dict.fromkeys(source for fact in self.facts for source in fact.sources))

    def facts_on(self, aspect: str) -> list[Fact]:
        return [fact for fact in self.facts if aspect in fact.aspects]


@cache
def all_guides() -> Mapping[str, Guide]:
    paths = sorted((DATA / "banking").glob("*/*.toml"))
    return {guide.id: guide for guide in (Guide(**read_toml(path)) for path in paths)}


def guides_of(guide_type: GuideType) -> list[Guide]:
    return [guide for guide in all_guides().values() if guide.type == guide_type]


@cache
def all_aspects() -> Mapping[str, Aspect]:
    """Narrowest first."""
    return {name: Aspect(**entry) for name, entry in read_toml("banking/aspects.toml").items()}


@cache
def _sources() -> Mapping[str, Source]:
    return {name: Source(**entry) for name, entry in read_toml("banking/sources.toml").items()}
