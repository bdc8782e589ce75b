"""What is left of a perk, when it starts again, and when the fee falls due."""

from collections.abc import Iterator, Mapping
from datetime import date

from agents.catalogue.cards.facts import Fees, Lounge, Perk, PerkKind
from agents.catalogue.cards.wording import qualifying_spend_text
from agents.catalogue.vocabulary import Period
from agents.wallet.contents import Use
from agents.wallet.usage.answer import Allowance, Fee, Tick
from agents.wallet.usage.counting import Count
from agents.wallet.usage.schedules import Setting
from agents.wallet.usage.wording.items import CardWriter
from services.language import Text, _

_ASKS: dict[Setting, Text] = {
    "anniversary": _("give the card's anniversary below to see when it starts again"),
    "statement_day": _("give your statement day below to see when it starts again"),
    "statement_quarter_ends": _(
        "say below when your statement quarters end, to see when it starts again"
    ),
}


def allowance(writer: CardWriter, count: Count) -> Allowance:
    unlocked = count.spend_rule in ("none", "met")
    some_left = count.unlimited or bool(count.left)
    return Allowance(
        **dict(writer.item(count.benefit)),
        id=count.benefit.id,
        is_lounge=isinstance(count.benefit, Lounge),
        unlimited=count.unlimited,
        total=count.total,
        left=count.left,
        spend_rule=count.spend_rule,
        available=unlocked and some_left and not (count.pace and count.pace.left == 0),
        status=writer.heading(_status(count)),
        notes=writer.sentences([*_limits(writer, count), *_reset(count)]),
        resets_on=count.resets_on,
        uses=_ticks(count.uses),
        other_uses=_ticks(count.other_uses),
    )


def fee(writer: CardWriter, fees: Fees, due: date | None) -> Fee:
    if due:
        status = _("Next due around {day}, the card's anniversary.", day=due)
    else:
        status = _("Give the card's anniversary below to see when it is due.")
    return Fee(**dict(writer.item(fees)), due_on=due, status=writer.heading(status))


def _status(count: Count) -> Text:
    status = _remaining(count)
    if count.left == 0 or count.spend_rule in ("none", "met"):
        return status
    if count.spend_rule == "short":
        return _("{left}, but locked until you meet the spend rule", left=status)
    return _("{left}, if you meet the spend rule", left=status)


def _remaining(count: Count) -> Text:
    if count.unlimited:
        return _("unlimited visits")
    if count.total is None:
        return _("number of uses not known")
    status = _("{left} of {total} left", left=count.left, total=count.total)
    if not (count.pace and count.left and count.pace.left < count.left):
        return status
    day = count.pace.span.last
    if count.pace.left == 0:
        return _("{left} (no more until after {day})", left=status, day=day)
    return _("{left} (at most {count} by {day})", left=status, count=count.pace.left, day=day)


def _limits(writer: CardWriter, count: Count) -> Iterator[Text]:
    benefit = count.benefit
    if benefit.needs_spend:
        rule = qualifying_spend_text(writer.card, benefit.needs_spend)
        if count.spend_rule == "met":
            yield _("by your figure, you meet the rule: {rule}", rule=rule)
        else:
            yield _("the rule: {rule}", rule=rule)
    if count.total is not None and len(count.uses) > count.total:
        yield _("you have ticked off more than the card gives")
    if isinstance(benefit, Perk) and benefit.kind is PerkKind.CREDIT and not benefit.times:
        yield _("tick it off once you have used all of it")


def _reset(count: Count) -> Iterator[Text]:
    timing, until = count.schedule, count.benefit.valid_until
    if count.resets_on and timing.assumed:
        yield _("starts again on {day}, if the bank counts calendar years", day=count.resets_on)
    elif count.resets_on:
        yield _("starts again on {day}", day=count.resets_on)
    elif count.unlimited:
        pass
    elif timing.missing:
        yield _ASKS[timing.missing[0]]
        if count.uses:
            yield _("until then, every tick that may be in this period is counted")
    elif timing.months is None and count.benefit.period is not Period.ONCE:
        yield _("we do not know when it starts again, so a tick stays until you take it off")
    if until and not count.resets_on:
        yield _("the offer ends on {day}", day=until)


def _ticks(uses: Mapping[str, Use]) -> list[Tick]:
    return [Tick(id=key, on=use.on) for key, use in uses.items()]
