"""What the lines after a rate add to it: a list, a choice, one merchant, a smallest payment."""

import re
from dataclasses import replace

from agents.catalogue.spending import merchants
from agents.document_qa.card_names import without_names
from agents.document_qa.drafts.lists import item_places, items_at
from agents.document_qa.drafts.quantities import amount_in
from agents.document_qa.drafts.rates import rates_in
from agents.document_qa.drafts.reach import reach_of
from agents.document_qa.drafts.reading import Reading
from agents.document_qa.drafts.stated_rates import Earning
from agents.document_qa.drafts.tidying import listed, run_on, sentence
from agents.document_qa.drafts.vocabulary import find, has

_CHOICE = r"(?:choice of|choose) (?:any )?(?P<count>{count}) (?P<what>[\w-]+)"
_AT_LEAST = (
    r"^min(?:imum)?\.? (?:amount|transaction|purchase)(?:(?!surcharge|waiver|redee?m)[^₹$]){0,80}"
    r"(?P<amount>{money})\W*$"
)
_FARTHEST_CHOICE = 20
_NEXT_TERMS = 6


def narrowed(earning: Earning, reading: Reading) -> Earning:
    if has("following|below", earning.scope) and not has("{except}", earning.scope):
        return _with_items(earning, reading)
    if choice := find(_CHOICE, earning.scope):
        return _with_choices(earning, choice, reading)
    if earning.reach.categories and not (earning.reach.merchants or earning.clause.is_cell):
        return _with_next_terms(earning, reading)
    return earning


def _with_items(earning: Earning, reading: Reading) -> Earning:
    """For "5% cashback on the following:", whose scope is the list under it."""
    places = list(item_places(earning.clause, reading))
    if not (items := items_at(places, reading)):
        return replace(earning, sureness=0)
    summary = sentence(f"{earning.summary.rstrip('.')}: {listed(items)}")
    return replace(earning, scope=listed(items), summary=summary, last=places[-1])


def _with_choices(earning: Earning, choice: re.Match[str], reading: Reading) -> Earning:
    """For "5% on your choice of any two packs", whose packs a note lists."""
    what, start = re.escape(choice["what"].rstrip("s")), earning.clause.at
    for at in range(start, min(start + _FARTHEST_CHOICE, len(reading.statements))):
        if not (has("choice|choose", reading.said(at)) and has(what, reading.said(at))):
            continue
        places = list(item_places(replace(earning.clause, at=at), reading))
        options = [re.split(" [–-] |: ", item)[-1] for item in items_at(places, reading)]
        sizes = {len(reach_of(option).merchants) for option in options} - {0}
        if len(sizes) == 1:
            scope = run_on(earning.scope)
            named = f"{scope} ({listed(options, 'or')})"
            return replace(
                earning,
                scope=listed(options),
                summary=earning.summary.replace(scope, named, 1),
                choose=int(amount_in(choice["count"])) * sizes.pop(),
                last=places[-1],
            )
    return earning


def _with_next_terms(earning: Earning, reading: Reading) -> Earning:
    """The same section may go on to say that it is for one merchant, or for larger payments."""
    own = earning.clause.at
    for at in range(own + 1, min(own + 1 + _NEXT_TERMS, len(reading.statements))):
        said, summary = reading.said(at), earning.summary.rstrip(".")
        is_beside = reading.statements[at].heading == reading.statements[own].heading
        if not is_beside or rates_in(said) or has("surcharge|lounge|discount|voucher", said):
            break
        named = [merchants()[each] for each in reach_of(without_names(said)).merchants]
        sellers = [each.name for each in named if each.category in earning.reach.categories]
        if sellers and has(r"only\b", said) and not has("{negation}", said):
            scope = f"{earning.scope} at {listed(sellers)}"
            summary = summary.replace(earning.scope, f"{scope} only", 1)
            earning = replace(earning, scope=scope)
        elif (least := find(_AT_LEAST, said)) and has("{rewards}", said):
            summary += f"; each payment must be at least {least['amount']}"
            earning = replace(earning, min_payment=amount_in(least["amount"]))
        else:
            continue
        earning = replace(earning, summary=sentence(summary), apart=(*earning.apart, at))
    return earning
