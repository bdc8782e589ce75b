"""Softens promises without changing what a sentence means.

Only phrases that promise an outcome are touched. Advice ("Never share your PIN", "Always carry
your pass"), figures ("100% fee waiver") and denials ("not guaranteed") stay as they are.
"""

import regex

_OUTCOME = r"(?:get|receive|earn|save|enjoy|qualify|win|have\ access)s?\b"
_GRANTED = r"(?:free|covered|available|approved|accepted|waived)\b"
_HARM = r"(?:pay|lose|be\ (?:charged|refused|denied))\b"
_NOT_DENIED = r"(?<!(?:\bnot|\bno|\bnever|\bcannot|n['’]t)\ (?:\w+\ ){0,2})"
_SURELY = r"(?:always|definitely|certainly|100\ ?%)"

_REWRITES = [
    (regex.compile(pattern, regex.IGNORECASE | regex.VERBOSE), replacement)
    for pattern, replacement in [
        (r"\b100\ ?%\ (?=guarantee|assured|safe\b|secure\b|certain\b|sure\b|risk-free)", ""),
        (r"(?:\b(?:is|are)|['’]re)\ guaranteed\ to\b", " may"),
        (rf"(?:\bwill|['’]ll)\ {_SURELY}(?=\ )", " may"),
        (rf"(?<=\b(?:you|cardholders|customers)\ ){_SURELY}(?=\ {_OUTCOME})", "may"),
        (rf"(?:\bwill|['’]ll)\ never(?=\ {_HARM})", " should not"),
        (rf"(?<=\byou\ )never(?=\ {_HARM})", "should not"),
        (rf"\b(?:is|are)\ always(?=\ {_GRANTED})", "may be"),
        (r"\bwe\ guarantee(?:\ that)?(?=\ you\b)", "we expect that"),
        (r"(?<=\b(?:you\ are|you['’]re)\ )guaranteed\b", "offered"),
        (rf"{_NOT_DENIED}(?<=\b(?:is|are|be)\ )guaranteed\b", "expected"),
        (rf"{_NOT_DENIED},?\ guaranteed(?=[.!,;]|$)", ""),
        (rf"{_NOT_DENIED}\bguaranteed\b(?!\ (?:by|under)\b):?\ (?=\S)", ""),
        (rf"{_NOT_DENIED}\bdefinitely,?\ ", ""),
        (r"(?:गारंटीड|உத்தரவாதமான)\ (?!नहीं)", ""),
    ]
]
_CUE = regex.compile(r"guarantee|always|never|definitely|certainly|100 ?%|गारंटीड|உத்தரவாதமான")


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
        opened_sentence = not before.strip() or before.rstrip()[-1] in ".!?"
        text = before + (after[:1].upper() + after[1:] if opened_sentence else after)
    return text
