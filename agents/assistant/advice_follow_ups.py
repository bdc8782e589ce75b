"""Follow-ups and qualified requests, which the router cannot tell are the advisor's."""

from typing import NamedTuple

from agents.advisor.consultation import Consultation
from agents.advisor.parsing.leftovers import leftovers
from agents.advisor.parsing.marks import blanked
from agents.advisor.parsing.positions import read_positions
from agents.advisor.parsing.request import read_request
from agents.advisor.parsing.terms_wanted import bare_sum
from agents.advisor.product import Product
from agents.advisor.reading import Message, read_message
from agents.advisor.selection import in_scope
from agents.assistant.cues import has_cue
from agents.assistant.guide_memory import SLOT, follow_up, is_meant
from agents.assistant.routing.labels import Label
from agents.assistant.turn import Turn
from agents.banking_guides.follow_ups import FollowUp, same_subject
from agents.banking_guides.guides import all_guides
from agents.banking_guides.query import find_guides, read_query
from services.errors import PayanError
from services.language import Language

_OPEN = {
    Label.LOAN,
    Label.INVESTMENT,
    Label.CARD_BENEFITS,
    Label.UNCLEAR_BANKING,
    Label.OUT_OF_SCOPE,
}
_MOST_DETAILED = 8


class Detail(NamedTuple):
    products: list[Product]
    asked: FollowUp | None
    """None if all that is asked is to hear about them."""


def detail_asked(turn: Turn) -> Detail | None:
    """As in "what is the interest rate?", just after products were listed or assessed."""
    consultation = Consultation.model_validate(turn.memory)
    goal, request = consultation.goal, read_request(turn.text)
    if not (turn.spoke_last and goal) or consultation.asked or turn.memories.get(SLOT):
        return None
    if request.intent not in (None, "explain") or request.types or request.wishes:
        return None
    catalogue = turn.services.advisor.products
    by_id = {product.id: product for product in catalogue.of(consultation.market)}
    picked, places = read_positions(turn.text, consultation.shown)
    text = blanked(turn.text, places)
    products = [by_id[name] for name in picked or consultation.shown if name in by_id]
    products = products or in_scope(goal, consultation, catalogue)
    guides = tuple(all_guides()[product.guide] for product in products if product.guide)
    asked = same_subject(text, guides)
    if picked and products and _only_asks_to_hear(text, turn):
        return Detail(products, None)
    if not (asked and asked.query.aspects and 0 < len(products) <= _MOST_DETAILED):
        return None
    # "What if my income is 40,000?" corrects the profile, and "no risk" narrows the list.
    message = read_message(turn.text, consultation, catalogue)
    tells = message.parsed.values or message.limits.no_risk or asked.query.has_figures
    return Detail(products, asked) if is_meant(asked, turn) and not tells else None


def _only_asks_to_hear(text: str, turn: Turn) -> bool:
    query = read_query(text)
    return not (turn.payment or query.aspects or query.guides or leftovers(text, [], ()))


def applying_for(turn: Turn) -> list[str]:
    """The names that "I am 72, am I eligible?" leaves out, after a guide on a product."""
    asked = follow_up(turn)
    if not (asked and asked.query.aspects == ("eligibility",) and has_cue(turn.text, "myself")):
        return []
    return [guide.name[Language.ENGLISH] for guide in asked.query.guides if guide.is_product]


def is_qualified(turn: Turn) -> bool:
    """A guide would answer "deposits except FD" about the FD, and drop "for my mother"."""
    if turn.payment or (turn.mention and turn.mention.name):
        return False
    # The router hears a payment in a bare "3 lakh", and a greeting in a few romanised words.
    is_bare = turn.label is Label.GREETING or bare_sum(turn.text) is not None
    if not (turn.label in _OPEN or (turn.spoke_last and is_bare)):
        return False
    consultation, whole = Consultation.model_validate(turn.memory), read_request(turn.text)
    narrows_the_last = turn.spoke_last and consultation.goal is not None
    if not (narrows_the_last or whole.types or whole.category or find_guides(turn.text)):
        return False
    try:
        known = consultation.with_context(turn.user_context)
        message = read_message(turn.text, known, turn.services.advisor.products)
    except PayanError:
        # A faulty products file must not keep the guides from answering.
        return False
    if message.request.types or message.request.category:
        return _is_beyond_a_guide(message, turn.label)
    unused = message.unused(turn.services.advisor.products)
    if message.picked and narrows_the_last and not unused:
        return True
    if unused:
        # "Can I skip an RD instalment?" rules nothing out.
        return narrows_the_last and message.adds_a_condition and not turn.stands_alone
    return message.limits.excludes or (narrows_the_last and message.qualifies)


def _is_beyond_a_guide(message: Message, label: Label) -> bool:
    intent, query = message.request.intent, read_query(message.text)
    if label is Label.CARD_BENEFITS:
        return intent == "explore" and bool(message.limits)
    if message.limits.excludes:
        return True
    if query.uncovered:
        return False
    if not query.guides:
        return message.qualifies or (intent == "explore" and bool(message.parsed.values))
    # A guide does answer "what is the rate on a home loan for 20 years?".
    suits = label is Label.INVESTMENT and message.people.for_other and not query.aspects
    return suits or (message.qualifies and intent == "eligibility")
