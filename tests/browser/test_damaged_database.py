"""What the pages say when a SQLite file is damaged under a running server."""

import pytest
from playwright.sync_api import expect

from tests.support.chat_page import say
from tests.support.damage import damage
from tests.support.faults import admin_key, launch
from tests.support.script_run import settled


@pytest.fixture
def site(browser, tmp_path):
    key = admin_key(f"sqlite:///{tmp_path}/payan.db")
    with launch(PAYAN_HOME=tmp_path, PAYAN_AUTH="keys", PAYAN_PUBLIC_RATE="9999/minute") as server:
        server.wait_until_warm()
        yield server.url, key


def sign_in(page, key):
    page.get_by_label("Access key").fill(key)
    page.get_by_role("button", name="Sign in").click()
    return page


def expect_remedy(page, name):
    alert = page.get_by_role("alert").filter(has_text=f"{name} is damaged")
    expect(alert).to_contain_text("with its -wal and -shm files")
    settled(page)
    expect(page.get_by_text("try again")).to_have_count(0)


def test_each_page_gives_the_remedy_and_the_finder_works(site, visit, tmp_path):
    url, key = site
    chat = sign_in(visit(f"{url}/chat"), key)
    say(chat, "What is my balance?")
    damage(tmp_path / "conversations" / "checkpoints.db", "one byte left")
    chat.get_by_test_id("stChatInputTextArea").fill("Hello")
    chat.get_by_test_id("stChatInputTextArea").press("Enter")
    expect_remedy(chat, "checkpoints.db")

    page = sign_in(visit(f"{url}/monitor"), key)
    sample = page.get_by_role("button", name="Use the fictional sample")
    expect(sample).to_be_visible()
    damage(tmp_path / "payan.db", "one byte left")
    sample.click()
    expect_remedy(page, "payan.db")
    page = visit(url)
    page.context.add_cookies(chat.context.cookies())
    for path in ("chat", "advisor", "monitor", "alerts"):
        page.goto(f"{url}/{path}")
        expect_remedy(page, "payan.db")

    expect_remedy(sign_in(visit(f"{url}/alerts", width=390), key), "payan.db")

    page.goto(url)
    page.get_by_placeholder("4111 •••• •••• 1111").fill("4111-****-****-1111")
    page.get_by_role("button", name="Find my benefits").click()
    expect(page.locator(".panel.top")).to_contain_text("Fictional")
