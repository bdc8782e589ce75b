"""Which card for what: the best card for each everyday kind of spending, on one page."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date

from agents.catalogue.cards.card import Card
from agents.catalogue.cards.facts import Cap, EarnRule
from agents.catalogue.cards.wording import cap_text, category_label, merchant_name
from agents.catalogue.cards.wording.conditions import conditions_of
from agents.catalogue.cards.wording.grammar import Listed, Words, heading, sentences
from agents.catalogue.earning import Purchase, merchants_for
from agents.catalogue.spending import ABROAD, ONLINE, OTHER, merchants
from agents.wallet.contents import Reply
from agents.wallet.purchase.answer import Sheet, SheetRow, SheetSource
from agents.wallet.purchase.explanation import figure, headline
from agents.wallet.purchase.presentation import best_of
from agents.wallet.purchase.questions import paid_online, with_replies
from agents.wallet.purchase.quote import Quote, quote, ranked
from agents.wallet.sourcing import sourced
from services.language import Language, Text, _

_ROWS = 20
_EVERYDAY = (
    *(ONLINE, "shopping", "groceries", "dining", "food_delivery", "fuel", "travel"),
    *("utilities", "telecom", "movies", "insurance", ABROAD, OTHER),
)
_IN_PERSON = ("shopping", OTHER)


@dataclass(frozen=True)
class Choice:
    label: Words
    quotes: Sequence[Quote]
    """Best first."""
    online: Quote | None = None
    """The best when it is paid online, if that gives more."""


def choices(cards: Sequence[Card], replies: Mapping[str, Reply], as_of: date) -> list[Choice]:
    def in_order(purchase: Purchase) -> list[Quote]:
        return ranked(quote(card, purchase, None, as_of) for card in cards)

    everyday = []
    for category in _EVERYDAY:
        said = False if category in _IN_PERSON else None
        purchase = with_replies(Purchase(category, online=said, abroad=category == ABROAD), replies)
        quotes = in_order(purchase)
        online = in_order(paid_online(purchase))[0] if purchase.is_online is None else quotes[0]
        more = (online.net or 0) > (quotes[0].net or 0)
        everyday.append(Choice(category_label(category), quotes, online if more else None))

    # Merchants that one rule rewards alike share a row, and the rule's first are its best known.
    by_rule: dict[tuple[str, ...], list[tuple[str, list[Quote]]]] = {}
    named = Counter(m for card in cards for rule in card.earn for m in rule.merchants)
    for merchant in (each for each, _count in named.most_common() if not merchants()[each].portal):
        quotes = in_order(with_replies(Purchase(merchants()[merchant].category, merchant), replies))
        own = next((q for q in best_of(quotes) if q.rule and merchant in q.rule.merchants), None)
        if own and own.rule:
            quotes.sort(key=lambda each: each is not own)
            by_rule.setdefault((own.card.id, own.rule.id), []).append((merchant, quotes))
    shops = [
        Choice(Listed([merchant_name(merchant) for merchant, _quotes in alike]), alike[0][1])
        for alike in by_rule.values()
    ]
    return [*shops[: _ROWS - len(everyday)], *everyday]


def present_sheet(
    rows: Sequence[Choice], left_out: Sequence[Card], as_of: date, language: Language
) -> Sheet:
    used = [best for row in rows for best in (*best_of(row.quotes)[:1], row.online) if best]
    sources = [
        SheetSource(name=each.card.name, **dict(sourced(each.card, each.rule, as_of, language)))
        for each in used
    ]
    # A document has no address, and each of its pages is listed.
    distinct = {(each.name, each.source_url or each.source_note): each for each in sources}
    return Sheet(
        dated=_("As of {day}", day=as_of).render(language),
        rows=[_row(row, language) for row in rows],
        sources=list(distinct.values()),
        notices=[each.render(language) for each in _notices(rows, left_out)],
    )


def _row(choice: Choice, language: Language) -> SheetRow:
    top = choice.quotes[0]
    # Abroad, a card is worth naming even if it only costs no more than the others.
    named = bool(best_of(choice.quotes) or top.net)
    return SheetRow(
        purchase=heading(choice.label, language),
        card_id=top.card.id if named else None,
        name=top.card.name if named else None,
        gives=heading(_("Not known") if top.net is None else headline(top), language),
        limits=sentences(_limits(choice), language),
    )


def _limits(choice: Choice) -> Iterator[Words | None]:
    top = choice.quotes[0]
    card, rule = top.card, top.rule
    if rule and isinstance(rule.cap, Cap):
        covers_more = rule.cap.group or (len(rule.categories) > 1 and not rule.cap.each)
        cap = cap_text(card, rule)
        yield _("{cap}, shared with other spending", cap=cap) if covers_more else cap
    if rule and (barred := _merchants_barred(rule, top.purchase)):
        yield _("not at {names}", names=Listed([merchant_name(each) for each in barred], "or"))
    if rule and rule.higher and rule.higher.membership and rule.higher.percent:
        yield _(
            "you get {rate} {when}",
            rate=figure(card, rule.higher.percent, None),
            when=rule.higher.when,
        )
    if rule and rule.conditions:
        yield rule.conditions[0]
    if top.waiver and top.waived:
        yield _("includes the surcharge waiver")
        yield from conditions_of(card, top.waiver)[:1]
    if online := choice.online:
        yield _("online: {gives} with {card}", gives=headline(online), card=online.card.name)


def _merchants_barred(rule: EarnRule, purchase: Purchase) -> list[str]:
    """Those that the rule leaves out, and at which such a purchase could be made."""
    return merchants_for(rule.model_copy(update={"merchants": rule.except_merchants}), purchase)


def _notices(rows: Sequence[Choice], left_out: Sequence[Card]) -> Iterator[Text]:
    yield _("These are the rates within each cap. For a large purchase, ask with its amount.")
    known = {each.card.id for row in rows for each in row.quotes if each.net}
    if unknown := [
        q.card.name for q in rows[-1].quotes if q.net is None and q.card.id not in known
    ]:
        yield _("We know too little to compare {cards}.", cards=Listed(unknown))
    if left_out:
        names = Listed([card.name for card in left_out])
        yield _("Billed in another currency, and so left out: {cards}.", cards=names)
