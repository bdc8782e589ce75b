"""How a name sounds, spelt alike from Latin, Devanagari and Tamil letters."""

import unicodedata
from string import ascii_lowercase

import regex

_LETTER = regex.compile(r"(?:DEVANAGARI|TAMIL) (LETTER|VOWEL SIGN|SIGN) (?:CANDRA )?(.+)")
_SPELLINGS = {"VOCALIC R": "ri", "EE": "e", "OO": "o", "NGA": "na", "NYA": "na", "CA": "cha"}
_SIGNS = {"ANUSVARA": "n", "CANDRABINDU": "n", "VISARGA": "h"}
# Tamil script does not mark voicing or aspiration, and Hindi drops short a where it likes.
_MERGERS = [
    (regex.compile(pattern), replacement)
    for pattern, replacement in (
        ("ee", "i"),
        ("oo", "u"),
        ("x", "ks"),
        ("ch|j|z", "s"),
        ("(?<=[^aeiou])h", ""),
        ("[gcq]", "k"),
        ("d", "t"),
        ("[bf]", "p"),
        ("w", "v"),
        ("^([kpt])ir", r"\1r"),
        ("[kt]+su(?=m)", "ks"),
        ("m(?=p)", "n"),
        ("ay$", "ai"),
        ("(?<=[^aeiou])y$", "i"),
        ("(?<=i)y", ""),
        (r"(.)\1+", r"\1"),
    )
]
_CASE_ENDING = regex.compile(
    r"[vy]?(?:[ui]?ku|[ui]tam|kit?a|in|ai|ota|ukum|[ui]?kana|utaiya)|ko|si|s"
)
_SHORTEST_NAME = 3
_SAID = "e bi si di i ef ji ech ai je ke el em en o pi kyu ar es ti yu vi dablyu eks vai zed"
_LETTER_NAMES = dict(zip(ascii_lowercase, _SAID.split(), strict=True))


def sound(word: str) -> str:
    return _without_inner_a(_merged(word))


def spelt_out(initials: str) -> str:
    """As "LIC" is said, and so as Hindi and Tamil write it."""
    return "".join(_LETTER_NAMES.get(letter, letter) for letter in initials.lower())


def sounds_without_endings(word: str) -> set[str]:
    """The word's sound, and what is left of it without each case ending that it could have."""
    spelt = _merged(word)
    cuts = range(_SHORTEST_NAME, len(spelt))
    stems = [spelt[:cut] for cut in cuts if _CASE_ENDING.fullmatch(spelt, cut)]
    return {_without_inner_a(stem) for stem in (spelt, *stems)}


def _without_inner_a(spelt: str) -> str:
    return regex.sub(r"(?<=[aeiou][^aeiou]+)a(?=.)", "", spelt)


def _merged(word: str) -> str:
    spelt = _romanised(word)
    for pattern, replacement in _MERGERS:
        spelt = pattern.sub(replacement, spelt)
    return spelt


def _romanised(word: str) -> str:
    """Unicode's own letter names do the transliteration: LETTER MA, VOWEL SIGN II."""
    spelt = ""
    for char in word:
        match = _LETTER.fullmatch(unicodedata.name(char, ""))
        if match is None:
            spelt += char
        elif match[2] in _SIGNS:
            spelt += _SIGNS[match[2]]
        else:
            spelt = spelt if match[1] == "LETTER" else spelt.removesuffix("a")
            spelt += "" if match[1] == "SIGN" else _SPELLINGS.get(match[2], match[2].lower())
    return spelt.removesuffix("a") if regex.search("[क-ह]$", word) else spelt
