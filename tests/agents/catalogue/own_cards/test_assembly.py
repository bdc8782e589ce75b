import pytest

from agents.catalogue.cards.facts import Exclusions, Fees, Forex, Lounge, Perk
from agents.catalogue.cards.files import all_cards
from agents.catalogue.cards.wording import records_of
from agents.catalogue.own_cards.assembly import already_has, assemble, differences_of
from agents.catalogue.own_cards.differences import UnsettledError
from agents.catalogue.own_cards.draft import Limit
from agents.catalogue.own_cards.editing import edit
from agents.catalogue.own_cards.identity import Identity, cards_like
from agents.catalogue.vocabulary import CardType
from tests.support.kept_drafts import draft, rule, start
from tests.support.made_up_card import cap, card_with

OURS = card_with(
    fees={"annual": 500, "joining": 500},
    earn=[
        {"id": "food", "percent": 4, "merchants": ["swiggy", "zomato"], "cap": cap(300)},
        {"id": "base", "percent": 1},
    ],
    exclusions={"categories": ["fuel"]},
    lounges=[{"id": "lounge", "scope": "domestic", "visits": 2, "period": "quarter"}],
)


def choosing(side, card, drafts):
    chosen = {each: [each.sides[side]] for each in differences_of(card, drafts)}
    return assemble(card, drafts, chosen)


def origin(card, fact):
    return card.source_of(fact).kind


def test_each_fact_gets_its_quote_its_page_and_an_id_of_its_own():
    drafts = [
        draft(rule(5, merchants=["swiggy"]), page=2, quote="Both rates."),
        draft(rule(1), page=2, quote="Both rates."),
        draft(Forex(id="rule", markup_percent=2)),
    ]
    card = assemble(start(), drafts, {})
    ids = [record.id for record in records_of(card)]
    assert (card.id, card.name) == ("my-marsh-bank-heron-credit", "Marsh Bank Heron Credit Card")
    assert len(set(ids)) == 3
    assert all(each.startswith(f"{card.id}-") for each in ids)
    assert [(each.quote, each.page, each.edited) for each in card.earn] == [
        ("Both rates.", 2, False)
    ] * 2


def test_a_fact_keeps_its_id_when_another_is_dropped():
    first, second = draft(rule(5, merchants=["swiggy"])), draft(rule(1))
    assert (
        assemble(start(), [first, second], {}).earn[1].id
        == assemble(start(), [second], {}).earn[0].id
    )


def test_fees_and_exclusions_are_merged_with_every_quote():
    drafts = [
        draft(Fees(annual=0), quote="No annual fee."),
        draft(Fees(joining=250, annual=0), page=3, quote="Join for 250."),
        draft(Fees(waiver_spend=90_000), page=4, quote="Spend 90,000."),
        draft(Exclusions(categories=["fuel", "rent"])),
        draft(Exclusions(categories=["rent", "education"])),
    ]
    card = assemble(start(), drafts, {})
    assert (card.fees.annual, card.fees.joining, card.fees.waiver_spend) == (0, 250, 90_000)
    assert card.fees.quote == "No annual fee. … [page 3] Join for 250. … [page 4] Spend 90,000."
    assert card.exclusions.categories == ("fuel", "rent", "education")


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (rule(1), rule(2)),
        (rule(1), rule(points=2, per=100)),
        (Fees(annual=500), Fees(annual=0)),
        (Forex(id="a", markup_percent=1), Forex(id="a", markup_percent=2)),
        (rule(2, categories=["fuel"]), Exclusions(categories=["fuel"])),
    ],
)
def test_a_contradiction_is_never_settled_silently(one, other):
    drafts = [draft(one, page=1), draft(other, page=2)]
    (difference,) = differences_of(start(), drafts)
    assert not difference.is_with_ours
    assert not difference.all_can_hold
    with pytest.raises(UnsettledError):
        assemble(start(), drafts, {})
    assert [fact.page for fact in choosing(1, start(), drafts).facts()] == [2]


def test_a_fact_that_only_repeats_a_fuller_one_asks_nothing():
    drafts = [draft(rule(5, merchants=["uber"])), draft(rule(5, merchants=["uber"], cap=cap(99)))]
    (kept,) = assemble(start(), drafts, {}).earn
    assert kept.cap.amount == 99


def test_two_gifts_may_both_be_kept():
    drafts = [draft(Perk(id="gift", kind="welcome", points=points)) for points in (500, 900)]
    (difference,) = differences_of(start(), drafts)
    assert difference.all_can_hold
    assert len(assemble(start(), drafts, {difference: difference.sides}).perks) == 2


def test_a_choice_lapses_when_one_of_its_facts_is_edited():
    drafts = [draft(rule(1)), draft(rule(2))]
    chosen = {each: each.sides[:1] for each in differences_of(start(), drafts)}
    with pytest.raises(UnsettledError):
        assemble(start(), [edit(drafts[0], {"percent": "3"}, start()), drafts[1]], chosen)


def test_a_draft_with_no_typed_fact_becomes_a_record():
    late = draft(kind="fee", summary="Paying late costs ₹300.", topic="fees", page=4)
    golf = edit(draft(kind="perk", topic="golf"), {"summary": "A free lesson."}, start())
    records = records_of(assemble(start(), [late, golf], {}))
    assert [(r.kind, r.title, r.page, r.edited, r.source_kind) for r in records] == [
        ("good_to_know", "Paying late costs ₹300", 4, False, "document"),
        ("benefit", "A free lesson", 1, True, "document"),
    ]


def test_only_the_merchant_that_differs_changes_on_a_card_that_we_hold():
    drafts = [draft(rule(6, merchants=["swiggy", "uber"]))]
    (difference,) = differences_of(start(OURS), drafts)
    assert not difference.all_can_hold
    assert not already_has(OURS, drafts[0])
    assert [difference.at_stake(side)[0].merchants for side in difference.sides] == [
        ("swiggy",)
    ] * 2

    def rates(card):
        return [(each.percent, each.merchants, origin(card, each)) for each in card.earn]

    theirs, ours = choosing(0, start(OURS), drafts), choosing(1, start(OURS), drafts)
    assert rates(theirs)[:2] == [(6, ("swiggy", "uber"), "document"), (4, ("zomato",), "official")]
    assert rates(ours)[:2] == [(6, ("uber",), "document"), (4, ("swiggy", "zomato"), "official")]
    assert (theirs.id, theirs.fees, theirs.lounges) == (OURS.id, OURS.fees, OURS.lounges)


def test_a_document_that_agrees_asks_nothing_and_loses_none_of_our_detail():
    drafts = [
        draft(rule(1)),
        draft(rule(4, merchants=["swiggy"], cap=cap(300))),
        draft(Lounge(id="a", scope="airport", visits=2)),
        draft(Fees(annual=500)),
    ]
    card = assemble(start(OURS), drafts, {})
    assert all(already_has(OURS, each) for each in drafts)
    assert origin(card, card.base_rule) == "document"
    assert (card.earn[1], card.lounges, card.fees) == (OURS.earn[0], OURS.lounges, OURS.fees)


def test_fees_from_both_sources_say_so():
    card = choosing(0, start(OURS), [draft(Fees(annual=750))])
    assert (card.fees.annual, card.fees.joining) == (750, 500)
    (fees,) = [record for record in records_of(card) if record.category == "fees"]
    assert "from Payan's own sources" in fees.description


def test_a_bank_wide_record_stops_telling_a_fact_that_was_turned_down():
    ours = card_with(lounges=[{"id": "a", "scope": "domestic", "visits": 2, "told_by": "wide"}])
    drafts = [draft(Lounge(id="b", scope="domestic", visits=1))]
    assert choosing(0, start(ours), drafts).replaces == ("wide",)
    assert choosing(1, start(ours), drafts).replaces == ()


def test_a_document_that_says_nothing_leaves_every_card_as_it_was():
    for ours in all_cards().values():
        card = assemble(start(ours), [], {})
        assert (list(card.facts()), card.records) == (list(ours.facts()), ours.records), ours.id


def test_our_cards_are_offered_only_for_the_same_bank_and_type():
    def like(bank, card_type):
        return [card.id for card in cards_like(Identity(bank, "Flipkart", card_type, "IN"))]

    assert like("axis", CardType.CREDIT) == ["axis-flipkart"]
    assert cards_like(Identity("Axis Bank", "Heron", CardType.CREDIT, "IN")) == ()
    assert like("Marsh Bank", CardType.CREDIT) == []
    assert "axis-flipkart" not in like("Axis Bank", CardType.DEBIT)


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("Marsh Bank Heron credit card", "Marsh Bank Heron Credit Card"),
        ("நாரை", "Marsh Bank நாரை Credit Card"),
        ("Heron " * 16, f"Marsh Bank {'Heron ' * 16}Credit Card"),
    ],
)
def test_any_name_makes_a_valid_card(typed, name):
    card = assemble(start(Identity("Marsh Bank", typed, CardType.CREDIT, "IN")), [draft()], {})
    assert card.name == name


@pytest.mark.parametrize(
    ("bank", "typed", "name"),
    [
        ("Alder Bank", "Alder Wren", "Alder Bank Wren"),
        ("Alder", "alder Wren Credit Card", "Alder Wren"),
        ("Alder Bank", "Wren Alder Bank", "Alder Bank Wren"),
        ("Alder Bank", "Alder Bank Credit Card", "Alder Bank"),
        ("Alder Bank", "Alderman", "Alder Bank Alderman"),
        ("Alder One", "Wren One", "Alder One Wren One"),
    ],
)
def test_a_name_does_not_repeat_its_bank(bank, typed, name):
    assert start(Identity(bank, typed, CardType.CREDIT, "IN")).name == f"{name} Credit Card"


def test_a_card_number_typed_as_a_name_is_not_kept():
    card = start(Identity("Marsh Bank", "4111 1111 1111 1111", CardType.CREDIT, "IN"))
    assert "4111 1111 1111" not in card.model_dump_json().replace("-", " ")


def test_a_cap_from_another_page_joins_its_rule_with_its_quote():
    rate = draft(rule(5, merchants=["uber"]), quote="5% on Uber.")
    limit = draft(limit=Limit(ids=["rule"], cap=cap(400)), page=3, quote="At most 400.")
    card = assemble(start(), [rate, limit], {})
    (kept,) = card.earn
    assert (kept.cap.amount, kept.quote) == (400, "5% on Uber. … [page 3] At most 400.")
    assert (kept.edited, card.records) == (False, ())

    changed = edit(limit, {"cap.amount": "250"}, start())
    (kept,) = assemble(start(), [rate, changed], {}).earn
    assert (kept.cap.amount, kept.edited) == (250, True)

    (alone,) = assemble(start(), [changed], {}).records
    assert (alone.kind, alone.description) == ("good_to_know", "Up to ₹250 a month.")


def test_a_rule_about_using_points_is_not_ranked_as_a_benefit():
    expiry = draft(kind="perk", summary="Points expire after 2 years.")
    assert [each.kind for each in records_of(assemble(start(), [expiry], {}))] == ["good_to_know"]
