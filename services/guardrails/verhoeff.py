"""Verhoeff's checksum, which an Aadhaar number ends with."""

_PERMUTATION = (1, 5, 7, 6, 2, 8, 3, 0, 9, 4)


def passes_verhoeff(digits: str) -> bool:
    check = 0
    for place, digit in enumerate(map(int, reversed(digits))):
        for _ in range(place % 8):
            digit = _PERMUTATION[digit]
        check = _compose(check, digit)
    return check == 0


def _compose(first: int, second: int) -> int:
    """In the symmetries of a pentagon: 0 to 4 are its rotations, 5 to 9 its reflections."""
    turn = first + second if first < 5 else first - second
    return turn % 5 + 5 * ((first < 5) != (second < 5))
