"""Words a card's facts from translated templates, so that a new card needs no translating."""

from agents.catalogue.cards.wording.conditions import qualifying_spend_text
from agents.catalogue.cards.wording.lounges import visits_text
from agents.catalogue.cards.wording.places import category_label, merchant_name
from agents.catalogue.cards.wording.rates import cap_text, rate_text
from agents.catalogue.cards.wording.records import bare_record, records_of, source_record

__all__ = [
    "bare_record",
    "cap_text",
    "category_label",
    "merchant_name",
    "qualifying_spend_text",
    "rate_text",
    "records_of",
    "source_record",
    "visits_text",
]
