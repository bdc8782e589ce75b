"""Agent 4: scores every candidate and puts them in order."""

import numpy as np
from langgraph.runtime import Runtime
from numpy.typing import NDArray

from agents.benefits import scoring
from agents.benefits.answer import Scores
from agents.benefits.state import BenefitsState, Context, Findings, Scored
from agents.catalogue.cards.record import CardRecord
from agents.catalogue.record import Record
from agents.catalogue.vocabulary import Lifestyle
from agents.catalogue.worth import Worth, fact_worth, worth_of
from agents.trace import Outcome
from services.amounts.money import reference_rates

Factor = NDArray[np.float64]


def rank_benefits(state: BenefitsState, runtime: Runtime[Context]) -> Outcome:
    """Order by weighted score, then by closeness to the request, then by id."""
    findings, context = state["findings"], state["request"].user_context
    catalogue, hits = findings.catalogue, findings.candidates
    worths = _worths(findings)
    factors = {
        "lifestyle": _lifestyle(findings, worths, context),
        "location": _location(findings, context),
        "temporal": _temporal(findings),
        "monetary": _monetary(findings, worths),
    }
    scores = {name: values[hits.positions].round(2) for name, values in factors.items()}
    scores["total"] = np.round(np.array(list(scoring.WEIGHTS.values())) @ list(scores.values()), 4)
    order = np.lexsort((hits.positions, -hits.similarities.round(4), -scores["total"]))
    ranked = [
        Scored(
            _as_asked(catalogue.records[hits.positions[at]], findings),
            round(float(hits.similarities[at]), 4),
            Scores(**{name: float(values[at]) for name, values in scores.items()}),
            worths.get(hits.positions[at], Worth()),
        )
        for at in order[: runtime.context.most_ranked]
    ]
    return Outcome(
        {"ranked": ranked},
        f"{ranked[0].record.id} scores highest, at {ranked[0].scores.total}.",
        input={"candidates": len(hits), "weights": scoring.WEIGHTS},
        output={"top": [{"id": s.record.id, "total": s.scores.total} for s in ranked[:5]]},
    )


def _as_asked(record: Record, findings: Findings) -> Record:
    fit = findings.fits.get(record.id)
    return (
        record.retitled(fit.title)
        if fit and fit.title and isinstance(record, CardRecord)
        else record
    )


def _worths(findings: Findings) -> dict[int, Worth]:
    """By position, for every eligible benefit that has the figures for an estimate."""
    catalogue, budget = findings.catalogue, findings.budget
    if budget is None:
        return {}
    estimable = np.flatnonzero(findings.eligible & catalogue.is_estimable).tolist()
    worths = {at: worth_of(catalogue.records[at], budget) for at in estimable}
    if card := findings.holder.card:
        for fact in card.benefits():
            at = catalogue.position.get(fact.told_by or "")
            if at is not None and findings.eligible[at]:
                worths[at] = fact_worth(card, fact, budget)
    return worths


def _lifestyle(findings: Findings, worths: dict[int, Worth], context: Lifestyle | None) -> Factor:
    """A person who names a need will use what meets it, however seldom others do."""
    catalogue = findings.catalogue
    scores = catalogue.audience.map(lambda suits: scoring.lifestyle(suits, context))
    if findings.holder.card:
        scores *= scoring.UNCOUNTED
    for at, worth in worths.items():
        if worth.uses is not None:
            scores[at] = scoring.frequency(worth.uses, worth)
    for record_id, fit in findings.fits.items():
        if fit.score is not None:
            scores[catalogue.position[record_id]] = fit.score
    return scores


def _location(findings: Findings, context: Lifestyle | None) -> Factor:
    away = context is Lifestyle.TRAVELER or any(fit.abroad for fit in findings.fits.values())
    city = findings.holder.city
    return findings.catalogue.reach.map(lambda reach: scoring.location(*reach, city, away))


def _temporal(findings: Findings) -> Factor:
    catalogue, as_of = findings.catalogue, findings.holder.as_of
    # A sample's rolling end date never arrives, so only a fixed one counts.
    time_left = catalogue.end.map(lambda end: scoring.temporal(end[0], as_of))
    return np.asarray(time_left * catalogue.source_day.map(lambda d: scoring.freshness(d, as_of)))


def _monetary(findings: Findings, worths: dict[int, Worth]) -> Factor:
    """Each benefit's worth, as a share of the most valuable one that the card has."""
    catalogue = findings.catalogue
    dollars = np.where(findings.eligible, catalogue.stated_saving, 0.0)
    for at, worth in worths.items():
        dollars[at] = reference_rates().to_usd(worth.weight, catalogue.records[at].currency) or 0
    return np.asarray(dollars / (dollars.max() or 1))
