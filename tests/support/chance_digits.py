"""Looking for a few digits of a card in text that also holds digits of chance."""

import re

_OF_CHANCE = re.compile(
    r"""
      \b[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}\b   # a UUID
    | (?<![0-9a-z])(?=\d*[a-f])[0-9a-f]{32,}\b          # a random key or a hash
    | \b0x[0-9a-f]+                                     # an object's address
    | (?:127\.0\.0\.1|localhost):\d+                    # a free port
    | process\ \[\d+\]
    """,
    re.VERBOSE,
)


def less_chance_digits(text):
    """The text less its ids, addresses and ports, which could spell any four digits."""
    return _OF_CHANCE.sub(" ", text)
