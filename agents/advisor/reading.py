"""Reads the whole of a message: its request, its limits, and whose details it gives."""

from dataclasses import dataclass, replace
from typing import Any, get_args

from agents.advisor.conditions import GIRL_CHILD_AGE
from agents.advisor.consultation import Consultation
from agents.advisor.follow_ups import follows_up, parse_in_context
from agents.advisor.limits import Limits
from agents.advisor.parsing import leftovers
from agents.advisor.parsing.answers import ParsedAnswers, parse_answers
from agents.advisor.parsing.exclusions import read_exclusions
from agents.advisor.parsing.marks import blanked, clauses_of, is_denied, marks_in
from agents.advisor.parsing.people import People, read_people
from agents.advisor.parsing.positions import read_positions
from agents.advisor.parsing.religion import shariah_preference
from agents.advisor.parsing.request import Request, products_held, read_request
from agents.advisor.parsing.terms_wanted import read_terms
from agents.advisor.products import ProductCatalogue, words_of_names
from agents.advisor.profile import Profile
from agents.advisor.subjects import amount_for_the_goal, settled, sum_to_borrow
from agents.banking_guides.guides import Circumstance

_FIGURES = {"age", "income_monthly", "deposit", "credit_score"}


@dataclass(frozen=True)
class Message:
    text: str
    """With spaces over the exclusions, the term, places in a list and products held."""
    request: Request
    limits: Limits
    people: People
    parsed: ParsedAnswers
    """Of whoever is being advised."""
    own: dict[str, Any]
    """What the customer says of themselves while the advice is for someone else."""
    consultation: Consultation
    """In the market, and for the person, that the message speaks of."""
    tells_circumstance: bool
    returns_to_self: bool
    """As "what about me?" does, after advice for someone else."""
    picked: tuple[str, ...]
    """The ids of the products that it names by their place in the last list."""
    held: list[str]
    """The customer's words for products that they already have, which decide nothing."""

    @property
    def qualifies(self) -> bool:
        """Whether it narrows a request, or says who or what the product is for."""
        names_a_person = self.people.for_other or self.returns_to_self
        return bool(self.limits) or names_a_person or self.tells_circumstance

    @property
    def adds_a_condition(self) -> bool:
        """To a request that was answered, whether or not the condition is understood."""
        is_answered = self.consultation.goal is not None and not self.consultation.asked
        return is_answered and leftovers.is_a_qualifier(self.text)

    def unused(self, catalogue: ProductCatalogue) -> list[str]:
        """What a request says besides. An answer to a question may say what it likes."""
        request, parsed = self.request, self.parsed
        is_request = request.intent or request.has_subject or self.qualifies
        if not (is_request or self.adds_a_condition):
            return []
        told = {*parsed.values, *parsed.impossible, *parsed.unclear, *self.own}
        sums = self.limits.loan or self.limits.instalment
        has_person = self.consultation.other is not None or self.tells_circumstance
        applies = [
            (leftovers.USED_WITH_A_FIGURE, told & _FIGURES or sums or self.tells_circumstance),
            (leftovers.USED_WITH_WORK, told & {"employment_type", "not_salaried"}),
            (leftovers.USED_WITH_SAFETY, self.limits.no_risk),
            (leftovers.USED_WITH_TAX, self.limits.saves_tax),
            (leftovers.USED_WITH_A_PERSON, has_person),
            (leftovers.USED_WITH_A_PREFERENCE, parsed.shariah or request.islamic),
        ]
        named = catalogue.named_in(self.text, self.consultation.market)
        used = [kinds for kinds, was_used in applies if was_used]
        ages = (parsed.values.get("age"), self.own.get("age"), self.people.age)
        return self.held + leftovers.leftovers(self.text, used, words_of_names(named), ages)


def read_message(text: str, before: Consultation, catalogue: ProductCatalogue) -> Message:
    consultation = before.in_market(read_request(text).market or before.market)
    excluded, exclusions = read_exclusions(text, catalogue, consultation.market)
    terms, term = read_terms(text)
    shariah = shariah_preference(text)
    picked, places = read_positions(text, consultation.shown)
    text = blanked(text, [*exclusions, *term, *places])
    request = read_request(text)
    amount = amount_for_the_goal(text, consultation)
    subject = request if request.category or not consultation.goal else consultation.goal
    people = read_people(text, about_credit=subject.category == "credit")
    if people.asks_whether and request.intent in (None, "explore"):
        request = replace(request, intent="eligibility")
    consultation = _for_whom(text, request, people, consultation)
    own: dict[str, Any] = {}
    if amount:
        parsed = ParsedAnswers()
    elif consultation.other is None:
        parsed = parse_in_context(text, request, consultation)
    else:
        own = parse_answers(people.own_text, None, consultation.profile).values
        parsed = _of_the_other(text, request, people, consultation)
    if shariah:
        values = parsed.values | {"shariah_only": shariah != "off"}
        parsed = replace(parsed, values=values, shariah=shariah)
    known = consultation.other or consultation.profile
    told = _circumstances(text, people, consultation, parsed.values.get("age", known.age))
    consultation = consultation.but(profile=consultation.profile.updated(own)).told(told)
    limits = excluded.and_also(amount or sum_to_borrow(text, request, parsed)).and_also(terms)
    limits = limits.and_also(Limits(saves_tax=request.saves_tax))
    products = catalogue.of(consultation.market)
    request = settled(text, request, limits, parsed, consultation, products)
    is_back = people.for_self and before.other is not None
    held = products_held(text)
    return Message(
        text=blanked(text, held),
        request=request,
        limits=limits,
        people=people,
        parsed=parsed,
        own=own,
        consultation=consultation,
        tells_circumstance=bool(told),
        returns_to_self=is_back,
        picked=picked,
        held=[text[mark.start : mark.end] for mark in held],
    )


def _for_whom(text: str, request: Request, people: People, known: Consultation) -> Consultation:
    anew = {"asked": None, "answered": None, "refused": ()}
    if people.for_other:
        if known.other is not None and people.relation in (None, known.relation):
            return known
        return known.but(other=Profile(), relation=people.relation, **anew)
    is_new = request.intent and request.has_subject and not follows_up(text, request, known)
    is_answer = known.asked and request.intent in (None, "explore") and not request.types
    if known.other is not None and (people.for_self or (is_new and not is_answer)):
        return known.but(other=None, relation=None, **anew)
    return known


def _of_the_other(
    text: str, request: Request, people: People, consultation: Consultation
) -> ParsedAnswers:
    as_them = consultation.but(profile=consultation.advised)
    parsed = parse_in_context(people.their_text, request, as_them)
    whole = parse_in_context(text, request, consultation)
    values = parsed.values | ({"age": people.age} if people.age else {})
    return replace(parsed, values=values, refuses=whole.refuses, asks_why=whole.asks_why)


def _circumstances(
    text: str, people: People, consultation: Consultation, age: int | None
) -> dict[str, Any]:
    """Changes to what is known to be so, and not so, of the things that a product is only for."""
    said = {
        mark.kind: not is_denied(clause, at)
        for clause in clauses_of(marks_in(text, "circumstances"))
        for at, mark in enumerate(clause)
        if mark.kind in get_args(Circumstance)
    }
    # Having a daughter settles nothing until her age is known.
    if said.get("girl_child"):
        del said["girl_child"]
    known = consultation.other or consultation.profile
    if consultation.other is not None:
        child = read_people(consultation.relation or "", about_credit=False)
        if child.is_boy or (age is not None and age >= GIRL_CHILD_AGE):
            said["girl_child"] = False
        elif child.is_girl and age is not None:
            said["girl_child"] = True
    elif people.is_girl and people.age is not None:
        said["girl_child"] = people.age < GIRL_CHILD_AGE
    was: dict[str, bool] = dict.fromkeys(known.circumstances, True)
    was |= dict.fromkeys(known.ruled_out, False)
    if (now := was | said) == was:
        return {}
    return {
        "circumstances": tuple(each for each, holds in now.items() if holds),
        "ruled_out": tuple(each for each, holds in now.items() if not holds),
    }
