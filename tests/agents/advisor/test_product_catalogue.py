import json

import pytest
from openpyxl import Workbook

from agents.advisor.payloads import product_card
from agents.advisor.products import ProductCatalogue
from agents.advisor.rules import all_rules
from agents.banking_guides.guides import all_guides
from agents.catalogue.vocabulary import Tier
from services.language import Language
from services.settings import Settings
from services.tables import TableError

GOOD = {"market": "BD", "type": "dps", "name": "River DPS", "rate": "7%", "fictional": "yes"}


@pytest.fixture(scope="module")
def catalogue():
    return ProductCatalogue(Settings())


def catalogue_of(tmp_path, *rows):
    path = tmp_path / "products.json"
    path.write_text(json.dumps(rows))
    return ProductCatalogue(Settings(products=path))


@pytest.mark.parametrize("market", ["IN", "BD"])
def test_each_market_has_both_manners_of_every_ruled_type(catalogue, market):
    products = catalogue.of(market)
    assert len({product.id for product in products}) == len(products) >= 20
    assert {(p.type, p.shariah_compliant) for p in products} >= {
        (kind, islamic) for rule in all_rules() for kind in rule.types for islamic in (True, False)
    }
    assert all(p.fictional or p.guide for p in products)


def test_india_has_the_guides_products_and_the_finders_tiers(catalogue):
    by_guide = {p.guide: p for p in catalogue.of("IN") if p.guide}
    assert by_guide.keys() == {guide.id for guide in all_guides().values() if guide.is_product}
    for name, product in by_guide.items():
        guide = all_guides()[name]
        assert (product.rate, product.rate_date) == (guide.terms.rate_min, guide.terms.rate_date)
        assert product.citation in guide.sources
    assert {p.card_tier for p in catalogue.of("IN")} - {None} == set(Tier)


def test_a_mudaraba_rate_is_always_provisional(catalogue, tmp_path):
    own = catalogue_of(tmp_path, GOOD | {"name": "Mudaraba One", "islamic": "yes"}).of("BD")
    assert len(own) == 1
    for product in [*catalogue.of("IN"), *catalogue.of("BD"), *own]:
        facts = str(product_card(product, Language.ENGLISH)["facts"])
        assert ("provisional" in facts) == ("Mudaraba" in product.name)


@pytest.mark.parametrize(
    ("text", "ids"),
    [
        ("compare NSC and ppf", ["nsc", "ppf"]),
        ("a mortgage loan", ["property"]),
        ("Neem Visa Gold or the ujrah gold card?", ["neem-visa-gold", "neem-ujrah-gold"]),
        ("Infinite vs Classic cards", ["neem-visa-infinite", "neem-visa-classic"]),
        ("gold loan", ["gold"]),
        ("an Islamic personal loan", ["personal", "neem-murabaha-finance"]),
        ("an RD", ["rd", "neem-steady-monthly-deposit", "neem-mudaraba-monthly-deposit"]),
        ("personal loan or gold loan", ["personal", "gold"]),
        ("a third of it in gold", []),
    ],
)
def test_products_are_found_by_name(catalogue, text, ids):
    assert [product.id for product in catalogue.named_in(text, "IN")] == ids


@pytest.mark.parametrize(
    ("change", "column"),
    [
        ({"market": "US"}, "market"),
        ({"type": "yacht"}, "type"),
        ({"name": ""}, "name"),
        ({"name": "river dps"}, "name"),
        ({"rate": "high"}, "rate"),
        ({"rate": "NaN%"}, "rate"),
        ({"rate": 101}, "rate"),
        ({"rate_max": 6}, "rate_max"),
        ({"annual_fee": -1}, "annual_fee"),
        ({"min_amount": "₹500"}, "min_amount"),
        ({"min_months": 1.5}, "min_months"),
        ({"shariah_compliant": "maybe"}, "shariah_compliant"),
        ({"fictional": "no"}, "source"),
        ({"source_url": "example"}, "source_url"),
        ({"summary": "4111 1111 1111 1111"}, "summary"),
    ],
)
def test_a_faulty_row_is_named_and_the_rest_are_kept(tmp_path, change, column):
    own = catalogue_of(tmp_path, GOOD, GOOD | {"name": "Other"} | change)
    assert [(fault.row, fault.column) for fault in own.faults] == [(2, column)]
    assert [product.name for product in own.of("BD")] == ["River DPS"]
    assert own.of("IN") == []


def test_a_workbook_is_read(tmp_path):
    book = Workbook()
    book.active.append(["Market", "Product type", "Name", "Rate", "Min balance", "Fictional"])
    book.active.append(["Bangladesh", "Savings account", "River", 3.5, "৳1,500", True])
    book.save(path := tmp_path / "products.xlsx")
    (product,) = ProductCatalogue(Settings(products=path)).of("BD")
    assert (product.rate, product.min_amount) == (3.5, 1500)


def test_fictional_products_never_stand_in_for_a_missing_file(tmp_path):
    with pytest.raises(TableError, match="cannot be opened"):
        ProductCatalogue(Settings(products=tmp_path / "gone.csv")).of("IN")
