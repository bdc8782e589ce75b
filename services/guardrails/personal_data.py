"""Masks personal data, leaving the amounts and UPI IDs that a payment needs."""

from collections.abc import Iterator
from urllib.parse import quote, unquote_plus

import regex
from stdnum import verhoeff

from services.guardrails.cues import Found, cued_numbers, is_money, words
from services.safety.card_numbers import HIDDEN, contains_card_number, hide_card_numbers
from services.text.words import ascii_digits

# Holds an address's place while the text around it is masked.
_HELD = "\ue000"
_ADDRESS = regex.compile(
    r"(?i)upi://\S+|(?<![a-z\d._-])[a-z\d._-]++@[a-z][a-z\d]++(?!\.(?:com|in|org|net|co)\b)"
)
# Its first group may end a link, or its last begin a UPI ID, which would part it from the rest.
_SPACED_CARD = regex.compile(r"(?<!\d)\d{4}(?:\s\d{4}){2}(?:\s\d{1,4})+(?!\d)")
_LINK_VALUE = regex.compile(r"(?<=[?&](\w+)=)[^&]+")

_GAP = r"[\s\p{Cf}\p{Pd}.]{0,3}"
_ALONE = r"(?<!\d|\d[.,])(?:{})(?!\d|[.,]\d)"
_AADHAAR = regex.compile(_ALONE.format(rf"[2-9]\d{{3}}{_GAP}\d{{4}}{_GAP}\d{{4}}"))
_PHONE = regex.compile(
    _ALONE.format(
        r"(?:\+ ?91[ -]?|91[ -]?|0)?(?=[6-9])"
        r"(?:\d{5}[ -]?\d{5}|\d{3}[ -]\d{3}[ -]?\d{4}|\d{4}[ -]\d{3}[ -]\d{3}|\d(?: \d){9})"
        r"|\+[1-9](?:[ ()-]{0,2}\d){9,12}"
    )
)
# Twelve digits alone are usually a UPI reference, unless money is going to them.
_ACCOUNT = regex.compile(
    _ALONE.format(r"(?<!\p{L}[-/]?)(?:\d{13,18}|(?!1800|1860)\d{11}|(?<=\bto )\d{9,12})")
)
_PAN = regex.compile(
    r"(?i)(?<![a-z\d])(?:[a-z]{5}\d{4}[a-z]"
    r"|(?<=\bpan\b.{1,15})[a-z]{5}[ -]\d{4}[ -]?[a-z])(?![a-z\d])"
)
_FEWEST_DIGITS = 9
_ROUND = regex.compile(r"\d+0{5}|\d+000(?:\D+\d+000)+")


def mask(text: str) -> tuple[str, frozenset[str]]:
    """The text with a bracketed word for each piece of personal data, and the kinds found."""
    kinds: set[str] = set()
    text = text.replace(_HELD, "")
    if "@" not in text and "://" not in text:
        return _mask_prose(text, kinds), frozenset(kinds)
    text = _SPACED_CARD.sub(lambda groups: _mask_cards(groups[0], kinds), text)
    addresses = iter([_mask_address(address, kinds) for address in _ADDRESS.findall(text)])
    prose = _mask_prose(_ADDRESS.sub(_HELD, text), kinds)
    return regex.sub(_HELD, lambda _: next(addresses), prose), frozenset(kinds)


def _mask_address(address: str, kinds: set[str]) -> str:
    def in_link(field: regex.Match[str]) -> str:
        value = unquote_plus(field[0])
        free_text = field[1].lower() in ("tn", "pn")
        masked = _mask_prose(value, kinds) if free_text else _mask_address(value, kinds)
        return field[0] if masked == value else quote(masked, safe="[]@")

    address = _LINK_VALUE.sub(in_link, address)
    return _mask_cards(address, kinds) if contains_card_number(address) else address


def _mask_cards(text: str, kinds: set[str]) -> str:
    hidden = hide_card_numbers(text)
    if hidden.count(HIDDEN) > text.count(HIDDEN):
        kinds.add("card")
    return hidden


def _mask_prose(text: str, kinds: set[str]) -> str:
    text = _mask_cards(text, kinds)
    plain = ascii_digits(text)
    pieces, edge = [], 0
    # The longest reading of a number wins, and of two alike the one with a cue.
    found = [*cued_numbers(plain), *_by_shape(plain)]
    for start, end, kind in sorted(found, key=lambda each: (each.start, -each.end)):
        if start >= edge:
            pieces += [text[edge:start], f"[{kind}]"]
            kinds.add(kind)
        edge = max(edge, end)
    # A number that has gone may have kept the one beside it from looking like a card's.
    return _mask_cards("".join(pieces) + text[edge:], kinds) if pieces else text


def _by_shape(text: str) -> Iterator[Found]:
    for pan in _PAN.finditer(text):
        yield Found(*pan.span(), "pan")
    if sum(map(str.isdigit, text)) < _FEWEST_DIGITS:
        return
    for kind, shape in (("aadhaar", _AADHAAR), ("phone", _PHONE), ("account", _ACCOUNT)):
        for number in shape.finditer(text, overlapped=True):
            start, end = number.span()
            if _ROUND.fullmatch(number[0]) or is_money(text, start, end):
                continue
            if kind == "aadhaar" and not verhoeff.is_valid(regex.sub(r"\D", "", number[0])):
                continue
            if kind == "account" and words("words", "reference").search(text[:start][-20:]):
                continue
            yield Found(start, end, kind)
