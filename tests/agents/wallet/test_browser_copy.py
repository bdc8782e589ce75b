"""Tabs that share one browser's storage, with the browser's half played by hand."""

from dataclasses import dataclass, field

import pytest
from hypothesis import given
from hypothesis import strategies as st

from agents.wallet.browser_copy import BrowserCopy, Report, Status
from agents.wallet.contents import HeldCard, Use, Wallet
from agents.wallet.merge import merge
from agents.wallet.wallet_file import read_wallet, write_wallet


@dataclass
class Storage:
    text: str | None = None
    full: bool = False

    @property
    def wallet(self):
        return read_wallet(self.text.encode()).wallet


@dataclass
class Tab:
    storage: Storage
    copy: BrowserCopy = field(default_factory=BrowserCopy)
    wallet: Wallet = field(default_factory=Wallet)
    tried: str | None = None
    refused: bool = False

    def __post_init__(self):
        self.look()

    @property
    def status(self):
        return self.copy.status(self.wallet)

    def look(self):
        report = Report(text=self.storage.text, tried=self.tried, refused=self.refused)
        self.wallet = self.copy.receive(report, self.wallet)

    def write(self, *, unchecked=False):
        """`unchecked` is a tab that passed its check just before another tab wrote."""
        write = self.copy.next_write(self.wallet)
        if write and write.id != self.tried:
            self.tried, self.refused = write.id, self.storage.full and write.text is not None
            allowed = unchecked or write.text is None or write.replaces == self.storage.text
            if allowed and not self.refused:
                self.storage.text = write.text

    def add(self, *ids):
        cards = (*self.wallet.cards, *(HeldCard(id=each) for each in ids))
        self.wallet = self.wallet.model_copy(update={"cards": cards})

    def remove(self, card_id):
        cards = tuple(card for card in self.wallet.cards if card.id != card_id)
        self.wallet = self.wallet.model_copy(update={"cards": cards})


def settle(*tabs):
    """Until a round changes nothing."""
    for _round in range(10):
        before = [(tab.copy.report, tab.wallet) for tab in tabs]
        for tab in tabs:
            tab.write()
            tab.look()
        if before == [(tab.copy.report, tab.wallet) for tab in tabs]:
            return
    pytest.fail("The tabs keep writing.")


def wallet_of(*cards, **fields):
    return Wallet(cards=[{"id": c} if isinstance(c, str) else c for c in cards], **fields)


def ids(wallet):
    return sorted(card.id for card in wallet.cards)


def two_tabs():
    storage = Storage(write_wallet(wallet_of("a", "b"), ["first"]))
    return storage, Tab(storage), Tab(storage)


def test_nothing_is_written_until_it_is_chosen():
    storage = Storage()
    tab = Tab(storage)
    tab.add("a")
    settle(tab)
    assert (storage.text, tab.status) == (None, Status.OFF)

    tab.copy.remember()
    tab.write()
    assert tab.status is Status.SAVING
    tab.look()
    assert (tab.status, ids(Tab(storage).wallet)) == (Status.REMEMBERED, ["a"])


@pytest.mark.parametrize("at_once", [False, True])
def test_two_tabs_keep_each_others_changes(at_once):
    storage, one, other = two_tabs()
    one.add("c")
    one.remove("a")
    other.add("d")
    one.write()
    one.look()
    other.write(unchecked=at_once)
    settle(one, other)
    assert ids(storage.wallet) == ["b", "c", "d"]
    assert one.wallet == other.wallet == storage.wallet


@given(st.lists(st.tuples(st.integers(0, 2), st.sampled_from(["add", "look", "write", "race"]))))
def test_no_order_of_events_loses_a_card(events):
    storage, *tabs = two_tabs()
    tabs.append(Tab(storage))
    added = ["a", "b"]
    for number, event in events:
        if event == "add" and len(added) < 20:
            added.append(chr(ord("a") + len(added)))
            tabs[number].add(added[-1])
        elif event == "look":
            tabs[number].look()
        else:
            tabs[number].write(unchecked=event == "race")
    settle(*tabs)
    assert [ids(each.wallet) for each in (storage, *tabs)] == [added] * 4


def test_ticks_from_two_tabs_both_count_and_an_untick_holds():
    def ticked(*keys):
        return wallet_of(
            {"id": "a", "uses": dict.fromkeys(keys, Use(benefit="x", on="2026-10-03"))}
        )

    merged = merge(ticked("old"), ticked("old", "mine"), ticked("theirs"))
    assert merged.wallet == ticked("mine", "theirs")


def test_a_card_removed_in_one_tab_and_changed_in_another_stays():
    changed = wallet_of({"id": "a", "statement_day": 3})
    assert merge(wallet_of("a"), Wallet(), changed).wallet == changed
    assert merge(wallet_of("a"), changed, Wallet()).wallet == changed


def test_a_card_that_another_tab_left_no_room_for_is_named():
    storage, one, other = two_tabs()
    one.add(*"cdefghijklmnopqrst")
    other.add("z")
    settle(one, other)
    assert (len(storage.wallet.cards), other.copy.no_room) == (20, ["z"])


@pytest.mark.parametrize("at_once", [False, True])
def test_another_tab_does_not_bring_back_a_removed_copy(at_once):
    storage, one, other = two_tabs()
    other.add("c")
    one.copy.forget()
    one.write()
    other.write(unchecked=at_once)
    one.look()
    settle(one, other)
    assert (storage.text, one.status, other.status) == (None, Status.OFF, Status.REMOVED_ELSEWHERE)
    assert ids(other.wallet) == ["a", "b", "c"]


def test_a_tab_that_stopped_remembering_keeps_its_cards_when_another_starts():
    storage, one, _other = two_tabs()
    one.copy.forget()
    settle(one)
    new = Tab(storage)
    new.add("c")
    new.copy.remember()
    settle(new, one)
    assert ids(one.wallet) == ["a", "b", "c"]


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ('{"format": "payan-wal', []),
        ('{"format": "payan-wallet", "version": 3}', []),
        ('{"format": "payan-wallet", "version": 1, "wallet": {"cards": [{"id": "a"}, 5]}}', ["a"]),
    ],
)
def test_a_copy_that_cannot_be_read_is_left_until_the_person_replaces_it(text, shown):
    storage = Storage(text)
    tab = Tab(storage)
    tab.add("b")
    settle(tab)
    assert (storage.text, tab.status) == (text, Status.UNREADABLE)

    tab.copy.replace()
    settle(tab)
    assert (ids(storage.wallet), tab.status) == ([*shown, "b"], Status.REMEMBERED)


def test_full_storage_is_reported_and_the_next_change_tries_again():
    storage, tab, _other = two_tabs()
    storage.full = True
    tab.add("c")
    settle(tab)
    assert (ids(storage.wallet), tab.status) == (["a", "b"], Status.FULL)

    storage.full = False
    tab.add("d")
    settle(tab)
    assert (ids(storage.wallet), tab.status) == (["a", "b", "c", "d"], Status.REMEMBERED)
