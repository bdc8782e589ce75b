"""The facts that a card file states. Amounts are in the card's currency, before tax."""

import datetime
from decimal import Decimal
from enum import StrEnum, auto
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, BaseModel, BeforeValidator, Field, model_validator

from agents.catalogue.phrases import Entry, Phrase
from agents.catalogue.record import Amount, Line, SourceDate, SourceKind, WebLink, first_day
from agents.catalogue.spending import CategoryId, MerchantId
from agents.catalogue.vocabulary import Period
from services.safety.card_numbers import hide_card_numbers
from services.text.topics import all_topics

Percent = Annotated[Decimal, Field(ge=0, le=100)]
Count = Annotated[int, Field(gt=0)]
Slug = Annotated[str, Field(pattern=r"^[a-z0-9]+(-[a-z0-9]+)*$")]


def _known_topic(topic: str) -> str:
    if topic not in all_topics():
        raise ValueError(f'"{topic}" is not in data/topics.toml')
    return topic


def _day_month_or_year(value: object) -> str:
    written = str(value)
    if first_day(written) is None:
        raise ValueError(f'"{written}" is not a date like 2026-06-25, 2026-06 or 2026')
    return written


TopicId = Annotated[str, AfterValidator(_known_topic)]
Copied = Annotated[Line, AfterValidator(hide_card_numbers)]
"""Words taken from a document, which may print a card's number."""


class Source(Entry):
    url: WebLink | None = None
    """Every kind but a `document` has one."""
    kind: SourceKind
    title: Copied | None = None
    """For a `document`, the name of its file."""
    date: Annotated[SourceDate, BeforeValidator(_day_month_or_year)] | None = None
    """The source's own date. Without one it is shown as undated."""
    via: str | None = None
    """The dataset that relays it, or the place that holds the copy."""
    licence: str | None = None
    recorded_on: datetime.date | None = None

    @model_validator(mode="after")
    def _can_be_found(self) -> Self:
        if self.kind == "document" and (self.url or not self.title):
            raise ValueError("a document has a `title` and no `url`")
        if self.kind != "document" and not self.url:
            raise ValueError("`url` is missing")
        return self


class Quoted(BaseModel):
    """Where a person's document says something."""

    quote: Copied | None = None
    page: Count | None = None
    edited: bool = False
    """Whether the person changed it, so that it may differ from the quote."""


class Dispute(Entry):
    """Another source disagrees with a fact. The fact holds the value that is used."""

    source: str
    says: Phrase
    """What that source gives instead, such as "4 visits a year"."""


class Window(StrEnum):
    """When a qualifying spend is counted."""

    MONTH = auto()
    PREVIOUS_MONTH = auto()
    STATEMENT_CYCLE = auto()
    PREVIOUS_CYCLE = auto()
    QUARTER = auto()
    PREVIOUS_QUARTER = auto()
    PREVIOUS_3_MONTHS = auto()
    HALF_YEAR = auto()
    YEAR = auto()
    FIRST_YEAR = auto()
    FIRST_DAYS = auto()


class QualifyingSpend(Entry):
    amount: Amount
    within: Window
    days: Count | None = None
    """For `first_days`."""
    on: CategoryId | None = None

    @model_validator(mode="after")
    def _days_when_needed(self) -> Self:
        if (self.within is Window.FIRST_DAYS) != (self.days is not None):
            raise ValueError('`days` goes with `within = "first_days"`')
        return self


class Fact(Entry, Quoted):
    source: str | None = None
    """A key of the card's `sources`. The first of them, if left out."""
    disputes: tuple[Dispute, ...] = ()
    conditions: tuple[Phrase, ...] = ()
    """Clauses that no other key can hold, such as "not on EMI purchases"."""


class Benefit(Fact):
    id: Slug
    """Unique among all records, and never changed: calendars and scripts hold it."""
    categories: tuple[CategoryId, ...] = ()
    merchants: tuple[MerchantId, ...] = ()
    through: MerchantId | None = None
    """Only when paid through this site, app or chain."""
    needs_spend: QualifyingSpend | None = None
    min_payment: Amount | None = None
    max_payment: Amount | None = None
    valid_from: datetime.date | None = None
    valid_until: datetime.date | None = None
    how_to_use: Phrase | None = None
    """The claim route, number or link, as a sentence."""
    told_by: str | None = None
    """A record in data/benefits that already tells this, for all of a bank's cards of a tier."""


class Rate(Entry):
    percent: Percent | None = None
    points: Amount | None = None
    """For each `per` of the rule that is spent. Rates are totals, not extras."""
    max_points: Amount | None = None
    """The most that this rate gives on one payment or, for a step, in its period."""

    @model_validator(mode="after")
    def _one_kind_of_rate(self) -> Self:
        if (self.percent is None) == (self.points is None):
            raise ValueError("give either `percent` or `points`")
        return self


class Step(Rate):
    """The rate on the part of a period's spend that is above an amount."""

    above: Amount
    period: Period


class HigherRate(Rate):
    """A better rate that depends on something about the person or the purchase."""

    when: Phrase
    """Follows the rate in a sentence, such as "with Amazon Prime"."""
    membership: Literal["amazon_prime"] | None = None
    """Set when it depends on this alone, so that the wallet can ask once and remember."""


class Cap(Entry):
    amount: Amount
    unit: Literal["points", "cashback", "spend"]
    period: Period | None = None
    """None when the source gives none."""
    group: str | None = None
    """Rules that name the same group share one cap."""
    each: bool = False
    """Whether each category has a cap of its own."""
    extra_only: bool = False
    """Whether only what is earned beyond the base rate counts towards it."""
    then: Literal["nothing", "base"] | Rate | None = None
    """What is earned past it. None when the source does not say."""


class EarnRule(Benefit, Rate):
    """With no `categories`, `merchants`, `through` or `only`, it is the card's base rate."""

    per: Amount | None = None
    cap: Cap | Literal["none"] | None = None
    """None when unknown, which is not the same as uncapped."""
    steps: tuple[Step, ...] = ()
    higher: HigherRate | None = None
    channel: Literal["online", "offline"] | None = None
    only: Literal["weekend", "birthday", "top_categories", "rotating_categories"] | None = None
    choose: Count | None = None
    """The holder picks this many of the categories and merchants."""
    except_merchants: tuple[MerchantId, ...] = ()
    except_categories: tuple[CategoryId, ...] = ()

    @model_validator(mode="after")
    def _points_have_a_unit(self) -> Self:
        if (self.points is None) != (self.per is None) or self.per == 0:
            raise ValueError("`points` and a `per` above 0 go together")
        return self

    @property
    def is_base(self) -> bool:
        return not (self.categories or self.merchants or self.through or self.only)


class PartExclusion(Entry):
    category: CategoryId
    when: Phrase
    """Such as "through third-party apps"."""
    through_apps: bool = False
    """Whether it holds for any purchase that names an app as the way of paying."""


class Exclusions(Fact):
    """Where nothing is earned, unless a rule names the category or the merchant."""

    categories: tuple[CategoryId, ...] = ()
    partly: tuple[PartExclusion, ...] = ()
    everything_else: bool = False
    """Whether nothing is earned outside the card's rules."""


class Lounge(Benefit):
    scope: Literal["domestic", "international", "airport", "railway"]
    """`airport` when the source does not say where."""
    visits: Count | Literal["unlimited"] | None = None
    period: Period | None = None


class PerkKind(StrEnum):
    DISCOUNT = auto()
    """`percent` or `amount` off at `merchants` or in `categories`."""
    SECOND_TICKET = auto()
    FREE_TICKET = auto()
    FUEL_WAIVER = auto()
    CREDIT = auto()
    """`amount` back on the statement, for `what` or in `categories`."""
    MILESTONE = auto()
    WELCOME = auto()
    RENEWAL = auto()
    """These three give `points`, or `what`, with a face value of `amount`."""
    COVER = auto()
    """Insurance named by `what`, up to `amount`."""
    SERVICE = auto()
    """`what`, such as golf, a concierge or a membership."""
    LIMIT = auto()
    """A daily limit of `amount` on `what`."""


class Perk(Benefit):
    kind: PerkKind
    what: Phrase | None = None
    """A noun phrase, such as "a Myntra or Nykaa voucher"."""
    topic: TopicId | None = None
    percent: Percent | None = None
    points: Amount | None = None
    amount: Amount | None = None
    up_to: Amount | None = None
    """The most that one use gives."""
    times: Count | None = None
    """Uses in a period."""
    cap: Amount | None = None
    """The most in a period."""
    period: Period | None = None
    code: str | None = None

    @model_validator(mode="after")
    def _says_what_it_gives(self) -> Self:
        match self.kind:
            case PerkKind.COVER | PerkKind.SERVICE if not (self.what and self.topic):
                raise ValueError(f"a {self.kind} needs `what` and `topic`")
            case PerkKind.LIMIT if not (self.what and self.amount):
                raise ValueError("a limit needs `what` and `amount`")
            case PerkKind.DISCOUNT | PerkKind.CREDIT if not (self.percent or self.amount):
                raise ValueError(f"a {self.kind} needs `percent` or `amount`")
            case PerkKind.MILESTONE | PerkKind.WELCOME | PerkKind.RENEWAL if not (
                self.what or self.points
            ):
                raise ValueError(f"a {self.kind} perk needs `what` or `points`")
        return self


class Fees(Fact):
    """None means that no source states it."""

    joining: Amount | None = None
    annual: Amount | None = None
    waiver_spend: Amount | None = None
    """The year's spend at which the annual fee is waived."""


class Forex(Fact):
    id: Slug
    markup_percent: Percent | None = None
    """None when there is a charge whose rate no source gives."""


class PointValue(Fact):
    value: Amount
    redemption: Phrase
    """Such as "statement credit"."""
    estimated: bool = False
    """Whether the bank publishes no fixed value."""
