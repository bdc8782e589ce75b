"""`payan benefits`."""

import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import TYPE_CHECKING, Annotated

import typer

from payan.cards import card_lines
from payan.options import AsJson
from payan.printing import print_lines
from services.language import Text, _
from services.runtime.memory import loading_for_good
from services.settings import load_settings

if TYPE_CHECKING:
    from agents.benefits.answer import Answer, Benefit, Recommendation

_DIGITS_IN_A_NAME = 3


@loading_for_good()
def benefits(
    card: Annotated[
        list[str] | None,
        typer.Argument(help="A name, such as sbi cashback, or a number: 4111-xxxx-xxxx-1111."),
    ] = None,
    card_id: Annotated[str | None, typer.Option(help="As `payan cards` lists it.")] = None,
    context: Annotated[str | None, typer.Option(help="student, traveler or family.")] = None,
    language: Annotated[str | None, typer.Option(help="en, ta or hi.")] = None,
    city: Annotated[str | None, typer.Option(help="In any common spelling.")] = None,
    tier: Annotated[str | None, typer.Option(help="As printed on the card.")] = None,
    issuer: Annotated[str | None, typer.Option(help="The bank.")] = None,
    card_type: Annotated[str | None, typer.Option(help="debit or credit.")] = None,
    card_name: Annotated[str | None, typer.Option(help="Such as Regalia Gold.")] = None,
    market: Annotated[str | None, typer.Option(help="Country of issue. Default: IN.")] = None,
    need: Annotated[str | None, typer.Option(help="Such as 'my bag was lost'.")] = None,
    monthly_spend: Annotated[
        list[str] | None,
        typer.Option(metavar="[CATEGORY=]AMOUNT", help="A month's total, or once a category."),
    ] = None,
    as_of: Annotated[str | None, typer.Option(help="YYYY-MM-DD. Default: today.")] = None,
    as_json: AsJson = False,
) -> None:
    """Say which benefit of a card is most worth using."""
    from agents.benefits.errors import NoBenefitsFoundError
    from agents.benefits.finder import Finder
    from vectorstore.embedder import shared_embedder

    # A name or a number typed with spaces and no quotes arrives as several arguments.
    typed = " ".join(card or ())
    named = _is_a_name(typed)
    if named and card_name:
        raise typer.BadParameter("give the card's name once, as CARD or as --card-name.")
    request = {
        "card_number": None if named else typed,
        "card_id": card_id,
        "user_context": context,
        "preferred_language": language,
        "location": city,
        "card_tier": tier,
        "issuer": issuer,
        "card_type": card_type,
        "card_name": typed if named else card_name,
        "market": market,
        "need": need,
        "monthly_spend": _spend(monthly_spend or []),
        "as_of": as_of,
    }
    settings = load_settings()
    with ThreadPoolExecutor(1) as beside:
        beside.submit(shared_embedder(settings.embedding_model).load_if_at_hand)
        result = Finder(settings).ask(request)
    ran = result.error is None or isinstance(result.error, NoBenefitsFoundError)
    if as_json:
        print(result.answer.model_dump_json(indent=2))
    elif ran:
        print("\n".join(_lines(result.answer)))
    if not ran:
        print(f"{result.answer.error_code}: {result.answer.message}", file=sys.stderr)
        if not as_json:
            print_lines(card_lines(result.answer.card_choices), sys.stderr)
        raise typer.Exit(1)


def _is_a_name(typed: str) -> bool:
    """A masked number's only letter is x. A name may hold a few digits, as Kotak 811 does."""
    has_letters = any(c.isalpha() and c not in "xX" for c in typed)
    return has_letters and sum(map(str.isdigit, typed)) <= _DIGITS_IN_A_NAME


def _spend(given: list[str]) -> str | dict[str, str] | None:
    """The finder checks the categories and the amounts."""
    if len(given) == 1 and "=" not in given[0]:
        return given[0]
    pairs = dict(each.split("=", 1) for each in given if "=" in each)
    if len(pairs) < len(given):
        raise typer.BadParameter(
            "give one total, or CATEGORY=AMOUNT once for each category.",
            param_hint="--monthly-spend",
        )
    return pairs or None


def _lines(answer: "Answer") -> Iterator[str]:
    def section(title: Text, items: list[str]) -> list[str]:
        return ["", title.render(answer.language), *(f"  {i}" for i in items)] if items else []

    if answer.card:
        yield from (answer.card.name, "")
    if top := answer.recommended_benefit:
        yield from filter(None, _recommendation(top))
    else:
        yield answer.message or ""
    ranked = [
        f"{b.scores.total:.2f}  {b.title}" + (f": {b.worth}" if b.worth else "")
        for b in answer.ranked_benefits
    ]
    yield from section(_("How the benefits ranked"), ranked)
    unsure = [f"{b.title}: {b.reason}" for b in answer.may_apply]
    yield from section(_("May apply: check with your bank"), unsure)
    notes = [f"{_described(b)} {b.reason}".strip() for b in answer.good_to_know]
    yield from section(_("Good to know"), notes)
    yield from section(_("Left out, and why"), [f"{b.title}: {b.reason}" for b in answer.left_out])
    yield ""
    yield from (notice for notice in answer.notices if not top or notice != top.wording_note)
    yield from answer.disclaimers


def _recommendation(top: "Recommendation") -> Iterator[str | None]:
    """Whatever the explanation has said already is left out."""
    yield None if top.title in top.explanation else top.title
    yield from (top.explanation, top.machine_translation)
    more = (top.worth, *top.assumptions, top.how_to_use, top.caveat)
    yield from (text for text in more if text and text not in top.explanation)
    yield from (f"{flag.label}: {flag.reason}" for flag in top.flags)
    yield from (top.source_url, top.source_note, top.wording_note)


def _described(benefit: "Benefit") -> str:
    title, text = benefit.title, benefit.description
    return text if text.startswith(title) else f"{title}: {text}"
