"""Money in less money out: for a period, month by month, or on average."""

from collections.abc import Iterator, Sequence

from agents.assistant.enquiries.averages import average
from agents.assistant.enquiries.comparisons import difference
from agents.assistant.enquiries.enquiry import Enquiry, Period
from agents.assistant.enquiries.history import History
from agents.assistant.enquiries.wording import during
from agents.assistant.payloads import rupees
from services.language import Text, _


def savings(enquiry: Enquiry, periods: Sequence[Period], history: History) -> Iterator[Text]:
    saved = [history.saved(period) for period in periods]
    for period, amount in zip(periods, saved, strict=True):
        terms = {"amount": rupees(abs(amount)), "period": during(period)}
        if amount >= 0:
            yield _("You received {amount} more than you spent {period}.", **terms)
        else:
            yield _("You spent {amount} more than you received {period}.", **terms)
        if enquiry.saves and enquiry.measure == "average":
            yield average(amount, enquiry.grouping or "month", history.within(period), 1)
    if enquiry.saves and enquiry.compares and len(saved) == 2:
        yield difference(*saved)
