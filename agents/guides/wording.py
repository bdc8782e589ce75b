"""What is said in place of an answer, by the graph and by the page."""

from services.language import _

NOT_SAID = _("This guide does not say.")
NOT_UNDERSTOOD = _(
    "The question was not understood. Name the benefit, such as lounge, insurance or cashback, "
    "or ask in English."
)
