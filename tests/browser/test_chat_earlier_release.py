"""A bank and a conversation that commit 48b1596 stored open whole, and can be carried on."""

import re
import sqlite3
from contextlib import closing
from pathlib import Path

from playwright.sync_api import expect

from tests.storage.release import restore
from tests.support.chat_page import answer_to, button, turns
from tests.support.processes import payan_server

STORED = Path(__file__).with_name("earlier_chat")
SESSION = "0" * 32
CARDS = {
    ".balance": 1,
    ".transactions": 1,
    ".spending": 1,
    ".statement": 1,
    ".listing": 1,
    ".payment.completed": 3,
    ".mandate": 2,
    ".reminder": 5,
    ".product": 1,
    ".support": 1,
}


def test_every_card_is_drawn_and_its_buttons_work(visit, tmp_path):
    restore(STORED, tmp_path, None)
    with closing(sqlite3.connect(tmp_path / "conversations" / "checkpoints.db")) as file, file:
        file.execute("UPDATE expiries SET due = due * 10")
    with payan_server(PAYAN_HOME=tmp_path) as server:
        page = visit(f"{server.url}/chat?session={SESSION}")
        expect(turns(page)).to_have_count(19)
        for card, count in CARDS.items():
            expect(page.locator(card)).to_have_count(count)
        weekly = page.locator(".payment", has_text="Priya")
        expect(weekly).to_contain_text(re.compile(r"First payment\s*10 June 2026"))

        button(page, "^Revoke Priya").click()
        button(page, "^Yes, revoke").click()
        expect(weekly).to_contain_text("Mandate revoked")
        deleted = answer_to(page, button(turns(page).last, "call Meena").click)
        expect(deleted.locator(".reminder.ended")).to_contain_text("call Meena")
