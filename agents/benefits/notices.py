"""What the person is told about a search, beside its results or in place of them."""

from collections.abc import Iterator

import numpy as np

from agents.benefits.state import Findings, Identity
from agents.catalogue.phrases import Wordings
from agents.catalogue.record import Record
from agents.catalogue.vocabulary import Tier
from services.bounds import LISTED_BENEFITS
from services.language import Language, Text, _

ONLY_WHAT_WAS_CONFIRMED = _(
    "From your document, only the facts that you confirmed are used. "
    "The card may have other benefits, caps or exclusions."
)


def notices(findings: Findings, identity: Identity, understood: bool) -> Iterator[Text]:
    catalogue, holder = findings.catalogue, findings.holder
    if catalogue.origin == "sample":
        yield _("These are fictional sample offers from invented merchants. None can be claimed.")
    if catalogue.faults:
        yield _("Faulty rows left out of the catalogue: {count}.", count=len(catalogue.faults))
    if holder.city and not catalogue.city_names.exact(holder.city):
        yield _("We do not know that city, so only nationwide benefits are shown.")
    if holder.issuer and not holder.card and not catalogue.issuer_names.exact(holder.issuer):
        yield _("We do not know that bank, so only benefits for any bank are shown.")
    if holder.card and holder.tier and holder.tier is not holder.card.tier:
        yield _what_the_tier_adds(findings)
    if identity.choices:
        yield _("Tell us which card it is to see its own benefits.")
    elif catalogue.origin == "sourced" and holder.card_name and not findings.name_is_known:
        yield _("We do not know a card of that name, so this goes by its bank and tier alone.")
    if not understood and not findings.candidates:
        yield _("We did not understand what you need. Try a simple word, such as lounge or fuel.")
    if holder.card and holder.card.from_document:
        yield ONLY_WHAT_WAS_CONFIRMED
    elif findings.thin:
        yield _(
            "We hold little for this card. Missing from our list does not mean missing from "
            "your card: check your bank's own guide."
        )


def _what_the_tier_adds(findings: Findings) -> Text:
    """These seldom outrank a card's own benefits, so giving the tier would seem to do nothing."""
    catalogue, tier = findings.catalogue, findings.holder.tier
    by_tier = findings.eligible & catalogue.tiers.map(lambda tiers: len(tiers) < len(Tier))
    titles = [_title(catalogue.records[at]) for at in np.flatnonzero(by_tier)[:LISTED_BENEFITS]]
    if not titles:
        return _("We know of nothing certain that Visa {tier} adds to this card.", tier=tier)
    return _("Visa {tier} adds: {benefits}.", tier=tier, benefits=titles)


def _title(record: Record) -> Wordings:
    return Wordings({language: record.wording(language).title for language in Language})


def why_nothing(findings: Findings, has_need: bool, understood: bool) -> Text | None:
    """None leaves the specification's wording, which is for the demo cards and catalogue files."""
    card = findings.holder.card
    if findings.catalogue.origin != "sourced":
        fits_nothing = _("No benefits found for this card that match what you need.")
        return fits_nothing if has_need else None
    name = card.name if card else _("this card")
    if not has_need and card and card.from_document:
        return _("None of the facts that you confirmed for {card} is a benefit now.", card=name)
    if not has_need:
        return _(
            "We hold no benefit that is certain for {card}. Upload its terms to ask about them.",
            card=name,
        )
    if not understood:
        return _("We could not match that to anything on {card}.", card=name)
    if findings.may_apply:
        return _(
            "We know of nothing certain for that on {card}, but see what may apply.", card=name
        )
    return _(
        "We know of nothing for that on {card}. Our sources may not list everything.", card=name
    )
