"""The last finder: a plainly stated term that no other took, told in the document's words."""

from collections.abc import Iterator, Sequence
from decimal import Decimal

from agents.document_qa.drafts.clauses import Clause
from agents.document_qa.drafts.finding import Finding
from agents.document_qa.drafts.quantities import amount_in
from agents.document_qa.drafts.reach import reach_of
from agents.document_qa.drafts.reading import Reading
from agents.document_qa.drafts.tidying import sentence
from agents.document_qa.drafts.vocabulary import Term, has, pattern, terms
from vectorstore.outline import MARKER

_SIZE = r"{amount}|{number}X\b|{number}(?= (?:\w+ ){0,2}{points})"
_CONDITION = r"^(?:if|where|when|in case|should)\b.*?(?:, | then )"
_LONGEST = 260
_MOST = 10


def find_leftovers(reading: Reading, others: Sequence[Finding]) -> Iterator[Finding]:
    taken = {
        at
        for each in others
        for at in (*range(each.clause.at, (each.last or each.clause.at) + 1), *each.apart)
    }
    told = [(each.kind, _particulars(each.summary, each.kind == "exclusion")) for each in others]
    for clause in reading.clauses:
        if clause.at in taken or not _is_clean(clause, reading) or not (term := _term(clause)):
            continue
        new = _particulars(clause.said, term.kind == "exclusion")
        alike = (old for kind, old in told if (kind == "fee") == (term.kind == "fee"))
        if not new or any(new <= old for old in alike) or _is_a_second_price(term, clause, others):
            continue
        told.append((term.kind, new))
        subject = f"{term.id} at {clause.at}"
        yield Finding(term.kind, subject, term.worth, _summary(clause), clause, topic=term.topic)
        if len(told) - len(others) == _MOST:
            return


def _is_clean(clause: Clause, reading: Reading) -> bool:
    """Whether it is a whole sentence or list item, which stands alone and is of a known card."""
    text = reading.statements[clause.at].text
    is_whole = MARKER.match(text) or (text.endswith(".") and has("{verb}|{states}", clause.said))
    return bool(
        is_whole
        and not clause.is_cell
        and len(clause.said) <= _LONGEST
        and not clause.said[0].islower()
        and (clause.holders.cards or not reading.has_many_cards)
        and not has("{leans_on_another}|{of_no_benefit}", clause.said)
        and not has("{withheld}|{except}|{of_no_benefit}", clause.lead_in)
    )


def _term(clause: Clause) -> Term | None:
    """A "not" in its condition, as in "if you do not pay in full", withholds nothing."""
    main = pattern(_CONDITION).sub("", clause.said)
    fitting = (
        term
        for term in terms("leftovers")
        if term.is_named_in(main) and term.is_met_by(main) and has(term.about, clause.context)
    )
    return next(fitting, None)


def _particulars(text: str, is_exclusion: bool) -> set[Decimal | str]:
    """What tells it from another term: the spends that it leaves out, or else its figures."""
    if is_exclusion:
        return set(reach_of(text).categories)
    often = pattern(r"(?:once|twice|thrice)(?= {period})").findall(text)
    return {*map(amount_in, pattern(_SIZE).findall(text)), *often}


def _is_a_second_price(term: Term, clause: Clause, others: Sequence[Finding]) -> bool:
    """Of a fee that is already drafted. Nothing here could tell which of the two holds."""
    if term.id != "fee":
        return False
    drafted = " ".join(each.summary for each in others if each.kind == "fee")
    names = ["joining fee", "(?:annual|renewal|membership|yearly) fee"]
    names += [charge.says for charge in terms("charges")]
    return any(has(name, clause.said) and has(name, drafted) for name in names)


def _summary(clause: Clause) -> str:
    """An item that is no sentence comes after the words that introduce it."""
    above = clause.lead_in or clause.title
    if has("{verb}|{states}", clause.said) or not above or above.endswith((".", "?")):
        return sentence(clause.said)
    above = pattern(r" (?:all |any )?(?:of )?the (?:below|following)(?: \w+)?$").sub(
        "", above.rstrip(": ")
    )
    return sentence(f"{above}: {clause.said}")
