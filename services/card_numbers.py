"""Finds card numbers in text, in any spacing or digit script, and hides them."""

import unicodedata
from collections.abc import Iterator

import regex

HIDDEN = "[card number]"
MASK = r"[*xX•●·∙◦○×#＊✱∗]"

_SEPARATOR = r"[\s\p{Cf}\p{Pd}−._/\\|,:;+~]"
_ENOUGH_DIGITS = regex.compile(rf"\d(?:{_SEPARATOR}*+\d){{12,}}")
_DIGITS = regex.compile(r"\d+")
_DATE_OR_AMOUNT = regex.compile(
    r"""(?<!\d[-/.,]?)(?:
          (?:19|20)\d\d-[01]\d-[0-3]\d
        | [0-3]?\d[-/.][0-3]?\d[-/.](?:19|20)\d\d
        | \d{1,3}(?:,\d\d)*(?:,\d{3})+(?:\.\d\d?)?
        )(?![-/.,]?\d)""",
    regex.VERBOSE,
)
_MASKED = regex.compile(
    rf"(?:\d[\d\s\p{{Pd}}]{{2,8}})?(?:{MASK}[\s\p{{Pd}}]?){{4,19}}\s?\d{{4}}(?!\d)"
    rf"|\d{{4,6}}[\s\p{{Pd}}]?(?:{MASK}[\s\p{{Pd}}]?){{4,19}}"
    r"|(?<=(?i:ending|ends)(?:\ in|\ with)?\ )\d{4}"
)


def ascii_digits(text: str) -> str:
    """Rewrite Tamil, Devanagari, full-width and other digits as 0 to 9, one for one."""
    if text.isascii():
        return text
    return "".join(str(unicodedata.digit(c)) if c.isdigit() else c for c in text)


def passes_luhn(digits: str) -> bool:
    values = [int(digit) for digit in reversed(digits)]
    return (sum(values[::2]) + sum(sum(divmod(2 * v, 10)) for v in values[1::2])) % 10 == 0


def contains_card_number(text: str) -> bool:
    """Whether the text holds a full card number. A masked one does not count."""
    return any(_full_numbers(text))


def hide_card_numbers(text: str) -> str:
    """Replace every full or masked card number, leaving none of its digits."""
    for start, end in reversed(list(_full_numbers(text))):
        text = text[:start] + HIDDEN + text[end:]
    return _MASKED.sub(HIDDEN, text)


def _full_numbers(text: str) -> Iterator[tuple[int, int]]:
    if not _ENOUGH_DIGITS.search(text):
        return
    # Two dates or a row of amounts have enough digits too, so they are blanked out first.
    plain = _DATE_OR_AMOUNT.sub(lambda match: "?" * len(match[0]), ascii_digits(text))
    for run in _ENOUGH_DIGITS.finditer(plain):
        groups = list(_DIGITS.finditer(plain, *run.span()))
        if _is_card_number("".join(group[0] for group in groups)):
            yield run.span()
        else:
            yield from _numbers_among(groups)


def _numbers_among(groups: list[regex.Match[str]]) -> Iterator[tuple[int, int]]:
    """Card numbers beside other figures, such as an expiry date or a second card."""
    first = 0
    while first < len(groups):
        digits = ""
        for last, group in enumerate(groups[first : first + 4], first):
            if len(group[0]) < 4:
                break
            digits += group[0]
            if _is_card_number(digits):
                yield groups[first].start(), group.end()
                first = last
                break
        first += 1


def _is_card_number(digits: str) -> bool:
    # A mistyped card number is still one, so the commonest shape needs no checksum.
    if len(digits) == 16 and digits[0] in "45":
        return True
    return 13 <= len(digits) <= 19 and digits[0] in "234568" and passes_luhn(digits)
