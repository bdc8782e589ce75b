"""Keeps a footnote's mark from joining the figure or word before it: 5,000¹ is not 50,001."""

from unicodedata import normalize

import regex

GAP = "\0"
"""Stands where something was left out. Parsed text never holds this."""

_SIGN = r"[*†‡§¶#^~+$@↩↑\ufe0e\ufe0f]"
_LABEL = rf"(?:\d{{1,3}}[a-z]?|[a-zA-Z]|[ivx]{{2,4}}|{_SIGN}{{1,4}}|(?i:note) ?\d{{1,3}}|TM|SM)"
_MARK = regex.compile(rf"(?:[\[(]?{_LABEL}(?!\w)[\])]?[,;.–\- ]{{0,2}}){{1,8}}|,")
_CONTINUES_FIGURE = regex.compile(r"(?i)st|nd|rd|th|%|\.\d\d")
_CURRENCY = regex.compile(r"\p{Sc}|Rs\.?")
_DOLLARS = regex.compile(r"[$£€] ?[\d,]+$")
_USUAL_CENTS = ("00", "95", "99")
_RAISED = regex.compile(r"[⁰¹²³⁴-⁹⁽⁾ᵃ-ᵛᶜᶠᶻʰʲʳʷʸˡˢˣⁱⁿ]+(?:[,˒][⁰¹²³⁴-⁹]+)*")
_GAP_IN_WORD = regex.compile(rf"(?<=[\w%.,;:!?)*]){GAP}++(?=[\w\p{{Sc}}])")
_STRANDED_SPACE = regex.compile(rf"\s{GAP}+(?=[.,;:)](?!\d))")


def is_mark(text: str) -> bool:
    """Whether raised text such as "1", "[2]", "*" or "3,4" can be a footnote's mark."""
    return _MARK.fullmatch(text.strip()) is not None


def lowered(raised: str, before: str, after: str) -> str:
    """What to write for a superscript, given the text on each side of it."""
    text = raised.strip()
    if _CONTINUES_FIGURE.fullmatch(text) or (_CURRENCY.fullmatch(text) and after[:1].isdigit()):
        return raised
    if text in _USUAL_CENTS and _DOLLARS.search(before):
        return f".{text}"
    if text.isdigit() and regex.match(r"⁄|/[₀-₉]", after):
        return GAP + text
    return GAP if is_mark(text) else GAP + raised + GAP


def without_marks(text: str) -> str:
    """Drop Unicode's superscript marks, and close each gap without joining what it parted."""

    def written(raised: regex.Match[str]) -> str:
        start, end = raised.span()
        before, after = text[max(0, start - 20) : start], text[end : end + 2]
        return lowered(normalize("NFKC", raised[0].replace("˒", ",")), before, after)

    gapped = _STRANDED_SPACE.sub("", _RAISED.sub(written, text))
    return _GAP_IN_WORD.sub(" ", gapped).replace(GAP, "")
