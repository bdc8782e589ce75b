"""Agent 3: searches the records that this card is entitled to, and lists those it is not."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import chain, islice, zip_longest

import numpy as np
from langgraph.runtime import Runtime

from agents.benefits.errors import NoBenefitsFoundError
from agents.benefits.need.by_facts import CardNeed
from agents.benefits.need.by_meaning import Need
from agents.benefits.need.fit import ASIDE, DIRECT, Fit, Fits
from agents.benefits.notices import notices, why_nothing
from agents.benefits.request import BenefitsRequest
from agents.benefits.state import BenefitsState, Context, Findings, Identity, Listed
from agents.catalogue import reasons
from agents.catalogue.budget import Budget, budget_for
from agents.catalogue.catalogue import Catalogue
from agents.catalogue.eligibility import Eligibility, Holder
from agents.catalogue.wishes import read_need
from agents.trace import Outcome, Update
from services.bounds import LISTED_BENEFITS
from services.errors import InvalidRequestError
from services.language import _
from vectorstore.index import Hits, Mask
from vectorstore.models import ModelUnavailableError

FEW_BENEFITS = 3
_WITHOUT_THE_MODEL = _(
    "The search model is not ready, so benefits with equal scores are in no particular order."
)

Search = Callable[[Mask], Hits]


def retrieve(state: BenefitsState, runtime: Runtime[Context]) -> Outcome:
    """Every filter is a mask inside the FAISS search, so nothing ineligible can crowd in."""
    request, identity = state["request"], state["identity"]
    catalogue = _catalogue(identity, runtime.context)
    holder = _holder(request, identity, catalogue)
    eligibility = Eligibility(catalogue, holder)
    need = _need(request.need, holder, eligibility, catalogue) if request.need else None
    city = catalogue.city_names.exact(holder.city or "")
    profile = " ".join(filter(None, ["Visa", holder.tier, request.user_context, city]))
    query = (need and need.query) or profile
    try:
        vector = runtime.context.embedder.embed_query(query)
        nearest: Search = partial(catalogue.index.search, vector)
        caveats = []
    except ModelUnavailableError:
        # Meaning only breaks ties, unless it is how the need is read.
        if need and need.is_by_meaning:
            raise
        nearest, caveats = Hits.unranked, [_WITHOUT_THE_MODEL]

    def search(among: Mask) -> Hits:
        return need.narrow(nearest(among)) if need else nearest(among)

    ranked, fits = _to_rank(eligibility, catalogue, holder, need)
    candidates = search(ranked)
    # With no need to sift them, every tier's benefits at once would bury the card's own.
    settled = ~eligibility.awaits_tier
    notes = eligibility.good_to_know & settled
    notes[candidates.positions] = False
    findings = Findings(
        catalogue,
        holder,
        candidates,
        may_apply=_unsure(
            search(eligibility.may_apply & (settled | bool(need))), eligibility, catalogue
        ),
        good_to_know=_unsure(nearest(notes), eligibility, catalogue),
        left_out=_left_out(search, eligibility, catalogue, holder),
        thin=_is_thin(eligibility, catalogue),
        eligible=eligibility.eligible,
        fits=fits,
        tier_would_add=int((eligibility.may_apply & eligibility.awaits_tier).sum()),
        name_is_known=bool(holder.card or eligibility.names_the_card.any()),
        budget=_budget(request, holder),
    )
    understood = need is None or need.understood
    update: Update = {
        "findings": findings,
        "notices": [*notices(findings, identity, understood), *caveats],
    }
    if not findings.candidates:
        update["error"] = NoBenefitsFoundError(why_nothing(findings, need is not None, understood))
    eligible = int(eligibility.eligible.sum())
    return Outcome(
        update,
        f"{eligible} of {len(catalogue.records)} records are eligible"
        + (f", and {len(findings.candidates)} fit the need." if need else "."),
        input={"query": query, "catalogue": catalogue.origin, "filters": holder.filters()},
        output={
            "candidates": len(findings.candidates),
            "may_apply": len(findings.may_apply),
            "good_to_know": len(findings.good_to_know),
            "left_out": len(findings.left_out),
        },
    )


def _catalogue(identity: Identity, context: Context) -> Catalogue:
    cards = (identity.card,) if identity.card else identity.choices
    shared = context.catalogue_for(identity.demo)
    return context.cards.catalogue_for(cards, shared, context.embedder)


def _budget(request: BenefitsRequest, holder: Holder) -> Budget | None:
    budget = budget_for(holder.market, request.user_context, holder.card, request.monthly_spend)
    if budget and not request.spends_in(currency := budget.assumed.currency):
        raise InvalidRequestError(_("Type the amount in {currency}.", currency=currency))
    return budget


def _holder(request: BenefitsRequest, identity: Identity, catalogue: Catalogue) -> Holder:
    holder = request.holder(identity.tier)
    if identity.card:
        holder = holder.of_card(identity.card)
    return replace(holder.as_spelt_in(catalogue), might_be=identity.choices)


def _need(
    text: str, holder: Holder, eligibility: Eligibility, catalogue: Catalogue
) -> Need | CardNeed:
    reading = read_need(text, holder.market)
    if holder.card and catalogue.origin == "sourced":
        return CardNeed(reading, holder.card, catalogue, eligibility.listed, holder.as_of)
    return Need(reading, catalogue)


def _to_rank(
    eligibility: Eligibility, catalogue: Catalogue, holder: Holder, need: Need | CardNeed | None
) -> tuple[Mask, Fits]:
    """The eligible benefits, and for a known card whatever else is the answer.

    That may be an exclusion or a fee which the need asks about, or all that is known of the card.
    """
    benefits, notes = eligibility.eligible, eligibility.settled_notes
    if need:
        scores = np.zeros(len(catalogue.records))
        for record_id, fit in need.fits.items():
            scores[catalogue.position[record_id]] = fit.score or DIRECT
        best_note = scores[notes].max(initial=0)
        if best_note <= scores[benefits].max(initial=0):
            return benefits, need.fits
        answers = notes & (scores == best_note)
        fits = {
            id_: replace(fit, score=DIRECT if answers[catalogue.position[id_]] else ASIDE)
            for id_, fit in need.fits.items()
        }
        return benefits | answers, fits
    if benefits.any() or holder.card is None:
        return benefits, {}
    own = notes & catalogue.owner.map(bool)
    fee = own & catalogue.about(["fees"])
    own = fee if fee.any() else own
    lead = _("We know of no rewards or perks on this card. This is what we do know.")
    return own, {catalogue.records[at].id: Fit(None, (lead,)) for at in np.flatnonzero(own)}


def _unsure(hits: Hits, eligibility: Eligibility, catalogue: Catalogue) -> list[Listed]:
    """The records that depend on the fewest unknowns come first."""
    order = np.argsort(eligibility.unknowns[hits.positions], kind="stable")
    return [
        Listed(record := catalogue.records[at], reasons.why_unsure(record, eligibility.untold(at)))
        for at in hits.positions[order[:LISTED_BENEFITS]]
    ]


def _left_out(
    search: Search, eligibility: Eligibility, catalogue: Catalogue, holder: Holder
) -> list[Listed]:
    """Take from each kind of miss in turn, so that no kind crowds the others out of the list."""
    masks = {None: eligibility.lapsed} | eligibility.near_misses
    kinds = [
        [(check, catalogue.records[at]) for at in search(mask).positions[:LISTED_BENEFITS]]
        for check, mask in masks.items()
    ]
    in_turn = filter(None, chain.from_iterable(zip_longest(*kinds)))
    order = list(masks)
    return [
        Listed(record, [reasons.why_missed(record, check, holder.tier)])
        if check
        else Listed(record, [reasons.why_lapsed(record, holder.as_of)])
        for check, record in sorted(
            islice(in_turn, LISTED_BENEFITS), key=lambda miss: order.index(miss[0])
        )
    ]


def _is_thin(eligibility: Eligibility, catalogue: Catalogue) -> bool:
    """Few benefits, or none from the card's own bank, which is where most come from."""
    if catalogue.origin != "sourced":
        return False
    from_a_bank = catalogue.product.map(lambda product: product[0] is not None)
    return int((eligibility.eligible & from_a_bank).sum()) < FEW_BENEFITS
