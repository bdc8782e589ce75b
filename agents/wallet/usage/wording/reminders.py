"""A card's calendar events: one for each period of its perks, and one for its fee."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import date

from agents.catalogue.cards.facts import Perk, PerkKind
from agents.wallet.usage.answer import Item, Reminder
from agents.wallet.usage.counting import CardCount, Count
from agents.wallet.usage.periods import ONE_DAY, Cycle
from agents.wallet.usage.wording.items import CardWriter
from services.language import Language, Text, _


def reminders(counted: CardCount, today: date, language: Language) -> Iterator[Reminder]:
    """They repeat, so they hold the card's terms and none of the holder's ticks or figures."""
    card = counted.holding.card
    writer = CardWriter(card, today, language)
    together: dict[tuple[str, Cycle], list[Count]] = defaultdict(list)
    for count in counted.counts:
        if count.resets_on and count.schedule.cycle and not count.unlimited:
            together[_name(count), count.schedule.cycle].append(count)
    for (name, cycle), counts in together.items():
        yield _reset(writer, name, cycle, counts)
    if card.fees and counted.fee_year and (year := counted.fee_year.cycle):
        title = _("{card}: annual fee due about now", card=card.name)
        fee = _reminder(writer, "fee", year, title, _lines(writer.item(card.fees)))
        yield fee.model_copy(update={"first_on": counted.fee_due})


def _name(count: Count) -> str:
    """From the card's file alone, since the holder's settings can change the schedule."""
    benefit = count.benefit
    renewal = isinstance(benefit, Perk) and benefit.kind is PerkKind.RENEWAL
    return "renewal" if renewal else str(benefit.period)


def _reset(writer: CardWriter, name: str, cycle: Cycle, counts: Sequence[Count]) -> Reminder:
    items = [writer.item(count.benefit) for count in counts]
    first, more = items[0].title, len(items) - 1
    perks = _("{names} and {count} more", names=first, count=str(more)) if more else first
    if cycle.closes:
        title = _("{card}: reset after the statement: {perks}", card=writer.card.name, perks=perks)
    else:
        title = _("{card}: reset of {perks}", card=writer.card.name, perks=perks)
    lines = [line for item in items for line in _lines(item)]
    if counts[0].schedule.assumed:
        assumption = _("these dates assume that the bank counts calendar years")
        lines = [*writer.sentences([assumption]), "", *lines]
    reminder = _reminder(writer, name, cycle, title, lines)
    until = max(count.benefit.valid_until or date.max for count in counts)
    if until == date.max:
        return reminder
    return reminder.model_copy(update={"until": until - ONE_DAY if cycle.closes else until})


def _reminder(
    writer: CardWriter, name: str, cycle: Cycle, title: Text, lines: list[str]
) -> Reminder:
    return Reminder(
        id=f"{writer.card.id}:{name}",
        title=title.render(writer.language),
        lines=lines,
        first_on=cycle.next_turn(writer.today),
        every_months=cycle.months,
        day_of_month=cycle.day,
        until=None,
    )


def _lines(item: Item) -> list[str]:
    source = filter(None, (item.source_note, item.source_url))
    return [item.title, *item.conditions, *source, ""]
