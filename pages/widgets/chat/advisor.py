"""The product advisor's cards, in the templates of its own page."""

from pages.widgets.chat.card import Card
from pages.widgets.markup import html


def eligibility(card: Card) -> None:
    html("advisor_eligibility", assessments=card.data["assessments"])


def products(card: Card) -> None:
    html("advisor_products", products=card.data["products"])


def comparison(card: Card) -> None:
    """The reply's own text gives the reason."""
    html("advisor_comparison", comparison=card.data, with_reason=False)
