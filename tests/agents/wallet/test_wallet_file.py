import json
from datetime import date
from decimal import Decimal
from pathlib import Path

import pytest
import regex

from agents.wallet.contents import HeldCard, Spent, Use, Wallet
from agents.wallet.importing import import_wallet
from agents.wallet.wallet_file import (
    DamagedWalletError,
    NewerWalletError,
    read_wallet,
    write_wallet,
)
from services import bounds
from services.errors import TooLargeError
from tests.support.fixed import ROOT
from tests.support.wallet import planner

# People hold files like this one. It must open in every release, so never edit it.
VERSION_1 = Path(__file__).with_name("wallet_version_1.json").read_text("utf-8")
LOUNGE = "hdfc-regalia-gold-lounge-india"
REGALIA = HeldCard(
    id="hdfc-regalia-gold",
    redemption="smartbuy-flights-and-hotels",
    perks={LOUNGE: 4},
    statement_day=31,
    anniversary=date(2024, 2, 29),
    year_starts="anniversary",
    statement_quarter_ends=2,
    uses={"qwhzkrmbtcxa": Use(benefit=LOUNGE, on=date(2026, 10, 3))},
    spent={"quarter:2026-10-01": Spent(amount=Decimal("125000.50"), on=date(2026, 10, 5))},
)
WALLET = Wallet(
    cards=(
        REGALIA,
        HeldCard(id="hdfc-pixel-play", chosen={"hdfc-pixel-play-amazon": ("amazon",)}),
        HeldCard(id="sbi-cashback", lifetime_free=True),
    ),
    replies={"amazon_prime": "yes", "channel:croma": "shop"},
    context="traveler",
    monthly_spend={"INR": {"online": 8000, "groceries": "4000.5"}, "USD": {"dining": 120}},
)


def edited(old, new):
    assert old in VERSION_1
    return VERSION_1.replace(old, new, 1).encode()


def file_of(*cards, **fields):
    cards = [{"id": card} if isinstance(card, str) else card for card in cards]
    wallet = {"cards": cards, **fields}
    return json.dumps({"format": "payan-wallet", "version": 1, "wallet": wallet}).encode()


def ids(wallet):
    return [card.id for card in wallet.cards]


def test_a_version_1_file_opens_whole():
    reading = read_wallet(VERSION_1.encode())
    assert (reading.wallet, reading.is_whole) == (WALLET, True)


def test_a_version_1_files_ticks_and_picks_still_count():
    cards = read_wallet(VERSION_1.encode()).wallet.model_dump(mode="json")["cards"]
    regalia = planner().usage({"cards": cards, "as_of": "2026-10-20"}).cards[0]
    assert [len(each.uses) for each in regalia.allowances if each.id == LOUNGE] == [1]
    pixel = planner().best({"cards": cards[1:2], "purchase": "₹1,000 on Amazon"}).ranked[0]
    assert pixel.reward == 30


def test_what_is_written_reads_back():
    assert read_wallet(write_wallet(WALLET).encode()).wallet == WALLET
    assert read_wallet(write_wallet(Wallet()).encode()).wallet == Wallet()


def test_the_manuals_example_opens_and_every_field_is_described():
    page = (ROOT / "docs" / "wallet.md").read_text("utf-8")
    assert read_wallet(regex.search("(?s)```json.*?\n(.*?)```", page)[1].encode()).is_whole
    assert [
        f for f in Wallet.model_fields | HeldCard.model_fields if f"| `{f}` |" not in page
    ] == []


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
@pytest.mark.parametrize(
    "text",
    [
        VERSION_1.replace("\n", "\r\n"),
        json.dumps(json.loads(VERSION_1), separators=(",", ":")),
        "\n" + json.dumps(json.loads(VERSION_1), indent="\t", sort_keys=True) + "\n\n",
        VERSION_1.replace('"125000.50"', "125000.5").replace('"8000"', "8000"),
    ],
    ids=["crlf", "minified", "sorted", "plain-numbers"],
)
def test_a_file_reads_the_same_however_it_was_saved(text, encoding):
    reading = read_wallet(text.encode(encoding))
    assert (reading.wallet, reading.is_whole) == (WALLET, True)


@pytest.mark.parametrize(
    "data",
    [
        b"",
        b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR",
        b"[]",
        b'{"cards": []}',
        VERSION_1[:300].encode(),
        VERSION_1.encode("utf-16")[:301],
        edited('"version": 1', '"version": 0'),
        edited('"version": 1,', ""),
        b'{"format": "payan-wallet", "version": 1, "wallet": {"cards": "sbi-cashback"}}',
    ],
    ids=range(9),
)
def test_what_is_no_wallet_is_refused(data):
    with pytest.raises(DamagedWalletError):
        read_wallet(data)


def test_a_newer_version_is_told_from_damage_whatever_its_shape():
    with pytest.raises(NewerWalletError, match="Update Payan"):
        read_wallet(b'{"format": "payan-wallet", "version": 3, "wallets": []}')


@pytest.mark.parametrize(
    ("data", "says"),
    [
        (VERSION_1.encode() + b" " * bounds.WALLET_FILE_BYTES, "1 MB"),
        (file_of(*["sbi-cashback"] * 101), "100 cards"),
        (b"[" * 5000, "nested"),
    ],
    ids=["bytes", "cards", "depth"],
)
def test_a_file_past_a_limit_is_refused(data, says):
    with pytest.raises(TooLargeError, match=says):
        read_wallet(data)


@pytest.mark.parametrize(
    ("old", "new", "lost"),
    [
        ('"statement_day": 31', '"statement_day": 32', {"statement_day": None}),
        ("2024-02-29", "29/02/2024", {"anniversary": None}),
        ("2026-10-03", "2026-02-30", {"uses": {}}),
        ('"125000.50"', "NaN", {"spent": {}}),
        ('"uses": {', '"uses": {"other": {"on": "2026-10-04"}, ', {}),
        ('"statement_day"', '"nickname": "mine", "statement_day"', {}),
    ],
)
def test_a_faulty_detail_costs_only_itself(old, new, lost):
    reading = read_wallet(edited(old, new))
    cards = (REGALIA.model_copy(update=lost), *WALLET.cards[1:])
    assert reading.wallet == WALLET.model_copy(update={"cards": cards})
    assert (reading.partly_read, reading.is_whole) == (["hdfc-regalia-gold"], False)


def test_a_faulty_amount_or_card_costs_only_itself():
    spend = {"INR": {"online": "lots", "fuel": "300"}}
    reading = read_wallet(file_of(None, {"id": 7}, "sbi-cashback", monthly_spend=spend))
    assert (ids(reading.wallet), reading.unread_cards) == (["sbi-cashback"], 2)
    assert (reading.wallet.monthly_spend, reading.unread_settings) == ({"INR": {"fuel": 300}}, True)


@pytest.mark.parametrize(
    "card",
    [
        {"id": "4539148803436467"},
        {"id": "sbi-cashback", "redemption": "4539-1488-0343-6467"},
        {"id": "sbi-cashback", "perks": {"4539-xxxx-xxxx-6467": 1}},
        {"id": "sbi-cashback", "number": 4539148803436467},
    ],
)
def test_card_digits_do_not_get_in(card):
    reading = read_wallet(file_of(card, "hdfc-millennia"))
    assert reading.had_card_number
    assert "hdfc-millennia" in ids(reading.wallet)
    assert "6467" not in repr(reading)


def test_a_card_listed_twice_is_one_card():
    twice = [{"id": "a", "statement_day": 3}, {"id": "a", "statement_day": 4, "perks": {"x": 1}}]
    assert read_wallet(file_of(*twice)).wallet.cards == (
        HeldCard(id="a", statement_day=3, perks={"x": 1}),
    )


def test_an_import_adds_and_changes_nothing_that_is_held():
    mine = Wallet(cards=(HeldCard(id="mine"), HeldCard(id=REGALIA.id, statement_day=5)))
    imported = import_wallet(mine, VERSION_1.encode())
    assert imported.wallet.cards[:2] == (
        HeldCard(id="mine"),
        REGALIA.model_copy(update={"statement_day": 5}),
    )
    assert (imported.added, imported.clashed) == (["hdfc-pixel-play", "sbi-cashback"], True)


def test_importing_a_file_again_doubles_nothing():
    imported = import_wallet(WALLET, VERSION_1.encode())
    assert (imported.wallet, imported.added, imported.clashed) == (WALLET, [], False)


def test_an_import_names_the_cards_that_do_not_fit():
    mine = Wallet(cards=tuple(HeldCard(id=f"card-{letter}") for letter in "abcdefghijklmnopqrs"))
    imported = import_wallet(mine, VERSION_1.encode())
    assert imported.added == ["hdfc-regalia-gold"]
    assert imported.no_room == ["hdfc-pixel-play", "sbi-cashback"]
