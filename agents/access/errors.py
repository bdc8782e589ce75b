"""Why someone is turned away, or a key cannot be made."""

from services.errors import PayanError
from services.language import Text, _


class KeyRequiredError(PayanError):
    code = "KEY_REQUIRED"
    status = 401
    text = _("This needs an access key.")

    @property
    def headers(self) -> dict[str, str]:
        return {"WWW-Authenticate": "Bearer"}


class InvalidKeyError(KeyRequiredError):
    code = "INVALID_KEY"
    text = _("That access key is not known, has expired or was revoked.")


class ForbiddenError(PayanError):
    code = "FORBIDDEN"
    status = 403
    text = _("Your access key does not allow this.")


class NoVisitorsError(KeyRequiredError):
    code = "NO_VISITORS"
    text = _("This server does not take visitors. Ask its operator for an access key.")


class DemoFullError(PayanError):
    code = "DEMO_FULL"
    status = 503
    text = _("The demo has no room for more visitors just now. Please try again later.")


class UnknownKeyError(PayanError):
    code = "UNKNOWN_KEY"
    status = 404
    text = Text("No key in use has that id or name. `payan key list` shows them.")
