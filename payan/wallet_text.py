"""The wallet's answers, as `payan wallet` prints them."""

import shutil
import sys
import textwrap
from collections.abc import Iterable, Iterator
from decimal import Decimal
from typing import TYPE_CHECKING

from services.amounts.money import format_money
from services.language import Language, _

if TYPE_CHECKING:
    from agents.wallet.answer import Sourced
    from agents.wallet.purchase.answer import PurchaseAnswer, Question
    from agents.wallet.year.answer import YearAnswer, YearOfCard

_WIDEST = 100


def purchase_lines(answer: "PurchaseAnswer", language: Language) -> Iterator[str]:
    yield from _wrapped(answer.understood)
    for warning in answer.warnings:
        yield from _wrapped(warning, "! ")
    for place, card in enumerate(answer.ranked, start=1):
        mark = f"  ← {_('Pay with this').render(language)}" if card.best else ""
        yield from ("", f"{place}. {card.name}: {card.headline}{mark}")
        yield from _wrapped(card.why, "   ")
        for condition in card.conditions:
            yield from _wrapped(condition, "   - ")
        yield from _sources([card])
    for question in answer.questions:
        yield from _question(question)
    yield from _small_print(*answer.assumptions, *answer.disclaimers)


def year_lines(answer: "YearAnswer", language: Language) -> Iterator[str]:
    title = _("Typical monthly spend") if answer.typical else _("Your monthly spend")
    yield title.render(language)
    yield from _table(
        [(each.monthly, each.label) for each in answer.monthly_spend], answer.currency
    )
    for card in answer.cards:
        yield from _year_of(card)
    if len(answer.cards) > 1:
        yield from ("", _("The best way to use them together").render(language))
        yield from _wrapped(answer.together.summary, "   ")
        for share in answer.together.split:
            labels = ", ".join(line.label for line in share.spend)
            used_for = f" ({labels})" if labels else ""
            yield from _wrapped(f"{share.name}{used_for}: {share.verdict}", "   - ")
    if answer.suggestions:
        yield from ("", _("Other cards, for your information").render(language))
    for other in answer.suggestions:
        yield from _wrapped(f"{other.name}: {other.why}", "   - ")
        yield from _sources([other], "     ")
    yield from _small_print(*answer.notices, *answer.disclaimers)


def _year_of(card: "YearOfCard") -> Iterator[str]:
    yield from ("", card.name)
    yield from _wrapped(card.verdict, "   ")
    yield from _table([(each.amount, each.text) for each in card.sums], card.currency)
    for note in card.notes:
        yield from _wrapped(note, "   - ")
    yield from _sources(card.sums)


def _question(question: "Question") -> Iterator[str]:
    yield from ("", question.text)
    for option in question.options:
        mark = "✓" if option.reply == question.reply else " "
        yield f" {mark} --reply {question.id}={option.reply}  ({option.label})"


def _table(rows: list[tuple[Decimal | None, str]], currency: str) -> Iterator[str]:
    figures = ["?" if amount is None else format_money(amount, currency) for amount, _text in rows]
    width = max(map(len, figures), default=0)
    for figure, (_amount, text) in zip(figures, rows, strict=True):
        yield from _wrapped(text, f"   {figure:>{width}}  ")


def _sources(facts: Iterable["Sourced"], indent: str = "   ") -> Iterator[str]:
    for url, note in dict.fromkeys((fact.source_url, fact.source_note) for fact in facts):
        yield from _wrapped(note, indent)
        if url:
            yield indent + url


def _small_print(*texts: str) -> Iterator[str]:
    yield ""
    for text in texts:
        yield from _wrapped(text)


def _wrapped(text: str, opening: str = "") -> list[str]:
    """A pipe gets each text on one line, so that it can be searched."""
    width = min(shutil.get_terminal_size().columns, _WIDEST) if sys.stdout.isatty() else sys.maxsize
    return textwrap.wrap(
        text,
        width,
        initial_indent=opening,
        subsequent_indent=" " * len(opening),
        break_long_words=False,
        break_on_hyphens=False,
    )
