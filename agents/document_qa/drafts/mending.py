"""Mends text that was copied out of print: broken sentences, and tables that lost their grid."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from agents.document_qa.drafts.serials import parted_at_serials
from agents.document_qa.drafts.tidying import tidy
from agents.document_qa.drafts.vocabulary import find, has, pattern
from vectorstore.outline import MARKER
from vectorstore.statements import Role, Statement

_PRICE = r"(?:up ?to )?(?:{amount}|nil\b)"
_FEE = r"(?:fees?|charges?|mark[ -]?up|interest(?: rate)?)\b"
_FEE_LABEL = rf"^[^\d.:]{{0,60}}{_FEE}(?: ?\([^()]{{1,20}}\))?:?$"
_NEXT_ROW = (
    r" (?=(?-i:[A-Z])[a-z-]+ (?:(?:payment|advance|withdrawal|currency|limit|card|processing"
    r"|redemption|replacement|return|transaction|statement|mark-?up) ){0,2}(?:fees?|charges)\b)"
)
_RUNS_ON = (
    r"(?:(?<![\w-])(?:an?|the|of|to|and|or|for|in|on|by|with|at|from|as|any|no|all|plus|applicable|this"
    r"|such|its|your|is|are)|[,:;(/&+–-])(?-i: [A-Z][a-z]+){0,3}$"
)
_LEFT_OPEN = r"(?:(?<![\w-])(?-i:of|to|and|or|the|than|upto)|[,`₹]|\bRs\.?|\bINR)$"
_TERM_IN_A_TITLE = rf"{_FEE}\W+(?:nil|zero)$|lounge.*unlimited|unlimited.*lounge"
_LONGEST_JOINED = 600


def mended(statements: Sequence[Statement]) -> list[Statement]:
    return [each for part in parted_at_serials(statements) for each in _mended(part)]


def _mended(statements: Sequence[Statement]) -> list[Statement]:
    whole: list[Statement] = []
    for statement in (part for each in statements for part in _rows_in(each)):
        if whole and _goes_on(whole, statement):
            whole[-1] = replace(
                whole[-1], text=f"{whole[-1].text} {statement.text}", role=Role.TERM
            )
        elif statement.role is Role.HEADING and has(_TERM_IN_A_TITLE, statement.text):
            whole.append(replace(statement, role=Role.TERM))
        elif statement.role is Role.FRAGMENT and has(r"^\(.*exclu.*\)$", statement.text):
            whole.append(replace(statement, text=statement.text[1:-1], role=Role.TERM))
        else:
            whole.append(statement)
    return whole


def _rows_in(statement: Statement) -> Iterator[Statement]:
    """A fee's name that follows another fee's price, with nothing between, opens a new row."""
    text, start = statement.text, 0
    if not statement.row and statement.role is Role.TERM:
        for found in pattern(_NEXT_ROW).finditer(text):
            row = text[start : found.end()].rstrip()
            if has(rf"{_FEE}.*{_PRICE}", tidy(row)) and not has(_RUNS_ON, row[-50:]):
                yield replace(statement, text=row)
                start = found.end()
    yield replace(statement, text=text[start:]) if start else statement


def _goes_on(above: list[Statement], line: Statement) -> bool:
    last = above[-1]
    apart = last.row or line.row or last.page != line.page or last.block == line.block
    if apart or {last.role, line.role} & {Role.EXAMPLE, Role.CONTENTS}:
        return False
    if MARKER.match(line.text) or len(last.text) + len(line.text) > _LONGEST_JOINED:
        return False
    if last.role is Role.TERM and _is_broken(last.text, line.text):
        return True
    if has(r"^min(?:imum)?\b\W+(?:of )?(?:rs|inr|₹)", line.text):
        return has(rf"{_FEE}.*{{percent}}[^.]*$", last.text)
    # Under several labels in a row, a price could be that of any.
    alone = len(above) < 2 or not _is_fee_label(above[-2].text)
    return _is_fee_label(last.text) and alone and _is_one_price(tidy(line.text))


def _is_broken(line: str, rest: str) -> bool:
    if has(_LEFT_OPEN, line[-8:]):
        return not line.endswith((",", "and", "or")) or rest[0].islower()
    return (
        line[-1].isalnum() and rest.split()[0].rstrip(",.").isalpha() and rest.split()[0].islower()
    )


def _is_fee_label(text: str) -> bool:
    return has(_FEE, text[-30:]) and has(_FEE_LABEL, tidy(text)) and not has("{verb}", text)


def _is_one_price(said: str) -> bool:
    price = find(f"^{_PRICE}", said)
    return bool(price and not has(r"^ ?(?:[-–:]|to\b|and\b)|{verb}", said[price.end() :]))
