"""A card from a person's document, in the wallet's file, its merges and its sums."""

import gc
import json
import weakref

import pytest

from agents.catalogue.cards.files import all_cards
from agents.catalogue.errors import UnknownCardError
from agents.wallet.contents import HeldCard, Wallet
from agents.wallet.importing import import_wallet
from agents.wallet.merge import merge
from agents.wallet.own_cards import WalletFullError, with_own_card, without_own_card
from agents.wallet.wallet_file import (
    OwnCardNumberError,
    OwnCardTooLargeError,
    WalletTooLargeError,
    read_wallet,
    write_wallet,
)
from services import bounds
from tests.support.made_up_card import CREDIT, card_with
from tests.support.own_cards import (
    BASE,
    FEES,
    GROCERIES,
    LOUNGE,
    heron,
    our_card_amended,
    own_card,
    wallet_holding,
)
from tests.support.wallet import planner

NUMBER = "4539 1488 0343 6467"


def ticked(wallet):
    cards = tuple(held.model_copy(update={"statement_day": 9}) for held in wallet.cards)
    return wallet.model_copy(update={"cards": cards})


def planner_with(card):
    return planner().knowing({card.id: card})


def wordy(facts, **about):
    rules = [BASE | {"id": f"rule-{n}", "quote": "word " * 400} for n in range(facts)]
    return own_card(earn=rules, **about)


def test_own_cards_are_read_back_whole_and_only_they_raise_the_version():
    wallet = wallet_holding(heron(), our_card_amended())
    text = write_wallet(wallet)
    reading = read_wallet(text.encode())
    assert (reading.wallet, reading.is_whole) == (wallet, True)
    assert json.loads(text)["version"] == 2
    assert json.loads(write_wallet(wallet_holding(also=["sbi-cashback"])))["version"] == 1


def test_any_of_our_cards_can_be_kept_with_a_document():
    for card in all_cards().values():
        amended = card.model_copy(update={"sources": card.sources | heron().sources})
        assert wallet_holding(amended).own_cards == {card.id: amended}


def test_standing_in_for_our_card_keeps_its_settings_and_so_does_going_back():
    before = ticked(wallet_holding(also=["sbi-cashback"]))
    amended = with_own_card(before, our_card_amended())
    assert amended.cards == before.cards
    assert without_own_card(amended, "sbi-cashback") == before


def test_forgetting_a_new_card_takes_it_out_of_the_wallet():
    assert without_own_card(wallet_holding(heron()), "my-heron") == Wallet()


def test_a_full_wallet_takes_a_replacement_but_no_new_card():
    full = wallet_holding(heron(), also=list(all_cards())[: bounds.WALLET_CARDS - 1])
    assert with_own_card(full, own_card()).own_cards == {"my-heron": own_card()}
    with pytest.raises(WalletFullError):
        with_own_card(full, own_card(id="my-egret"))


@pytest.mark.parametrize(
    ("card", "error"),
    [
        (wordy(bounds.OWN_CARD_FACTS), OwnCardTooLargeError),
        (own_card(earn=[BASE] * (bounds.OWN_CARD_FACTS + 1)), OwnCardTooLargeError),
        (own_card(fees=FEES | {"conditions": [{"en": "so " * 700}]}), OwnCardTooLargeError),
        (own_card(name=f"Heron {NUMBER}"), OwnCardNumberError),
    ],
    ids=["bytes", "facts", "wording", "number"],
)
def test_a_card_that_could_not_be_opened_again_is_not_kept(card, error):
    with pytest.raises(error):
        wallet_holding(card)


def test_own_cards_cannot_together_outgrow_the_file():
    with pytest.raises(WalletTooLargeError):
        wallet_holding(*(wordy(80, id=f"my-{letter}") for letter in "abcdefg"))


def test_a_number_that_the_document_prints_is_hidden():
    card = own_card(fees=FEES | {"quote": f"The fee for card {NUMBER} is Rs 750."})
    assert "6467" not in write_wallet(wallet_holding(card))


@pytest.mark.parametrize(
    "fault",
    [
        {"earn": [GROCERIES | {"cap": {"amount": "lots"}}]},
        {"records": 7},
        {"name": "\ud800"},
        {"id": "my-egret"},
        {"fees": {"annual": "1e-999999"}},
        {"fees": FEES | {"quote": NUMBER}},
        {"notes": [{"en": "long " * 50_000}]},
        card_with(id="my-heron").model_dump(mode="json") | {"records": []},
    ],
    ids=["cap", "records", "text", "id", "amount", "number", "size", "no document"],
)
def test_a_faulty_own_card_in_a_file_costs_only_itself(fault):
    file = json.loads(write_wallet(wallet_holding(heron(), our_card_amended())))
    file["wallet"]["own_cards"]["my-heron"] |= fault
    reading = read_wallet(json.dumps(file).encode())
    assert reading.wallet == wallet_holding(our_card_amended())
    assert (reading.unread_own_cards, reading.is_whole) == (1, False)
    assert reading.had_card_number == (NUMBER in str(fault))


def test_our_card_is_still_held_when_the_version_that_stood_in_for_it_is_faulty():
    file = json.loads(write_wallet(ticked(wallet_holding(our_card_amended()))))
    file["wallet"]["own_cards"]["sbi-cashback"] = None
    assert read_wallet(json.dumps(file).encode()).wallet == Wallet(
        cards=[HeldCard(id="sbi-cashback", statement_day=9)]
    )


def test_an_import_adds_own_cards_and_replaces_none():
    mine = wallet_holding(own_card(), also=["sbi-cashback"])
    file = write_wallet(wallet_holding(heron(), our_card_amended())).encode()
    imported = import_wallet(mine, file)
    assert imported.wallet == with_own_card(mine, our_card_amended())
    assert (imported.added, imported.clashed) == (["sbi-cashback"], True)


def test_two_tabs_own_cards_are_both_kept():
    merged = merge(Wallet(), wallet_holding(heron()), wallet_holding(our_card_amended())).wallet
    assert merged == wallet_holding(our_card_amended(), heron())


@pytest.mark.parametrize("change", [ticked, lambda wallet: with_own_card(wallet, own_card())])
def test_a_card_that_one_tab_removed_while_another_changed_it_is_kept_whole(change):
    base = wallet_holding(heron())
    assert merge(base, Wallet(), change(base)).wallet == change(base)
    assert merge(base, change(base), Wallet()).wallet == change(base)
    assert merge(base, base, Wallet()).wallet == Wallet()


def test_going_back_to_our_facts_survives_a_tick_in_another_tab():
    base = wallet_holding(our_card_amended())
    ours = without_own_card(base, "sbi-cashback")
    assert merge(base, ours, ticked(base)).wallet == ticked(ours)


def test_an_own_card_with_no_room_leaves_no_facts_behind():
    full = wallet_holding(also=list(all_cards())[: bounds.WALLET_CARDS])
    assert merge(Wallet(), wallet_holding(heron()), full) == (full, ["my-heron"])


def test_each_answer_cites_the_document_and_its_page():
    asked, request = planner_with(heron()), {"cards": ["my-heron"]}
    [best] = asked.best(request | {"purchase": "2000 on groceries"}).ranked
    assert (best.reward, best.source_url) == (140, None)
    assert best.source_note == (
        "From your document, heron_terms.pdf, page 2. It is dated September 2026."
    )
    notes = [each.source_note for each in asked.sheet(request).sources]
    assert sorted("You changed this" in note for note in notes) == [False, True]
    assert "heron_terms.pdf, page 4" in asked.usage(request).model_dump_json()


def test_one_persons_facts_reach_no_other_and_no_shared_cache():
    request = {"cards": ["sbi-cashback"], "monthly_spend": {"online": 1000}}
    card = our_card_amended()
    assert planner_with(card).year(request).cards[0].rewards == 1080
    rules = [weakref.ref(rule) for rule in card.earn]
    del card
    gc.collect()
    assert not any(rule() for rule in rules)
    assert planner().year(request).cards[0].rewards == 600
    with pytest.raises(UnknownCardError):
        planner().year({"cards": ["my-heron"]})


@pytest.mark.parametrize(
    "facts",
    [
        {},
        {"fees": FEES},
        {"lounges": [LOUNGE]},
        {"earn": [{"id": "points", "points": 4, "per": 150}]},
        {"earn": [GROCERIES]},
    ],
    ids=["nothing", "fees", "lounge", "points with no value", "no base rate"],
)
def test_what_a_card_with_few_facts_earns_is_unknown_and_not_zero(facts):
    asked, request = planner_with(own_card(**facts)), {"cards": ["my-heron"]}
    [best] = asked.best(request | {"purchase": "2000 on dining"}).ranked
    [year] = asked.year(request).cards
    assert (best.net, best.best, year.rewards, year.net) == (None, False, None, None)


def test_a_point_that_is_worth_nothing_can_be_chosen():
    card = own_card(earn=[BASE], point_values=[{"value": 0, "redemption": CREDIT}])
    held = {"id": card.id, "redemption": "statement-credit"}
    assert (
        planner_with(card).best({"cards": [held], "purchase": "400 on dining"}).ranked[0].net == 5
    )
