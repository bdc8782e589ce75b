"""What money is spent on, or comes from."""

from services.language import Text, _

CATEGORY_LABELS: dict[str, Text] = {
    "groceries": _("Groceries"),
    "dining": _("Dining"),
    "transport": _("Transport"),
    "fuel": _("Fuel"),
    "shopping": _("Shopping"),
    "utilities": _("Utilities"),
    "rent": _("Rent"),
    "entertainment": _("Entertainment"),
    "health": _("Health"),
    "education": _("Education"),
    "travel": _("Travel"),
    "transfers": _("Transfers"),
    "salary": _("Salary"),
}
