"""Softens promises without changing what a sentence means.

Only phrases that promise an outcome are touched. Advice ("Never share your PIN", "Always carry
your pass"), warnings ("You will always need your PIN"), figures ("100% fee waiver") and denials
("not guaranteed") stay as they are.
"""

import regex

_OUTCOME = r"(?:get|receive|earn|save|enjoy|qualify|win|have\ access)s?\b"
_GRANTED = r"(?:free|covered|available|approved|accepted|waived|refunded|credited|eligible)\b"
_HARM = r"(?:pay|lose|be\ (?:charged|refused|denied))\b"
_SURELY = r"(?:always|definitely|certainly|100\ ?%)"
_NOT_DENIED = (
    r"(?<!(?:\b(?:not|no|none|nothing|neither|nor|never|cannot)|n['’]t)"
    r"(?:\ (?!(?:and|but|so|plus)\b)[\w%-]{1,30}){0,7}\ ?)"
)
_NOT_ADVICE = r"(?<!\b(?:sure|ensure|so|if|unless|when|as|provided)\ (?:that\ )?\w{1,20}\ )"
_NOT_BY_LAW = r"(?!\ (?:by|under)\b)"

_REWRITES = [
    (regex.compile(pattern, regex.IGNORECASE | regex.VERBOSE), replacement)
    for pattern, replacement in [
        (
            rf"{_NOT_DENIED}\b100\ ?%\ (?=guarantee|assured|(?:safe|secure|certain|sure)\b|risk-)",
            "",
        ),
        (rf"{_NOT_DENIED}(?:\b(?:is|are)|['’]re)\ guaranteed\ to\b", " may"),
        (rf"(?:\bwill|['’]ll)\ {_SURELY}(?=\ (?:{_OUTCOME}|be\ {_GRANTED}))", " may"),
        (rf"(?<=\b(?:you|cardholders|customers)\ ){_NOT_ADVICE}{_SURELY}(?=\ {_OUTCOME})", "may"),
        (rf"(?:\bwill|['’]ll)\ never(?=\ {_HARM})", " should not"),
        (rf"(?<=\byou\ ){_NOT_ADVICE}never(?=\ {_HARM})", "should not"),
        (r"(?<=\byou)(?:\ are|['’]re)\ never(?=\ (?:charged|liable)\b)", " should not be"),
        (rf"{_NOT_DENIED}\b(?:is|are)\ always(?=\ {_GRANTED})", "may be"),
        (r"(?<=\bwe\ )guarantee(?=\ (?:you\ )?(?:an?|the|\d+)\b)", "offer"),
        (r"(?<=\bwe\ )guarantee\b", "expect"),
        (rf"{_NOT_DENIED}\bguarantees(?=\ (?:you\ )?(?:an?|the|\d+)\b)", "offers"),
        (r"(?<=\b(?:you\ are|you['’]re)\ )guaranteed\b", "offered"),
        (rf"{_NOT_DENIED}(?<=\b(?:is|are|be)\ )guaranteed\b{_NOT_BY_LAW}", "expected"),
        (rf"{_NOT_DENIED},?\ guaranteed(?=[.!,;]|$)", ""),
        (rf"{_NOT_DENIED}\bguaranteed\b{_NOT_BY_LAW}:?\ (?=\S)", ""),
        (rf"{_NOT_DENIED}\bdefinitely,?\ ", ""),
        (r"(?:गारंटीड|உத்தரவாதமான)\ (?!नहीं)", ""),
    ]
]
_CUE = regex.compile(r"guarantee|always|never|definitely|certainly|100 ?%|गारंटीड|உத்தரவாதமான")
_ARTICLE = regex.compile(r"(?r)(?<=\b[Aa])n? \Z")
_VOWEL_SOUND = regex.compile(r"(?i)(?!one\b|uni|use|eu)(?:[aeiou8]|hour|1[18]\b)")


def soften(text: str) -> str:
    if not _CUE.search(text.lower()):
        return text
    for pattern, replacement in _REWRITES:
        text = _rewrite(text, pattern, replacement)
    return text


def _rewrite(text: str, pattern: regex.Pattern[str], replacement: str) -> str:
    for match in reversed(list(pattern.finditer(text))):
        before, after = text[: match.start()], replacement + text[match.end() :]
        if not before or before[-1].isspace():
            after = after.lstrip()
        if article := _ARTICLE.match(before):
            before = before[: article.start()] + ("n " if _VOWEL_SOUND.match(after) else " ")
        opened_sentence = not before.strip() or before.rstrip()[-1] in ".!?"
        text = before + (after[:1].upper() + after[1:] if opened_sentence else after)
    return text
