"""`payan wallet`."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Annotated

import typer

from payan.options import AsJson
from payan.printing import without_typed_numbers
from payan.wallet_text import purchase_lines, year_lines
from services import bounds
from services.language import Language, _
from services.safety.card_numbers import contains_card_number
from services.settings import load_settings

if TYPE_CHECKING:
    from agents.wallet.answer import WalletAnswer
    from agents.wallet.planner import WalletPlanner

app = typer.Typer(help="Which card to pay with, and what each is worth.", no_args_is_help=True)

Cards = Annotated[
    list[str],
    typer.Option(metavar="CARD...", help="An id, or a name in quotes, such as 'sbi cashback'."),
]
Replies = Annotated[
    list[str] | None,
    typer.Option(metavar="QUESTION=REPLY", help="Such as amazon_prime=yes. Once a question."),
]
InLanguage = Annotated[str | None, typer.Option("--language", help="en, ta or hi.")]
AsOf = Annotated[str | None, typer.Option(help="YYYY-MM-DD. Default: today.")]
Following = Annotated[list[str] | None, typer.Argument(hidden=True, metavar="CARD")]
"""An option takes one value, so the b of `--card a b` arrives among the last arguments."""


@app.command()
def best(
    purchase: Annotated[str, typer.Argument(help="In quotes, such as 'a phone on Amazon'.")],
    card: Cards,
    following: Following = None,
    amount: Annotated[str | None, typer.Option(help="Such as 40000 or 40k.")] = None,
    reply: Replies = None,
    language: InLanguage = None,
    as_of: AsOf = None,
    as_json: AsJson = False,
) -> None:
    """Put your cards in order for one purchase."""
    answer = _planner().best(
        {
            "cards": [_card_id(each) for each in (*card, *(following or ()))],
            "purchase": purchase,
            "amount": amount,
            "replies": _pairs(reply or (), "--reply", "QUESTION=REPLY"),
            "language": language,
            "as_of": as_of,
        }
    )
    _print(answer, purchase_lines(answer, Language.or_english(language)), as_json=as_json)


@app.command()
def year(
    card: Cards,
    following: Following = None,
    spend: Annotated[
        list[str] | None,
        typer.Option(metavar="CATEGORY=AMOUNT...", help="A month's. Default: typical figures."),
    ] = None,
    context: Annotated[
        str | None, typer.Option(help="Whose typical figures: student, traveler or family.")
    ] = None,
    reply: Replies = None,
    language: InLanguage = None,
    as_of: AsOf = None,
    as_json: AsJson = False,
) -> None:
    """Say what each card gives in a year, and whether it is worth its fee."""
    cards = [*card, *(each for each in following or () if "=" not in each)]
    spends = [*(spend or ()), *(each for each in following or () if "=" in each)]
    answer = _planner().year(
        {
            "monthly_spend": _pairs(spends, "--spend", "CATEGORY=AMOUNT"),
            "cards": [_card_id(each) for each in cards],
            "context": context,
            "replies": _pairs(reply or (), "--reply", "QUESTION=REPLY"),
            "language": language,
            "as_of": as_of,
        }
    )
    _print(answer, year_lines(answer, Language.or_english(language)), as_json=as_json)


def _planner() -> "WalletPlanner":
    from agents.wallet.planner import WalletPlanner

    return WalletPlanner(load_settings())


def _card_id(typed: str) -> str:
    from agents.benefits.errors import AmbiguousCardError
    from agents.catalogue.cards.files import all_cards
    from agents.catalogue.cards.search import identify
    from agents.catalogue.errors import UnknownCardError
    from agents.wallet.graph import CardNumberGivenError

    if contains_card_number(typed):
        raise CardNumberGivenError
    if (given := typed.strip().lower()) in all_cards():
        return given
    name = " ".join(typed.split())[: bounds.NAME_CHARS]
    found = identify(name, market="IN")
    if found.card:
        return found.card.id
    name = without_typed_numbers(name)
    if ids := [card.id for card in found.choices]:
        raise AmbiguousCardError(_("“{name}” may mean: {ids}. Give its id.", name=name, ids=ids))
    if ids := [card.id for card in found.near]:
        raise UnknownCardError(_("We know no card “{name}”. Nearest: {ids}.", name=name, ids=ids))
    raise UnknownCardError(
        _("We know no card “{name}”. Put quotes around a name or a purchase.", name=name)
    )


def _pairs(given: Sequence[str], option: str, form: str) -> dict[str, str] | None:
    """The wallet checks the names and the values."""
    pairs = dict(each.split("=", 1) for each in given if "=" in each)
    if len(pairs) < len(given):
        raise typer.BadParameter(f"give {form}, once for each.", param_hint=option)
    return pairs or None


def _print(answer: "WalletAnswer", lines: Iterable[str], *, as_json: bool) -> None:
    print(answer.model_dump_json(indent=2) if as_json else "\n".join(lines))
