"""The advisor's questions, its reasons for them, and how it repeats an answer back."""

from typing import Any

from agents.advisor.consultation import Question
from agents.advisor.product import CURRENCIES, Market
from agents.advisor.profile import Profile
from services.amounts.money import format_money
from services.language import Language, Text, _

WHY: dict[Question, Text] = {
    "age": _("Some products have a lowest or a highest age."),
    "income_monthly": _("Cards, loans and some accounts need a minimum income."),
    "employment_type": _("Some accounts are only for salaried customers."),
    "deposit": _("Some deposits need a minimum amount."),
    "product_type": _("Only products of one kind can be compared fairly."),
}

_WORK = {
    "salaried": _("salaried"),
    "self-employed": _("self-employed"),
    "student": _("student"),
    "unemployed": _("unemployed"),
    "retired": _("retired"),
}
_KINDS = (
    _("Compare savings accounts"),
    _("Compare fixed deposits"),
    _("Compare credit cards"),
    _("Compare personal loans"),
)
_CURRENCY_NAMES = {"IN": _("rupees"), "BD": _("taka")}


def question(slot: Question, market: Market, *, of_other: bool = False) -> Text:
    currency = _CURRENCY_NAMES[market]
    theirs = {
        "age": _("What is their age?"),
        "income_monthly": _("What is their monthly income, in {currency}?", currency=currency),
        "employment_type": _("Are they salaried, self-employed or something else?"),
    }
    if of_other and slot in theirs:
        return theirs[slot]
    return {
        "age": _("What is your age?"),
        "income_monthly": _("What is your monthly income, in {currency}?", currency=currency),
        "employment_type": _("What is your employment: salaried, self-employed or something else?"),
        "deposit": _("How much would you like to deposit, in {currency}?", currency=currency),
        "product_type": _("Which kind of product shall I compare?"),
    }[slot]


def question_card(slot: Question, language: Language) -> dict[str, Any]:
    asides = [_("Why do you ask?"), _("I would rather not say")]
    offered = {"product_type": [*_KINDS], "employment_type": [*_WORK.values(), *asides]}
    said = (text.render(language) for text in offered.get(slot, asides))
    options = [{"label": text[0].upper() + text[1:], "message": text} for text in said]
    return {"type": "advisor_question", "options": options}


def noted(
    profile: Profile, fields: set[str], market: Market, *, of_other: bool = False
) -> list[Text]:
    """Read back, so that a misheard figure is seen and can be corrected."""
    currency, parts = CURRENCIES[market], []
    if "age" in fields:
        parts.append(_("age {age}", age=profile.age))
    if "employment_type" in fields and profile.employment_type:
        parts.append(_WORK[profile.employment_type])
    elif "not_salaried" in fields:
        parts.append(_("not salaried"))
    if "income_monthly" in fields and profile.income_monthly is not None:
        income = format_money(profile.income_monthly, currency)
        parts.append(_("a monthly income of {amount}", amount=income))
    if "deposit" in fields and profile.deposit is not None:
        parts.append(_("a deposit of {amount}", amount=format_money(profile.deposit, currency)))
    if "credit_score" in fields:
        parts.append(_("a credit score of {score}", score=profile.credit_score))
    if parts and of_other:
        return [_("I have noted for them: {details}.", details=parts)]
    return [_("I have noted: {details}.", details=parts)] if parts else []
