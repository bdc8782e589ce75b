"""The released name of `services.bounds`, for programs that import it. Payan itself does not."""

from services.bounds import *  # noqa: F403
