"""Checks a model's text against the text that it was given. Each check returns its objection."""

from collections.abc import Iterator, Sequence
from functools import cache

import regex

from services.bundled import read_toml
from services.figures import Figure, figures, find_figures
from services.language import Language
from services.names import words
from services.topics import topics_in

MAX_SENTENCES = 4
MAX_NEW_WORDS = 1
MIN_SHARE_KEPT = 0.6
MIN_SHARE_IN_SCRIPT = 0.5

_SENTENCE_END = regex.compile(r"(?<!\b(?:Rs|Re|No|St))[.!?।]+(?:\s+|$)")
_CLAUSE_END = regex.compile(rf"{_SENTENCE_END.pattern}|[;:]\s|,\s|\s(?:and|but|then|to get)\s")
_NAME = regex.compile(r"\b\p{Lu}[\p{L}\p{N}]*|\b[\w-]+(?:\.[a-z]{2,})+\b")
_SPEND = regex.compile(r"\b(?:spend\w*|spent|minimum|at least)\b", regex.IGNORECASE)
_CEILING = regex.compile(
    r"\b(?:up\ ?to|at most|max\w*|cap\w*|limit\w*|as much as|more than)\b", regex.IGNORECASE
)


def sentences(text: str) -> list[str]:
    return [part for part in _SENTENCE_END.split(text) if part.strip()]


def check_rewording(
    rewording: str, original: str, *, conditions: Sequence[str] = (), also_true: str = ""
) -> str | None:
    """Why the rewording cannot stand in for the original, or None if it can.

    It must keep every figure and condition. It may mention what `also_true` does, and no more.
    """
    rewording, original, also_true = map(_normalise, (rewording, original, also_true))
    objections = (
        *_inventions(rewording, f"{original} {also_true}"),
        *_omissions(rewording, original, [_normalise(c) for c in conditions]),
        *_distortions(rewording, original),
    )
    return next(iter(objections), None)


def check_translation(translation: str, original: str, language: Language) -> str | None:
    """Why the translation cannot be shown, or None if its script and figures are right."""
    if language.share_of(translation) < MIN_SHARE_IN_SCRIPT:
        return f"it is not written in {language.name.title()}"
    if differing := figures(translation) ^ figures(original):
        return f"its figures differ from the English: {_listed(differing)}"
    distinct = len(set(words(translation)))
    if distinct < len(set(words(original))) / 3 or distinct < len(words(translation)) / 2:
        return "it is too short or repeats itself"
    return None


def _inventions(rewording: str, source: str) -> Iterator[str]:
    if invented := figures(rewording) - figures(source):
        yield f"it states a figure that the source does not: {_listed(invented)}"
    known = _stems(source)
    new = {word for word in words(rewording) if word.isalpha() and _stem(word) not in known}
    if claims := {word for word in new if _stem(word) in _vocabulary("claims")}:
        yield f"it adds a claim or a time that the source does not: {_listed(claims)}"
    unusual = {word for word in new if _stem(word) not in _vocabulary("plain")}
    if names := unusual.intersection(words(" ".join(_NAME.findall(rewording)))):
        yield f"it names something that the source does not: {_listed(names)}"
    if topics := topics_in(rewording) - topics_in(source):
        yield f"it brings in another subject: {_listed(topics)}"
    if len(unusual) > MAX_NEW_WORDS or not all(word.isascii() for word in unusual):
        yield f"it says things that the source does not: {_listed(unusual)}"


def _omissions(rewording: str, original: str, conditions: Sequence[str]) -> Iterator[str]:
    if dropped := figures(original) - figures(rewording):
        yield f"it drops a figure: {_listed(dropped)}"
    kept = _stems(rewording)
    for condition in conditions:
        essential = _stems(condition) & (_vocabulary("claims") | _vocabulary("limits"))
        if not essential <= kept or _share_kept(condition, kept) < MIN_SHARE_KEPT:
            yield f"it drops a condition: {condition}"
    if _share_kept(original, kept) < MIN_SHARE_KEPT:
        yield "it leaves out too much"


def _distortions(rewording: str, original: str) -> Iterator[str]:
    if _marked(rewording, _SPEND) != _marked(original, _SPEND):
        yield "it changes which amount has to be spent"
    if not _marked(original, _CEILING) <= _marked(rewording, _CEILING):
        yield "it turns an upper limit into a promise"
    if words(rewording).count("not") != words(original).count("not"):
        yield "it adds or drops a denial"
    if len(sentences(rewording)) > max(MAX_SENTENCES, len(sentences(original))):
        yield "it is too long"


def _marked(text: str, cue: regex.Pattern[str]) -> set[Figure]:
    """The first amount after each cue in its clause, else the one just before ("₹500 spend")."""
    marked = set()
    for clause in _CLAUSE_END.split(text):
        amounts = [found for found in find_figures(clause) if found[0].unit]
        for match in cue.finditer(clause):
            before = [figure for figure, _, end in amounts if 0 <= match.start() - end <= 1]
            after = [figure for figure, start, _ in amounts if start >= match.end()]
            marked.update((after or before)[:1])
    return marked


def _share_kept(text: str, kept: set[str]) -> float:
    content = _stems(text) - _vocabulary("plain")
    return len(content & kept) / len(content) if content else 1.0


def _normalise(text: str) -> str:
    """Spell numbers, periods and denials one way, so that "twice yearly" equals "2 a year"."""
    text = regex.sub(r"n['’]t\b", " not", regex.sub(r"['’](?:ll|re|ve|s|d)\b", "", text))
    same = _wording()["same"]
    return regex.sub(r"\p{L}+", lambda word: same.get(word[0].lower(), word[0]), text)


def _stems(text: str) -> set[str]:
    return {_stem(word) for word in words(text) if word.isalpha()}


def _stem(word: str) -> str:
    return regex.sub(r"(?<=\w{3})(?:ies|ied|ing|ed|es|e|s|y)$", "", word.removesuffix("s"))


@cache
def _wording() -> dict[str, dict[str, str]]:
    return read_toml("wording.toml")


@cache
def _vocabulary(kind: str) -> set[str]:
    return _stems(_wording()["words"][kind])


def _listed(items: set[Figure] | set[str]) -> str:
    return ", ".join(sorted(map(str, items)))
