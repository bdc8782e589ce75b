"""`payan cards`."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Annotated

import typer
from pydantic import TypeAdapter, ValidationError

from payan.options import AsJson
from payan.printing import print_lines
from services import bounds

if TYPE_CHECKING:
    from agents.catalogue.cards.card import CardSummary


def cards(
    query: Annotated[
        list[str] | None, typer.Argument(help="Such as hdfc millennia. Default: every card.")
    ] = None,
    market: Annotated[str | None, typer.Option(help="Country of issue, such as IN.")] = None,
    as_json: AsJson = False,
) -> None:
    """Find cards by name, and show their ids."""
    from agents.catalogue.cards.listing import list_cards
    from agents.catalogue.cards.search import identify
    from agents.catalogue.vocabulary import Market

    name = " ".join(query or ())
    if len(name) > bounds.NAME_CHARS:
        raise typer.BadParameter(f"a name has at most {bounds.NAME_CHARS} characters.")
    try:
        country = TypeAdapter(Market).validate_python(market) if market else None
    except ValidationError:
        raise typer.BadParameter("give a code such as IN or US.", param_hint="--market") from None
    found = list_cards(name, country)
    if as_json:
        print(found.model_dump_json(indent=2))
    elif found.cards:
        print_lines(card_lines(found.cards))
    else:
        near = [card.summary for card in identify(name, market=country).near]
        print("No card fits." + " These are near:" * bool(near))
        print_lines(card_lines(near))


def card_lines(listed: Sequence["CardSummary"]) -> Iterator[str]:
    width = max((len(card.id) for card in listed), default=0)
    for card in listed:
        about = ", ".join(filter(None, (card.card_type, card.tier, card.market)))
        yield f"{card.id:{width}}  {card.name} ({about})"
