"""Makes a summary read as a clean sentence that stands alone, whichever rule wrote it."""

import re

from agents.document_qa.drafts.tidying import sentence
from agents.document_qa.drafts.vocabulary import find, has, pattern
from services.text.words import words

_CHANGES = (
    (r"(?<= is )(?-i:Up)(?= to )", "up"),
    (r"(every {duration}) annually", r"\1"),
    (r"^{money}\. (?=(?-i:[A-Z]))", ""),
    (r"^((?:\w+ ){1,3}(?:fees?|charges?)) (?=\1 )", ""),
    (r"^(?:fees?|charges|rewards?(?: points?)?) (?=(?-i:Joining|Annual|Earn) )", ""),
    (r"(?<=\d) and (?:an? |the )?(?:\w+ ){1,2}fee of {number}\.$", ""),
    (r"^the card ?(?:holder|member) (?:also )?(?:\w+ and )?(?:understands|agrees) that ", ""),
    (
        r"^(?:(?:however|also|additionally|further(?:more)?|moreover|but|and|accordingly|consequently"
        r"|similarly|likewise|kindly note(?: that)?|it is (?:hereby )?(?:clarified|noted) that"
        r"|in addition"
        r"(?: to the (?:above|existing)[\w ]{0,30})?|consumer cards?)\b[,:]* ?)+",
        "",
    ),
    (r"(?<=\S) ?[–-] ?(?:terms (?:&|and) conditions|t ?& ?cs?\b)(?! appl)", ""),
    (r"^it (?=(?:rewards|offers|gives|provides|enables|comes)\b)", "The card "),
    (r"^the (?=card ?holder\(s\) (?!is|has))", ""),
    (r"(?<=holder)\(s\)(?= (?:is|has)\b)", ""),
    (r"(?<=holder)\(s\)", "s"),
    (r"((?:every|per) {money}) spends? (?=on|at)", r"\1 spent "),
    (r"(?<=\bwaived) off?\b(?= on| if| from|\.)", ""),
    (r"(?<![\d.,])(1 (?:reward |cash)?(?:mile|point|coin))s\b", r"\1"),
    (
        r"^({percent}) fuel surcharge waiver (?=on|up to|for)",
        r"You get a \1 fuel surcharge waiver ",
    ),
    (r"^(\w[^():]* voucher worth {money}) \((\w+ benefit)\)\.$", r"\2: \1"),
    (r"[,;:] ?(?:[,;] ?)+", ", "),
    (r"(?<=[a-z]),(?=[a-z])", ", "),
)
_LABEL = r"^(?P<label>[^:\d]{3,70}?)(?::| [–-]) (?P<rest>(?-i:[A-Z]).*)"
_OPENING_WORDS = 12


def polished(summary: str) -> str:
    for old, new in _CHANGES:
        summary = pattern(old).sub(new, summary)
    return sentence(_without_label(summary))


def _without_label(summary: str) -> str:
    """Of "Grace period: The grace period is 20 days", the sentence says all."""
    found = find(_LABEL, summary)
    if not found or not has("{verb}|could", found["rest"]):
        return summary
    named = set(words(re.sub(r"\([^()]*\)", "", found["label"]))) - {"benefit", "benefits"}
    return (
        found["rest"] if named and named <= set(words(found["rest"])[:_OPENING_WORDS]) else summary
    )
