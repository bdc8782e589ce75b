"""The ways in which the finder can fail to recommend a benefit."""

from services.errors import PayanError
from services.language import _


class InvalidCardFormatError(PayanError):
    code = "INVALID_CARD_FORMAT"
    status = 400
    text = _(
        "Invalid card format. Only masked Visa cards are accepted: give the first four and last "
        "four digits, with stars in between. A Visa number starts with 4."
    )


class FullCardNumberError(InvalidCardFormatError):
    text = _(
        "Invalid card format. That looks like a full card number, so it was discarded. "
        "Give only the first four and last four digits, with stars in between."
    )


class UnsupportedBinError(PayanError):
    code = "UNSUPPORTED_BIN"
    status = 422
    text = _(
        "Card tier cannot be determined from the digits. Which is printed on your card: "
        "Classic, Gold, Platinum, Signature or Infinite?"
    )


class NoBenefitsFoundError(PayanError):
    code = "NO_BENEFITS_FOUND"
    status = 404
    text = _("No benefits found for this card tier and context.")


class ExplanationError(PayanError):
    code = "EXPLANATION_ERROR"
    text = _("Explanation generation error: the benefit could not be put into words.")


class AmbiguousCardError(PayanError):
    code = "AMBIGUOUS_CARD"
    status = 422
    text = _("That name fits more than one card. Which is yours?")


class UnsureCardError(AmbiguousCardError):
    text = _("We are not sure of that name. Is this your card?")
