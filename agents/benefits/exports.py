"""An approved answer as files for a spreadsheet and a calendar. Neither holds card digits."""

from datetime import UTC, datetime, timedelta
from uuid import NAMESPACE_URL, uuid5

from agents.benefits.answer import Answer, Benefit, RankedBenefit
from services.language import Language, Text, _
from services.tables import write_csv

_REMINDER = timedelta(days=-7)


def ranking_csv(answer: Answer) -> bytes:
    """The ranked benefits, best first, under headings in the answer's language."""
    rows = [
        _columns(place, benefit, answer.language)
        for place, benefit in enumerate(answer.ranked_benefits, 1)
    ]
    header = [heading.render(answer.language) for heading, _cell in next(iter(rows), [])]
    return write_csv(header, ([cell for _heading, cell in row] for row in rows))


def end_dates_calendar(answer: Answer) -> bytes | None:
    """An all-day event on each ranked benefit's last day, or None if none has one."""
    from icalendar import Alarm, Calendar, Event  # Not needed for the first paint.

    calendar = Calendar(version="2.0", prodid="-//Payan//Benefit end dates//EN")
    for benefit in answer.ranked_benefits:
        if benefit.valid_until is None:
            continue
        title = _("Last day: {title}", title=_title(benefit, answer.language))
        summary = title.render(answer.language)
        details = [benefit.description, *benefit.conditions, benefit.how_to_use, benefit.caveat]
        event = Event(summary=summary, transp="TRANSPARENT")
        # The same benefit keeps its id, so that importing twice does not double the event.
        event.add("uid", str(uuid5(NAMESPACE_URL, f"payan:{benefit.id}:{benefit.valid_until}")))
        event.add("dtstamp", datetime.now(UTC))
        event.add("dtstart", benefit.valid_until)
        event.add("duration", timedelta(days=1))
        lines = [*details, benefit.source_url, *answer.disclaimers]
        event.add("description", "\n".join(filter(None, lines)))
        reminder = Alarm(action="DISPLAY", description=summary)
        reminder.add("trigger", _REMINDER)
        event.add_component(reminder)
        calendar.add_component(event)
    return bytes(calendar.to_ical()) if calendar.subcomponents else None


def _columns(place: int, benefit: RankedBenefit, language: Language) -> list[tuple[Text, object]]:
    return [
        (_("Rank"), place),
        (_("Benefit"), _title(benefit, language)),
        (_("What you get"), benefit.description),
        (_("Conditions"), "; ".join(benefit.conditions)),
        (_("How to use it"), benefit.how_to_use),
        (_("Good to know"), benefit.caveat),
        (_("Last day"), benefit.valid_until),
        (_("Score"), benefit.scores.total),
        (_("Suits you"), round(benefit.scores.lifestyle, 4)),
        (_("Near you"), round(benefit.scores.location, 4)),
        (_("Time left"), round(benefit.scores.temporal, 4)),
        (_("Money saved"), round(benefit.scores.monetary, 4)),
        (_("Where this comes from"), benefit.source_url),
        (_("Date of the source"), benefit.source_date),
    ]


def _title(benefit: Benefit, language: Language) -> str:
    """A row or an event travels alone, so each carries its own label."""
    label = _("Fictional").render(language)
    return f"{benefit.title} ({label})" if benefit.sample else benefit.title
