"""One card that comes on several networks."""

from tests.support.drafts import drafted, stated, summaries

TWO_NETWORKS = """## RuPay

The annual fee is ₹250.

## Visa Infinite

The annual fee is ₹900.

Is there a fee for cash?

The cash advance fee is 2%.
"""


def test_each_variants_fee_names_it_and_only_the_visa_one_is_typed():
    assert [(draft.summary, stated(draft.fact)) for draft in drafted(TWO_NETWORKS)] == [
        ("On the RuPay variant, the annual fee is ₹250.", None),
        ("On the Visa Infinite variant, the annual fee is ₹900.", {"annual": "900"}),
        ("The cash advance fee is 2%.", None),
    ]


def test_a_card_of_one_network_has_no_variants():
    assert summaries("## Visa Infinite\n\nThe annual fee is ₹900.") == ["The annual fee is ₹900."]


def test_an_add_on_cards_fee_is_not_the_cards():
    drafts = drafted("## Add-on card\n\nAnnual fee: ₹150\n\n## Main card\n\nAnnual fee: ₹700")
    assert [stated(draft.fact) for draft in drafts if draft.fact] == [{"annual": "700"}]
