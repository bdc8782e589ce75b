"""Keeps apart the terms of one card's variants, such as RuPay and Visa Infinite."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from agents.document_qa.drafts.clauses import Clause
from agents.document_qa.drafts.finding import Finding
from agents.document_qa.drafts.tidying import run_on
from agents.document_qa.drafts.vocabulary import find, has, pattern
from vectorstore.statements import HEADING_SEPARATOR

_TIER = r"(?:classic|gold|platinum|titanium|signature|infinite|select|world)\b"
_NETWORK = r"(?:visa|rupay|master ?card)\b"
_VARIANT = rf"{_NETWORK}(?: {_TIER})?|{_TIER}(?= variant)|^{_TIER}(?=(?: card)?:?$)"
_ITS_OWN_LABEL = rf"^{_NETWORK}[\w ]{{0,20}}:|(?:for|on) (?:the )?\w+(?: \w+)? variant.*"
_LONGEST_LABEL = 90


def with_variants(clauses: Sequence[Clause]) -> list[Clause]:
    """Each with the variant that it stands under, if the document sets out more than one."""
    # In plain text, the last variant's sub-heading seems to stand over all that follows it.
    outer = {_named_in(_outer_heading(clause)) for clause in clauses} - {None, ""}
    named = [_variant_of(clause, has_sections=len(outer) > 1) for clause in clauses]
    spelt = {name.lower(): name for name in named if name}
    # "Visa" is "Visa Infinite" where the document has no other Visa.
    fuller = {
        key: [name for other, name in spelt.items() if other.startswith(f"{key} ")] for key in spelt
    }
    spelt |= {key: names[0] for key, names in fuller.items() if len(names) == 1}
    if len(set(spelt.values())) < 2:
        return list(clauses)
    return [
        replace(clause, variant=spelt.get(name.lower(), ""))
        for clause, name in zip(clauses, named, strict=True)
    ]


def naming_variants(findings: Iterable[Finding], clauses: Sequence[Clause]) -> Iterator[Finding]:
    """A card file is of one card, so only the terms of the one Visa variant go into it."""
    visas = {clause.variant for clause in clauses if has("visa", clause.variant)}
    for finding in findings:
        if variant := finding.clause.variant:
            finding = replace(finding, subject=f"{finding.subject} on {variant}")
            if variant.lower() not in finding.summary.lower():
                summary = f"On the {variant} variant, {run_on(finding.summary)}"
                finding = replace(finding, summary=summary)
            if visas != {variant}:
                finding = replace(finding, fact=None, limit=None)
        yield finding


def _variant_of(clause: Clause, has_sections: bool) -> str:
    """From the nearest label that names any. One that names several is for them all."""
    if len({name.split()[0].lower() for name in pattern(_VARIANT).findall(clause.said)}) > 1:
        return ""
    own = find(_ITS_OWN_LABEL, clause.said)
    labels = (own[0] if own else "", clause.column, clause.label, clause.lead_in, clause.title)
    named = map(_named_in, (*labels, _outer_heading(clause) if has_sections else ""))
    return next((name for name in named if name is not None), "")


def _outer_heading(clause: Clause) -> str:
    return clause.heading.rpartition(HEADING_SEPARATOR)[0]


def _named_in(label: str) -> str | None:
    """Empty if it names several, and None if it names none."""
    names = pattern(_VARIANT).findall(label) if len(label) <= _LONGEST_LABEL else []
    return None if not names else names[0] if len(names) == 1 else ""
