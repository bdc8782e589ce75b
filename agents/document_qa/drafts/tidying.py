"""Writes a document's words in one way, for the rules to read and for summaries to use."""

import re
from collections.abc import Sequence

from vectorstore.statements import without_marker

_SPELT = (
    r"(?:one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\w{3,5}teen|twenty|thirty"
    r"|forty|fifty|sixty|seventy|eighty|ninety|hundred|thousand|million)"
)
_CHANGES = [
    (re.compile(old), new)
    for old, new in (
        (r"^[^\w₹$`(\"“‘'<>≤≥]+", ""),
        (r"<([\w₹][^<>]{0,30})(?<! )>", r"\1"),
        (r"(?i),? \(?but not (?:limited|restricted) to\)?,?|,? but without limitation,?", ""),
        (r" -{2,} ", " "),
        (r", OR$", ", as one of a choice of offers"),
        (r"(?<=\d) ,(?=\d\d)", ","),
        (r"\ba nd\b", "and"),
        (r"([(\[]) ", r"\1"),
        (r"(?i)[,(]? ?\b(?:for (?:e\.? ?g|example|instance)|e\.g)\b.*\d.*", ""),
        (r",? as (?:follows|under|below):?$", ""),
        (r"(?<=\d)\*(?=\d)", "×"),
        (r"[*^#†®™]+|(?<=[a-z])\$(?!\s?\d)", ""),
        (r"(?i)(?:\b(?:Rs|INR|Re|Rupees?)\b\.?|\b(?:Rs|INR)(?=\d)|[₹`]) ?<?(?=\d)", "₹"),
        (r"(?i)(\bspends? (?:of|above|over) )(?=\d{1,2}(?:,?\d\d)*,?000\b)", r"\1₹"),
        (r"(?i)(\bspends? (?:of|above|over) )(?=[\d.]+ ?(?:lakh|lac)s?\b)", r"\1₹"),
        (r"(?:\bUSD|\bUS ?\$|\$) ?(?=\d)", "$"),
        (r"(?<=\d) ?/ ?-|(?<=\d)>(?= |%|$)", ""),
        (r"(?i)(?<=\d) ?(?:%|per ?cent\b)", "%"),
        (r"%(?=[A-Za-z])", "% "),
        (
            rf"(?i)\b{_SPELT}(?:[ -](?:and )?{_SPELT}){{0,6}}(?:[ -]dollars?)? \((\$?[\d,.]+)\)",
            r"\1",
        ),
        (r"\b([Uu])pto\b", r"\1p to"),
        (r"(?i)\(?\bMerchant Category Codes?:.*|\((?:\w+ )?MCCs?\b[^()]*\)", ""),
        (r"(?i)[.,]? \(?(?:please )?click here\b.*", ""),
        (r"[,:] (?:o|•|➢) (?=[A-Z₹\d])", ": "),
        (r" (?:o|•|➢) (?=[A-Z₹\d])", "; "),
        (r"(?<=\S) +([,.;)])(?!\d)", r"\1"),
    )
]
_PREAMBLE = re.compile(
    r"^(?:(?:Ans\b|A(?=[.:])|Yes(?=[.,])|No(?=[.,])|Note\b|Please note(?: that)?)[.:,\s-]*)+(.?)"
)
_COMMON_OPENING = re.compile(
    r"(?:The|A|An|Earn|No|Nothing|You|Your|There|Interest|Cardholders?|Rewards?|All|Any|Other"
    r"|If|For|To|It|This|Up|Spends?|Get|Starting|Applicable|Max|Maximum|Minimum"
    r"|Transactions?|Surcharge|Effective|With|On|Between|Finance)\b"
)


def tidy(text: str) -> str:
    """Without list markers and footnote marks, and with "Rs. 500/-" as ₹500."""
    text = without_marker(" ".join(text.split()))
    text = _PREAMBLE.sub(lambda found: found[1].upper(), text)
    for old, new in _CHANGES:
        text = old.sub(new, text)
    return " ".join(text.split())


def sentence(*parts: str) -> str:
    """The parts as one sentence, with its capital and its full stop."""
    first, *rest = (part.strip(" .,;:–-") for part in parts)
    text = "; ".join([first, *map(run_on, rest)])
    opens_with_name = text[1:3] != text[1:3].lower()
    return f"{text if opens_with_name else text[:1].upper() + text[1:]}."


def run_on(text: str) -> str:
    """As it is written in the middle of a sentence."""
    return text[0].lower() + text[1:] if _COMMON_OPENING.match(text) else text


def listed(items: Sequence[str], joiner: str = "and") -> str:
    return f" {joiner} ".join(filter(None, (", ".join(items[:-1]), *items[-1:])))
