"""Tells which language a message is in, from its script or from clearly romanised words."""

from functools import cache

import regex

from services.bundled import read_toml
from services.language import Language

_ADDRESS = regex.compile(r"(?<!\S)\S*(?:@|://)\S*|\[[a-z ]+\]")
_WORD = regex.compile(r"\p{L}[\p{L}\p{M}]*")
_SCRIPTS = {
    each: regex.compile(rf"\p{{Script={each.script}}}")
    for each in Language
    if each is not Language.ENGLISH
}
_CLEAR = 2
# Replies in other scripts still spell names, products and "UPI" in Latin letters.
_LEAST_SHARE = {each: 0.5 if each is Language.ENGLISH else 0.15 for each in Language}


def detect_language(text: str, so_far: Language | None = None) -> Language | None:
    """None where the words do not show it, as with a name, an amount or "ok".

    Less is needed to show that a conversation goes on in the language that it has had `so_far`.
    """
    words = _WORD.findall(_ADDRESS.sub(" ", text).casefold())
    written = {each: sum(bool(s.match(word)) for word in words) for each, s in _SCRIPTS.items()}
    native = max(written, key=written.__getitem__)
    scores = {
        language: sum(weights.get(word, 0) for word in set(words))
        for language, weights in _markers().items()
    }
    # One word in another script, in an English sentence, is a name.
    if written[native] > (scores[Language.ENGLISH] >= _CLEAR):
        return native
    best, second, *_ = sorted(scores, key=scores.__getitem__, reverse=True)
    needed = 1 if best is so_far else _CLEAR
    return best if scores[best] >= needed and scores[best] > scores[second] else None


def is_written_in(text: str, language: Language) -> bool:
    prose = _ADDRESS.sub(" ", text)
    return not _WORD.search(prose) or language.share_of(prose) >= _LEAST_SHARE[language]


@cache
def _markers() -> dict[Language, dict[str, int]]:
    return {
        Language(code): dict.fromkeys(words["likely"].split(), 1)
        | dict.fromkeys(words["sure"].split(), _CLEAR)
        for code, words in read_toml("guardrails/languages.toml").items()
    }
