"""The average of a sum over months, weeks, days or entries."""

from decimal import ROUND_HALF_UP, Decimal

from agents.assistant.enquiries.enquiry import Grouping, Period
from agents.assistant.enquiries.periods import cut_into
from agents.assistant.messages import Json
from agents.assistant.payloads import rupees
from services.language import Text, _


def average(total: Decimal, unit: Grouping | None, period: Period, entries: int) -> Text:
    def each(count: int, per: int = 1) -> Json:
        return {"amount": rupees(mean(total * per, count)), "count": count}

    if unit == "month":
        months = len(list(cut_into("month", period)))
        return _("The average is {amount} a month (months: {count}).", **each(months))
    days = (period[1] - period[0]).days + 1
    if unit == "week":
        return _("The average is {amount} a week (days: {count}).", **each(days, per=7))
    if unit == "day":
        return _("The average is {amount} a day (days: {count}).", **each(days))
    return _("The average is {amount} a transaction (transactions: {count}).", **each(entries))


def mean(total: Decimal, count: int) -> Decimal:
    return (total / count).quantize(Decimal("0.01"), ROUND_HALF_UP)
