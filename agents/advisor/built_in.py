"""The products that ship with Payan: the sandbox bank's, and those of the banking guides."""

from functools import cache
from typing import Any

from agents.advisor.product import CURRENCIES, Product, ProductType
from agents.banking_guides.guides import Guide, Source, all_guides
from services.bundled import read_toml
from services.language import Language
from services.text.words import words

_SANDBOX = Source(title="Payan sandbox bank", fictional=True)
_SHARED_TERMS = {
    "rate_max",
    "rate_date",
    "rate_fictional",
    "min_amount",
    "max_amount",
    "amount_per",
    "min_months",
    "max_months",
    "tenure_fictional",
    "min_age",
    "max_age",
    "min_income_monthly",
    "exit_age",
    "max_income_multiple",
    "salaried_only",
    "tax_deduction",
    "only_for",
}


@cache
def built_in_products() -> tuple[Product, ...]:
    summaries = read_toml("advisor/summaries.toml")
    products = []
    for market in CURRENCIES:
        data = read_toml(f"advisor/{market.lower()}.toml")
        products += [_fictional(e, market, data["brand"], summaries) for e in data["product"]]
        products += [
            _from_guide(all_guides()[guide], market, ProductType(kind))
            for guide, kind in data.get("guides", {}).items()
        ]
    return tuple(products)


def _fictional(
    entry: dict[str, Any], market: str, brand: str, summaries: dict[str, Any]
) -> Product:
    name = f"{brand} {entry['name']}"
    manner = "islamic" if entry.get("shariah_compliant") else "conventional"
    return Product.model_validate(
        entry
        | {
            "id": "-".join(words(name)),
            "market": market,
            "name": name,
            "aliases": [entry["name"]],
            "summary": summaries[entry["type"]][manner],
            "fictional": True,
            "citation": _SANDBOX,
            "sources": [_SANDBOX],
        }
    )


def _from_guide(guide: Guide, market: str, kind: ProductType) -> Product:
    return Product.model_validate(
        guide.terms.model_dump(include=_SHARED_TERMS)
        | {
            "id": guide.id,
            "guide": guide.id,
            "market": market,
            "type": kind,
            "name": guide.name[Language.ENGLISH],
            "local_names": guide.name,
            "aliases": [alias for aliases in guide.aliases.values() for alias in aliases],
            "summary": guide.summary,
            "holder": guide.holder or {},
            "rate": guide.terms.rate_min,
            "citation": guide.facts_on("rate")[0].sources[-1],
            "sources": guide.sources,
        }
    )
