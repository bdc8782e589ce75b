"""Tells a summary that print or a flattened table has garbled. No draft is better than that."""

from agents.document_qa.drafts.vocabulary import has, pattern

_LONGEST_SUMMARY = 520
_MANY_FEES = 4
_LISTED = r"(?:categor(?:y|ies)|spends?|transactions?|merchants?|mccs?|list|table|cards?|items?)\b"
_SIGNS = (
    # It points at a list that it does not give.
    rf"(?:the (?:following|below|above)(?:[ -]mentioned)?(?: \w+)? {_LISTED}"
    r"|(?:on|for) the following\b|(?:listed|mentioned|given|table|shown) below)"
    r"(?!.*(?::| [-–] |\().{4})",
    # A fee is a bare number, which may be that of the next clause.
    r"(?:fees?|charges?) (?:of|is) {number}(?:\.?$|[,;] | and )",
    # Another sentence starts inside it.
    r"(?-i:(?<![.:;–-]) (?:In the|If the|The [a-z]+ (?:is|will|shall)|There (?:is|are)|Please) )",
    # Its figures have lost their columns.
    r"(?:{money}|nil) (?:{money}|nil\b)",
    # It stops short.
    r"(?<![\w-])(?-i:an?|the|of|to|and|or|with|than|including|per|every)\.$",
)


def is_doubtful(summary: str) -> bool:
    cut_short = summary.count("(") > summary.count(")")
    run_on = len(pattern("{fee}").findall(summary)) >= _MANY_FEES and not has("{verb}|:", summary)
    return (
        cut_short
        or run_on
        or len(summary) > _LONGEST_SUMMARY
        or any(has(s, summary) for s in _SIGNS)
    )
