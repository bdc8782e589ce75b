"""Products, assessments and comparisons as JSON, in the reader's language."""

from typing import Any

from agents.advisor import terms
from agents.advisor.comparing import Comparison
from agents.advisor.conditions import HOLDER, holder_cell
from agents.advisor.product import Product
from agents.advisor.rules import Assessment, conditions
from services.language import Language

_AS_THEY_ARE = {
    *("id", "market", "type", "name", "shariah_compliant", "card_tier", "fictional", "citation"),
    *("rate", "rate_max", "rate_date", "rate_fictional", "annual_fee"),
    *("min_amount", "max_amount", "amount_per", "min_months", "max_months", "min_age", "max_age"),
}


def product_card(product: Product, language: Language) -> dict[str, Any]:
    """`name` is the same in every language. Show `title`, and `facts`, which carry the caveats."""
    return product.model_dump(mode="json", include=_AS_THEY_ARE) | {
        "title": product.name_in(language),
        "summary": product.summary_in(language),
        "type_label": product.type.label.render(language),
        "category": product.category,
        "kind": product.kind,
        "conditions": [each.render(language) for each in conditions(product, with_opening=True)],
        "currency": product.currency,
        "rate_provisional": product.rate_provisional,
        "facts": [
            {"label": label.render(language), "value": value.render(language)}
            for label, cell in [*terms.FIGURES, (HOLDER, holder_cell)]
            if (value := cell(product)) != terms.NOT_STATED
        ],
        "source": terms.source(product).render(language),
        "sources": [source.model_dump() for source in product.sources],
    }


def assessment_card(assessment: Assessment, language: Language) -> dict[str, Any]:
    return {
        "product": product_card(assessment.product, language),
        "status": assessment.status,
        "status_label": assessment.label.render(language),
        "reasons": [reason.render(language) for reason in assessment.reasons],
        "to_change": [change.render(language) for change in assessment.to_change],
        "missing": assessment.missing,
        "out_of_reach": assessment.out_of_reach,
    }


def comparison_card(comparison: Comparison, language: Language) -> dict[str, Any]:
    best = comparison.recommended
    return {
        "products": [product_card(product, language) for product in comparison.products],
        "rows": [
            {
                "label": row.label.render(language),
                "cells": [cell.render(language) for cell in row.cells],
                "deciding": row.label in comparison.deciding_rows,
            }
            for row in comparison.rows
        ],
        "recommended": best.name if best else None,
        "recommended_id": best.id if best else None,
        "for_later": comparison.for_later,
        "reason": comparison.reason.render(language),
    }
