"""Which cards a document covers, and which of them a cell, a sentence or a question names."""

from agents.document_qa.card_names.banks import bank_pattern, issuer_in
from agents.document_qa.card_names.covered import document_cards
from agents.document_qa.card_names.matching import cards_named, is_default
from agents.document_qa.card_names.products import names_in, without_names

__all__ = [
    "bank_pattern",
    "cards_named",
    "document_cards",
    "is_default",
    "issuer_in",
    "names_in",
    "without_names",
]
