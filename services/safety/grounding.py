"""Checks a model's text against the text that it was given. Each check returns its objection.

The checks compare words, not meanings, and lean towards rejecting: that costs only the rewording.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import chain, combinations

import regex

from services.amounts.figures import Figure, figures, find_figures
from services.language import Language
from services.safety.paraphrase import standard_wording, stem, stems, vocabulary
from services.text.topics import topics_in
from services.text.words import words

MAX_SENTENCES = 4
MIN_SHARE_KEPT = 0.6
MIN_SHARE_IN_SCRIPT = 0.5

_SENTENCE_END = regex.compile(r"(?<!\b(?:Rs|Re|No|St))[.!?।]+(?:\s+|$)")
_CLAUSE_END = regex.compile(
    rf"{_SENTENCE_END.pattern}|[;:,]\s|[()—]|\s(?:and|but|then|while|to get)\s"
)
# A capital that opens a sentence or a clause says nothing, so only the others mark a name.
_NAME = regex.compile(r"(?<=[\p{L}\p{N},%] )(?!(?:Visa|Rs|INR|USD|I)\b)\p{Lu}[\p{L}\p{N}]*")
_SITE = regex.compile(r"\b[\w-]+(?:\.[a-z]{2,})+\b")
_SPEND = regex.compile(r"(?i)\b(?:spend\w*|spent|minimum|at least)\b")
_CEILING = regex.compile(r"(?i)\b(?:up to|max|maximum|cap|limit|(?:under|within)(?= \W?\d))\b")
_PERIOD = regex.compile(r"(?i)\b(\d+)[ -](?:\p{L}{6,} )?(hour|day|week|month|quarter|year)s?\b")
_ONE = regex.compile(r"(?i)\b(?:one|once|single)\b")
_CHOICE = regex.compile(
    r"(?i)\bor\b(?! (?:more|above|over|higher|longer|less|fewer|below|under|earlier)\b)|\w/\w"
)
_KNOWN_SCRIPTS = "".join(rf"\p{{Script={language.script}}}" for language in Language)
_OTHER_SCRIPT = regex.compile(rf"[^\P{{L}}{_KNOWN_SCRIPTS}]")


def sentences(text: str) -> list[str]:
    return [part for part in _SENTENCE_END.split(text) if part.strip()]


def check_rewording(
    rewording: str, original: str, *, conditions: Sequence[str] = (), also_true: str = ""
) -> str | None:
    """Why the rewording cannot stand in for the original, or None if it can.

    It must keep every figure, name and condition. It may mention what `also_true` does, no more.
    """
    rewording, original, also_true = map(standard_wording, (rewording, original, also_true))
    objections = chain(
        _inventions(rewording, f"{original} {also_true}"),
        _omissions(rewording, original, conditions),
        _distortions(rewording, original),
    )
    return next(objections, None)


def check_translation(translation: str, original: str, language: Language) -> str | None:
    """Why the translation cannot be shown, or None if its script and figures are right."""
    names = set(_NAME.findall(original))
    unnamed = regex.sub(r"\w+", lambda word: "" if word[0] in names else word[0], translation)
    if language.share_of(unnamed) < MIN_SHARE_IN_SCRIPT or _OTHER_SCRIPT.search(unnamed):
        return f"it is not written in {language.name.title()}"
    if differing := figures(translation) ^ figures(original):
        return f"its figures differ from the English: {_listed(differing)}"
    said, english = (
        [w for w in words(text) if not w.isdigit()] for text in (translation, original)
    )
    if len(set(said)) < max(len(set(english)) / 3, len(said) / 2):
        return "it is too short or repeats itself"
    return None


def _inventions(rewording: str, source: str) -> Iterator[str]:
    if invented := figures(rewording) - _figures_or_one(source):
        yield f"it states a figure that the source does not: {_listed(invented)}"
    known = stems(source)
    new = {word for word in words(rewording) if not word.isdigit() and stem(word) not in known}
    if claims := {word for word in new if stem(word) in vocabulary("claims")}:
        yield f"it adds a claim or a time that the source does not: {_listed(claims)}"
    sites = set(_SITE.findall(rewording)) - set(_SITE.findall(source))
    if names := _names_missing(rewording, known) | sites:
        yield f"it names something that the source does not: {_listed(names)}"
    restated = " ".join(word for word in words(rewording) if stem(word) in known)
    if topics := topics_in(rewording) - topics_in(source) - topics_in(restated):
        yield f"it brings in another subject: {_listed(topics)}"
    # One word is enough to invent a perk ("with parking"), so none is let through.
    if unusual := {word for word in new if stem(word) not in vocabulary("plain")}:
        yield f"it says things that the source does not: {_listed(unusual)}"


def _omissions(rewording: str, original: str, conditions: Sequence[str]) -> Iterator[str]:
    if dropped := figures(original) - _figures_or_one(rewording):
        yield f"it drops a figure: {_listed(dropped)}"
    kept = stems(rewording)
    for condition in conditions:
        said = stems(standard_wording(condition))
        essential = said & (vocabulary("claims") | vocabulary("limits"))
        if not essential <= kept or _share_kept(said, kept) < MIN_SHARE_KEPT:
            yield f"it drops a condition: {condition}"
    if names := _names_missing(original, kept):
        yield f"it drops a name: {_listed(names)}"
    if periods := (stems(original) & vocabulary("periods")) - kept:
        yield f"it drops a period: {_listed(periods)}"
    if _share_kept(stems(original), kept) < MIN_SHARE_KEPT:
        yield "it leaves out too much"


def _distortions(rewording: str, original: str) -> Iterator[str]:
    if any(f.is_money for f in _marked(rewording, _SPEND) ^ _marked(original, _SPEND)):
        yield "it changes which amount has to be spent"
    if _marked(rewording, _CEILING) != _marked(original, _CEILING):
        yield "it adds, drops or moves an upper limit"
    if not set(_PERIOD.findall(original.lower())) <= set(_PERIOD.findall(rewording.lower())):
        yield "it changes the length of a period"
    if swapped := _swapped(rewording, original):
        yield f"it swaps two figures: {_listed(swapped)}"
    denied, to_deny = _denials(rewording), _denials(original)
    if len(denied) != len(to_deny) or any(
        subject and not any(subject & other for other in denied) for subject in to_deny
    ):
        yield "it adds, drops or moves a denial"
    if _CHOICE.search(rewording) and not _CHOICE.search(original):
        yield "it offers a choice that the source does not"
    if len(sentences(rewording)) > max(MAX_SENTENCES, len(sentences(original))):
        yield "it is too long"


def _names_missing(text: str, among: set[str]) -> set[str]:
    return {name.lower() for name in _NAME.findall(text) if not stems(name) <= among}


def _figures_or_one(text: str) -> set[Figure]:
    """A word such as "once" can stand for 1, but is too often a figure of speech to state it."""
    return figures(text) | ({Figure(Decimal(1), "")} if _ONE.search(text) else set())


def _marked(text: str, cue: regex.Pattern[str]) -> set[Figure]:
    """The first figure after each cue in its clause, else the one just before ("₹500 spend")."""
    marked = set()
    for clause in _CLAUSE_END.split(text):
        found = list(find_figures(clause))
        for match in cue.finditer(clause):
            before = [figure for figure, _, end in found if 0 <= match.start() - end <= 1]
            after = [figure for figure, start, _ in found if start >= match.end()]
            marked.update((after or before)[:1])
    return marked


def _swapped(rewording: str, original: str) -> set[Figure]:
    """Two figures of one unit, each of which now keeps the company that the other kept."""
    now, was = _company(rewording), _company(original)
    for a, b in combinations(was.keys() & now.keys(), 2):
        kept = len(now[a] & was[a]) + len(now[b] & was[b])
        if a.unit == b.unit and len(now[a] & was[b]) + len(now[b] & was[a]) > kept:
            return {a, b}
    return set()


def _company(text: str) -> dict[Figure, set[str]]:
    """The telling words of each figure's clause, as far as the figures on either side."""
    company: dict[Figure, set[str]] = defaultdict(set)
    for clause in _CLAUSE_END.split(text):
        found = list(find_figures(clause))
        for at, (figure, start, _end) in enumerate(found):
            until = found[at + 1][1] if at + 1 < len(found) else None
            company[figure] |= stems(clause[start if at else 0 : until]) - vocabulary("plain")
    return company


def _denials(text: str) -> list[set[str]]:
    """For each "not", the telling words of its clause."""
    return [
        stems(clause) - vocabulary("plain") - {"not"}
        for clause in _CLAUSE_END.split(text)
        for word in words(clause)
        if word == "not"
    ]


def _share_kept(said: set[str], kept: set[str]) -> float:
    content = said - vocabulary("plain")
    return len(content & kept) / len(content) if content else 1.0


def _listed(items: set[Figure] | set[str]) -> str:
    return ", ".join(sorted(map(str, items)))
