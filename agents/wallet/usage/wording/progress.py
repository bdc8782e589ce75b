"""Each figure to type, with its dates, and how far it goes towards each spend rule."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from agents.catalogue.cards.facts import Fees
from agents.catalogue.cards.wording import category_label
from agents.catalogue.cards.wording.grammar import Words, money
from agents.wallet.contents import HeldCard
from agents.wallet.usage.answer import Goal, Progress
from agents.wallet.usage.periods import ONE_DAY
from agents.wallet.usage.spending import Tally, Target
from agents.wallet.usage.wording.items import CardWriter
from services.language import Text, _

_UNDATED = {
    "card_year": _("Spent since the card's last anniversary"),
    "statement_cycle": _("Spent since your last statement"),
}


def progress(writer: CardWriter, held: HeldCard, targets: Sequence[Target]) -> list[Progress]:
    """Periods that are over come first, as they decide what can be used today."""
    shared: dict[str, list[Target]] = defaultdict(list)
    for target in sorted(targets, key=lambda each: not each.tally.over):
        shared[target.tally.id].append(target)
    shown = {key for target in targets for key in target.tally.figures(held)}
    unshown = {key: figure for key, figure in held.spent.items() if key not in shown}
    older = held.model_copy(update={"spent": unshown})
    return [_progress(writer, held, older, each) for each in shared.values()]


def _progress(
    writer: CardWriter, held: HeldCard, older: HeldCard, targets: Sequence[Target]
) -> Progress:
    tally, spent = targets[0].tally, targets[0].spent
    return Progress(
        id=tally.id,
        label=writer.heading(_label(tally)),
        spent=spent.amount if spent else None,
        notes=writer.sentences(_notes(writer, targets[0], older)),
        goals=[_goal(writer, each) for each in sorted(targets, key=lambda each: each.needed)],
        on=tally.on,
        replaces=list(tally.figures(held)),
    )


def _label(tally: Tally) -> Text:
    if span := tally.span:
        label = _("Spent from {first} to {last}", first=span.first, last=span.last)
    else:
        label = _UNDATED.get(tally.schedule.name, _("Spent in the time that the rule gives"))
    if tally.category is None:
        return label
    return _("{spent} ({category} only)", spent=label, category=category_label(tally.category))


def _notes(writer: CardWriter, target: Target, older: HeldCard) -> Iterator[Text]:
    tally, spent = target.tally, target.spent
    if tally.schedule.assumed:
        yield _("these dates assume that the bank counts calendar years")
    if tally.earlier_months:
        yield _("these dates assume that the bank counts whole months")
    if spent is None:
        if lapsed := tally.latest_of_any_period(older):
            amount = money(writer.card, lapsed.amount)
            yield _(
                "your figure of {amount} was for other dates, so it does not count here",
                amount=amount,
            )
    elif spent.on < tally.on:
        yield _("you typed this on {day}, so update it if you spent more after that", day=spent.on)
        if tally.schedule.missing:
            yield _("a new period may have begun since then, so give the missing date below")


def _goal(writer: CardWriter, target: Target) -> Goal:
    item = writer.item(target.fact)
    return Goal(
        **dict(item) | {"title": writer.heading(_title(target, item.title))},
        needed=target.needed,
        met=target.met,
        status=writer.heading(_status(writer, target)),
    )


def _title(target: Target, title: str) -> Words:
    if isinstance(target.fact, Fees):
        return _("Waiver of the next annual fee")
    if not target.for_next:
        return title
    if span := target.tally.span:
        return _("From {day}: {perk}", day=span.last + ONE_DAY, perk=title)
    return _("After your next statement: {perk}", perk=title)


def _status(writer: CardWriter, target: Target) -> Text:
    needed = money(writer.card, target.needed)
    if target.spent is None:
        return _("Needs {amount}.", amount=needed)
    if target.met:
        return _("{amount} reached. The other conditions still apply.", amount=needed)
    if target.spent.amount >= target.needed:
        return _("{amount} reached, if your figure is still for this period.", amount=needed)
    gap = money(writer.card, target.needed - target.spent.amount)
    if target.tally.over:
        return _("{gap} short of {amount}.", gap=gap, amount=needed)
    return _("{gap} more to reach {amount}.", gap=gap, amount=needed)
