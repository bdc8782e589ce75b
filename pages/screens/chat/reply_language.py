"""Tells the language of a stored reply, which may quote the customer in another."""

import regex

from services.language import Language

_QUOTED = regex.compile(r"“[^”]*”")
_LOWER_CASE = regex.compile(r"[a-z]+[,:.?]?")
# One is not enough: "Bank of Baroda" can open a reply in any language.
_WORDS_OF_PROSE = 2


def language_of(reply: str) -> Language:
    """Its opening decides, since the customer's own words come later or in quotation marks."""
    prose = 0
    for word in _QUOTED.sub(" ", reply).split():
        for language in (Language.HINDI, Language.TAMIL):
            if language.share_of(word):
                return language
        prose += bool(_LOWER_CASE.fullmatch(word))
        if prose == _WORDS_OF_PROSE:
            break
    return Language.ENGLISH
