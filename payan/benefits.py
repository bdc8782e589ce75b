"""`payan benefits`."""

import sys
from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated

import typer

from payan.options import AsJson
from services.language import Text, _
from services.settings import load_settings

if TYPE_CHECKING:
    from agents.benefits.answer import Answer


def benefits(
    card: Annotated[
        list[str] | None, typer.Argument(help="A masked number, such as 4111-xxxx-xxxx-1111.")
    ] = None,
    context: Annotated[str | None, typer.Option(help="student, traveler or family.")] = None,
    language: Annotated[str | None, typer.Option(help="en, ta or hi.")] = None,
    city: Annotated[str | None, typer.Option(help="In any common spelling.")] = None,
    tier: Annotated[str | None, typer.Option(help="As printed on the card.")] = None,
    issuer: Annotated[str | None, typer.Option(help="The bank.")] = None,
    card_type: Annotated[str | None, typer.Option(help="debit or credit.")] = None,
    card_name: Annotated[str | None, typer.Option(help="Such as Regalia Gold.")] = None,
    market: Annotated[str | None, typer.Option(help="Country of issue. Default: IN.")] = None,
    need: Annotated[str | None, typer.Option(help="Such as 'my bag was lost'.")] = None,
    as_of: Annotated[str | None, typer.Option(help="YYYY-MM-DD. Default: today.")] = None,
    as_json: AsJson = False,
) -> None:
    """Say which benefit of a card is most worth using."""
    from agents.benefits.errors import NoBenefitsFoundError
    from agents.benefits.finder import Finder

    request = {
        # A number typed with spaces and no quotes arrives as several arguments.
        "card_number": " ".join(card or ()),
        "user_context": context,
        "preferred_language": language,
        "location": city,
        "card_tier": tier,
        "issuer": issuer,
        "card_type": card_type,
        "card_name": card_name,
        "market": market,
        "need": need,
        "as_of": as_of,
    }
    result = Finder(load_settings()).ask(request)
    ran = result.error is None or isinstance(result.error, NoBenefitsFoundError)
    if as_json:
        print(result.answer.model_dump_json(indent=2))
    elif ran:
        print("\n".join(_lines(result.answer)))
    if not ran:
        print(f"{result.answer.error_code}: {result.answer.message}", file=sys.stderr)
        raise typer.Exit(1)


def _lines(answer: "Answer") -> Iterator[str]:
    def section(title: Text, items: list[str]) -> list[str]:
        return ["", title.render(answer.language), *(f"  {i}" for i in items)] if items else []

    if top := answer.recommended_benefit:
        yield from filter(None, (top.title, top.explanation, top.machine_translation))
        yield from filter(None, (top.caveat, top.source_url, top.wording_note))
    else:
        yield answer.message or ""
    ranked = [f"{b.scores.total:.2f}  {b.title}" for b in answer.ranked_benefits]
    yield from section(_("How the benefits ranked"), ranked)
    unsure = [f"{b.title}: {b.reason}" for b in answer.may_apply]
    yield from section(_("May apply: check with your bank"), unsure)
    notes = [f"{b.title}: {b.description} {b.reason}".strip() for b in answer.good_to_know]
    yield from section(_("Good to know"), notes)
    yield from section(_("Left out, and why"), [f"{b.title}: {b.reason}" for b in answer.left_out])
    yield ""
    yield from (notice for notice in answer.notices if not top or notice != top.wording_note)
    yield from answer.disclaimers
