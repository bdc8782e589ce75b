"""States an enquiry's period and filters, for the sentence that gives its figure."""

from collections.abc import Iterator, Mapping
from datetime import date
from decimal import Decimal

from agents.assistant.bank import CATEGORY_LABELS, Entry
from agents.assistant.enquiries.enquiry import Bound, Enquiry, Period, Selection
from agents.assistant.enquiries.history import name_in, short_name
from agents.assistant.messages import Json
from agents.assistant.payloads import figure, rupees
from services.language import Language, Text, _, show

_OPENING_DEPOSIT = _("Opening deposit")
"""The one description that the bank writes itself. The others are names."""


def during(period: Period) -> Text:
    start, end = period
    if start == date.min:
        return _("up to and including {day}", day=end)
    if start == end:
        return _("on {one_day}", one_day=start)
    return _("from {start} to {end}", start=start, end=end)


def filters(enquiry: Enquiry) -> list[Text | str]:
    said = _items(Selection(categories=enquiry.included.categories, names=enquiry.included.names))
    if networks := enquiry.included.networks:
        said.append(_("Paid by {networks}", networks=networks))
    if unwanted := _items(enquiry.excluded):
        but, all_but = (
            _("except {items}", items=unwanted),
            _("Everything except {items}", items=unwanted),
        )
        said.append(but if said else all_but)
    if [bound.comparison for bound in enquiry.bounds] == ["at_least", "at_most"]:
        least, most = (rupees(bound.amount) for bound in enquiry.bounds)
        said.append(_("Amounts from {least} to {most}", least=least, most=most))
    elif [bound.comparison for bound in enquiry.bounds] == ["exactly"]:
        said.append(_("{amount} each", amount=rupees(enquiry.bounds[0].amount)))
    elif enquiry.bounds:
        said.append(_("Amounts {bounds}", bounds=list(map(_bound, enquiry.bounds))))
    return said


def filtered(enquiry: Enquiry, sentence: Text) -> Text:
    if said := filters(enquiry):
        return Text("{filters}: {sentence}", {"filters": said, "sentence": sentence})
    return sentence


def whole_category_notes(enquiry: Enquiry) -> Iterator[Text]:
    for word, category in enquiry.included.parts:
        yield _(
            "“{word}” is counted under {category}, so this is for the whole of that category.",
            word=word,
            category=CATEGORY_LABELS[category],
        )
    for word, category in enquiry.excluded.parts:
        yield _(
            "“{word}” is counted under {category}, so I have left out the whole of that category.",
            word=word,
            category=CATEGORY_LABELS[category],
        )


def breakdown(totals: Mapping[str, Decimal], labels: Mapping[str, Text]) -> Text:
    return _("Of that: {shares}.", shares=shares(totals, labels))


def shares(totals: Mapping[str, Decimal], labels: Mapping[str, Text]) -> list[Text]:
    return [
        Text(
            "{name} {amount}",
            {"name": labels.get(name) or _name(name), "amount": rupees(amount)},
        )
        for name, amount in totals.items()
    ]


def described(entry: Entry) -> Text:
    amount, name = rupees(abs(entry.amount)), _name(name_in(entry))
    if name is _OPENING_DEPOSIT:
        return _("The account was opened with {amount} on {day}.", amount=amount, day=entry.day)
    about = {"amount": amount, "name": name, "day": entry.day}
    if entry.amount < 0:
        return _("You paid {amount} to {name} on {day}.", **about)
    return _("You received {amount} from {name} on {day}.", **about)


def latest(entry: Entry) -> Text:
    return _("The latest: {entry}", entry=described(entry))


def filters_json(enquiry: Enquiry, language: Language) -> Json:
    def listed(selection: Selection) -> Json:
        return selection.model_dump(mode="json", exclude={"parts"})

    return {
        "label": show(filters(enquiry), language),
        "included": listed(enquiry.included),
        "excluded": listed(enquiry.excluded),
        "amounts": {bound.comparison: figure(bound.amount) for bound in enquiry.bounds},
    }


def _name(name: str) -> Text | str:
    return _OPENING_DEPOSIT if name == _OPENING_DEPOSIT.template else short_name(name)


def _items(selection: Selection) -> list[Text | str]:
    labels = [CATEGORY_LABELS[category] for category in selection.categories]
    return [*labels, *map(_name, selection.names), *selection.networks]


def _bound(bound: Bound) -> Text:
    amount = rupees(bound.amount)
    return {
        "above": _("above {limit}", limit=amount),
        "at_least": _("of {limit} or more", limit=amount),
        "below": _("below {limit}", limit=amount),
        "at_most": _("of {limit} or less", limit=amount),
        "exactly": _("{amount} each", amount=amount),
    }[bound.comparison]
