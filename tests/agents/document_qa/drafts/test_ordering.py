from agents.document_qa.drafts.ordering import MOST_DRAFTS
from tests.support.drafts import SCHEDULE, drafted, summaries, table

REST = "On all cards but those with their own terms"


def test_with_no_card_each_summary_names_its_cards_and_equal_rows_are_joined():
    assert set(summaries(SCHEDULE)) == {
        f"{REST}, the foreign currency markup is 3.25%.",
        f"{REST}, the cash withdrawal fee is 2% of the amount.",
        "On Wren and Wren Select, there is no joining or annual fee.",
        "On Osprey and Plover, the joining fee is ₹1,000, the annual fee is ₹750 and the annual "
        "fee is waived on a year's spends of ₹2,00,000.",
        "On Osprey+, the joining and annual fees are each ₹3,000.",
        "On Osprey+, the foreign currency markup is 1.25%.",
        "On Plover, the cash withdrawal fee is nil.",
    }


def test_a_cards_own_row_beats_the_row_for_all_others():
    assert summaries(SCHEDULE, "Osprey+") == [
        "The joining and annual fees are each ₹3,000.",
        "The foreign currency markup is 1.25%.",
        "The cash withdrawal fee is 2% of the amount.",
    ]
    assert "The foreign currency markup is 3.25%." in summaries(SCHEDULE, "osprey")


def test_many_annual_fees_do_not_crowd_out_what_holds_for_all():
    names = [f"{first}{second}tern" for first in "BCDFGHJK" for second in "aeiouy"]
    rows = [f"{name} Credit Card | Rs. {100 + at}" for at, name in enumerate(names)]
    drafts = drafted(table("Card variant | Annual fee", *rows) + "Late payment fee: Rs. 650")
    assert len(drafts) == MOST_DRAFTS
    assert drafts[0].summary == "The late payment fee is ₹650."


def test_another_products_terms_are_left_out():
    text = "# Wren Credit Card\n\nThe Osprey Credit Card earns 9% cashback on dining."
    assert drafted(text) == []
