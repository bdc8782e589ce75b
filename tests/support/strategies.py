"""Hypothesis strategies, and the checksums that they need, written apart from the product's."""

from hypothesis import strategies as st

ZEROS = st.sampled_from("0०௦০０\U00011f50")
"""The zero of each digit script that people here type in, and of one newer than Python."""

_ODD = ["\0", "\n", "\r", "\t", "\u200b", "\u0301", "²", "½", "①", "İ", "ß", "ﷺ", "٣", "\ue000"]
_ODD += ["\U00011f55"]


def in_script(text, zero):
    return text.translate({ord("0") + digit: ord(zero) + digit for digit in range(10)})


def digits(count):
    return st.integers(0, 10**count - 1).map(lambda number: f"{number:0{count}}")


def jumbles(pieces, most=10):
    """A parser's own words in any order, among odd characters, which plain `text` seldom finds."""
    piece = st.sampled_from(pieces.split("|"))
    part = st.one_of(piece, piece, piece, st.sampled_from(_ODD), st.text(max_size=3))
    return st.builds(str.join, st.sampled_from([" ", " ", ""]), st.lists(part, max_size=most))


@st.composite
def damaged(draw, content, pieces=(b"",)):
    """The bytes with up to three stretches overwritten, dropped or added."""
    for _ in range(draw(st.integers(1, 3))):
        start = draw(st.integers(0, len(content)))
        junk = draw(st.binary(max_size=4) | st.sampled_from(pieces))
        content = content[:start] + junk + content[start + draw(st.integers(0, 12)) :]
    return content


@st.composite
def card_numbers(draw):
    """Visa, Mastercard, American Express, Diners and RuPay, with a right check digit."""
    issued = [("4", 16), ("4", 13), ("52", 16), ("2221", 16), ("37", 15), ("36", 14), ("6521", 16)]
    prefix, length = draw(st.sampled_from(issued))
    body = prefix + draw(digits(length - len(prefix) - 1))
    doubled = (0, 2, 4, 6, 8, 1, 3, 5, 7, 9)
    total = sum(int(d) if at % 2 else doubled[int(d)] for at, d in enumerate(reversed(body)))
    return body + str(-total % 10)


def in_groups(number, size, gap):
    return gap.join(number[at : at + size] for at in range(0, len(number), size))


NAMES = st.lists(
    st.from_regex(r"[BDFGKPTVZ][aeiou][lrn][bdgkv][aeiou][kmt]", fullmatch=True),
    min_size=2,
    max_size=3,
    unique=True,
).map(" ".join)
"""Made-up names, which hold no title, particle or legal form."""
