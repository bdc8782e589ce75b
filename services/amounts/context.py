"""What the words around a number say about it: a count, a date, a verb or a slip."""

from decimal import Decimal

from services.amounts.lexicon import Kind, is_english_number, is_in, looks_misspelt
from services.amounts.tokens import Tokens

_PHONE_DIGITS = 10


def is_verb(tokens: Tokens, index: int) -> bool:
    """Whether this is the दो of "भेज दो", or the English "do"."""
    following = tokens.at(index + 1)
    return is_in(tokens[index].text, "two_or_give") and (
        (is_in(tokens.at(index - 1).text, "verb_stems") and not following.has(Kind.SCALE))
        or following.has(Kind.FIGURE)
        or is_english_number(following.text)
    )


def is_something_else(tokens: Tokens, start: int, end: int, value: Decimal) -> bool:
    """Whether a number with no currency is a count, a date, a label or an ordinary word."""
    before, after, first = tokens.at(start - 1).text, tokens.at(end).text, tokens[start]
    if after == "-" and not tokens.at(end + 1).numeral:
        after = tokens.at(end + 1).text
    if tokens[end - 1].has(Kind.SCALE) and end - start > 1:
        return False
    is_day = 1 <= value <= 31
    is_year = 1990 <= value <= 2100 and first.text.isdecimal()
    beside_month = is_in(before, "months") or is_in(after, "months")
    earlier = tokens.at(start - 2)
    return (
        ((is_in(before, "labels") and before != "next") or (before == "next" and value < 100))
        or (before in ("in", "with", "is", ":") and is_in(earlier.text, "labels"))
        or (before in ("account", "card", "no") and _is_account_number(tokens, start))
        or (value < 100 and is_in(after, "counted"))
        or (value < 1000 and _is_counted_in_hundreds(after))
        or (value < 100 and _is_plural(after))
        or (is_day and (beside_month or is_in(before, "before_a_day")))
        or (is_year and (beside_month or is_in(before, "before_a_year")))
        or (is_year and before == "," and is_in(tokens.at(start - 3).text, "months"))
        or (first.text.isdecimal() and len(first.text) >= _PHONE_DIGITS)
        or _is_ordinary_word(tokens, start, end)
    )


def is_doubtful(tokens: Tokens, start: int, end: int) -> bool:
    """Whether the number could as well be another, so that the person must be asked."""
    first, last = tokens[start], tokens[end - 1]
    before, after = tokens.at(start - 1), tokens.at(end)
    # "भेज दो सौ" and "मीना को पाँच सौ दो": either two, or "give".
    opens_with_verb = is_in(first.text, "two_or_give") and is_in(before.text, "verb_stems")
    ends_with_verb = is_in(last.text, "two_or_give") and start > 0 and not after.text.isalpha()
    ends_with_verb = ends_with_verb and end - start > 1 and len(after.text) <= 1
    return (
        any(token.malformed for token in tokens[start:end])
        or opens_with_verb
        or ends_with_verb
        or (not after.numeral and looks_misspelt(after.text, scales_only=not last.has(Kind.SCALE)))
        or (
            not before.numeral
            and looks_misspelt(before.text, scales_only=not first.has(Kind.SCALE))
        )
        or after.has(Kind.SCALE)
        or (first.has(Kind.SCALE) and before.numeral is not None)
    )


def _is_account_number(tokens: Tokens, start: int) -> bool:
    """After "no", only "account no 1234" is one: "no 700" corrects an amount."""
    owner = tokens.at(start - (2 if tokens[start - 1].text == "no" else 1)).text
    digits = tokens[start].text
    return owner in ("account", "card") and digits.isdecimal() and not digits.endswith("00")


def _is_counted_in_hundreds(word: str) -> bool:
    """English needs the plural: "180 days" is a count, and "a 500 payment" is not."""
    is_singular = word.isascii() and word.isalpha() and not word.endswith("s") and word != "din"
    return not is_singular and is_in(word.removesuffix("s"), "counted")


def _is_plural(word: str) -> bool:
    return word.isascii() and len(word) > 3 and word[-1] == "s" and not is_in(word, "not_plurals")


def _is_ordinary_word(tokens: Tokens, start: int, end: int) -> bool:
    word = tokens[start]
    if word.start != tokens[end - 1].start or not is_in(word.text, "weak"):
        return False
    if word.text == "grand" and tokens.at(start - 1).text == "a":
        return False
    alone = all(
        len(token.text) == 1 and not token.numeral for token in tokens[:start] + tokens[end:]
    )
    opens_range = word.has(Kind.NUMBER) and (
        tokens.at(end).has(Kind.NUMBER)
        or (_joins(tokens.at(end).text) and tokens.at(end + 1).has(Kind.NUMBER))
    )
    return not (opens_range or (alone and word.has(Kind.NUMBER)))


def _joins(word: str) -> bool:
    return is_in(word, "range") or is_in(word, "and")
