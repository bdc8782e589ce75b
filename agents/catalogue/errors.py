"""The ways in which a catalogue can fail."""

from services.errors import PayanError
from services.language import _


class RetrievalError(PayanError):
    code = "RETRIEVAL_ERROR"
    status = 503
    text = _("Retrieval error: the list of benefits could not be searched. Please try again.")


class UnknownCardError(PayanError):
    code = "UNKNOWN_CARD"
    status = 404
    text = _(
        "We do not know that card. You can upload its terms and ask about them, or give its bank "
        "and the tier printed on it."
    )
