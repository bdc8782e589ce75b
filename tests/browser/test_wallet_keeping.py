"""Where a wallet lives: in the browser if asked, in a file, and never on the server."""

import json
import re

from playwright.sync_api import expect

from tests.support.chat_page import say
from tests.support.fixed import ROOT
from tests.support.script_run import settled
from tests.support.wallet_page import LEFT, YEAR, add_cards, open_tab, wallet_with

THREE = ["SBI Cashback", "Amazon Pay ICICI", "HDFC Millennia credit"]
NAMES = [re.compile(name) for name in ("SBI", "Amazon Pay", "Millennia")]
VERSION_1 = ROOT / "tests" / "agents" / "wallet" / "wallet_version_1.json"


def stored(page):
    return page.evaluate("localStorage.getItem('payan-wallet')")


def wait_until_stored(page, text):
    page.wait_for_function("text => localStorage.getItem('payan-wallet')?.includes(text)", arg=text)


def flip_remember(page, status):
    page.get_by_text("Remember on this device").click()
    expect(page.locator(f".wallet-status.{status}")).to_be_visible()


def ask(page, purchase):
    box = page.get_by_role("textbox", name="What are you buying?")
    box.fill(purchase)
    box.press("Enter")
    expect(page.locator(".ranked-card").first).to_be_visible()
    settled(page)


def upload(page, data):
    file = {"name": "wallet.json", "mimeType": "application/json", "buffer": data}
    page.locator(".st-key-wallet_keeping input[type=file]").set_input_files(file)


def press(page, label):
    page.get_by_role("button", name=label, exact=True).click()


def figure(page, card):
    return page.locator(".ranked-card", has_text=card).locator(".figure")


def test_a_wallet_is_found_again_after_the_browser_is_closed(server, phone):
    with phone(f"{server.url}/wallet") as page:
        add_cards(page, *THREE)
        ask(page, "a ₹40,000 phone on Amazon")
        expect(page.locator(".ranked-card h3")).to_contain_text(NAMES)
        expect(page.locator(".ranked-card .figure")).to_contain_text(["₹2,000", "₹1,200", "₹1,000"])
        page.locator(".st-key-wallet_question_amazon_prime").get_by_text("Yes").click()
        expect(figure(page, "Amazon Pay")).to_contain_text("₹2,000")

        open_tab(page, YEAR)
        verdict = page.locator(".wallet-verdict", has_text="CASHBACK SBI")
        expect(verdict).to_contain_text("Worth its fee")
        said = verdict.text_content()

        # None of the three has a lounge.
        add_cards(page, "HDFC Regalia Gold")
        assert stored(page) is None
        flip_remember(page, "remembered")
        open_tab(page, LEFT)
        lounge = page.locator(".st-key-wallet_allowance_hdfc-regalia-gold-lounge-abroad")
        lounge.get_by_text("Visit 1").click()
        expect(lounge.locator(".remaining")).to_contain_text("5 of 6")
        wait_until_stored(page, "lounge-abroad")
        assert page.get_by_test_id("stMain").evaluate("e => e.scrollWidth <= e.clientWidth")

    with phone(f"{server.url}/wallet") as page:
        expect(page.locator(".held-card")).to_contain_text([*NAMES, "Regalia Gold"])
        ask(page, "a ₹40,000 phone on Amazon")
        expect(figure(page, "Amazon Pay")).to_contain_text("₹2,000")
        open_tab(page, YEAR)
        expect(page.locator(".wallet-verdict", has_text="CASHBACK SBI")).to_have_text(said)
        open_tab(page, LEFT)
        lounge = page.locator(".st-key-wallet_allowance_hdfc-regalia-gold-lounge-abroad")
        expect(lounge.locator(".remaining")).to_contain_text("5 of 6")


def test_two_tabs_share_one_wallet_and_an_erased_one_stays_erased(server, visit):
    one = wallet_with(visit, server, THREE[0])
    flip_remember(one, "remembered")
    other = one.context.new_page()
    other.goto(f"{server.url}/wallet")
    expect(other.locator(".held-card")).to_have_count(1)

    boxes = [page.get_by_role("textbox", name="Add a card") for page in (one, other)]
    for box, name in zip(boxes, THREE[1:], strict=True):
        box.fill(name)
    for box in boxes:
        box.press("Enter")
    for page in (one, other):
        expect(page.locator(".held-card")).to_have_count(3)
        expect(page.locator(".wallet-status.remembered")).to_be_visible()
    assert len(json.loads(stored(one))["wallet"]["cards"]) == 3

    one.get_by_text("Export, import or erase").click()
    press(one, "Erase my wallet")
    press(one, "Yes, erase it")
    expect(one.locator(".held-card")).to_have_count(0)
    expect(other.locator(".wallet-status")).to_contain_text("removed from the browser")
    add_cards(other, "HDFC Regalia Gold")
    assert stored(other) is None


def test_a_tab_on_another_page_catches_up_when_it_returns(server, visit):
    one = wallet_with(visit, server, THREE[0], width=1100)
    flip_remember(one, "remembered")
    one.get_by_text("Your card", exact=True).click()
    one.get_by_text("Compare cards", exact=True).click()
    expect(one.get_by_role("heading", name="Compare cards")).to_be_visible()

    other = one.context.new_page()
    other.goto(f"{server.url}/wallet")
    expect(other.locator(".held-card")).to_have_count(1)
    add_cards(other, THREE[1])
    wait_until_stored(other, "icici-amazon-pay")

    one.go_back()
    expect(one.locator(".held-card")).to_contain_text(NAMES[:2])
    flip_remember(one, "off")
    assert stored(one) is None


def test_a_file_is_imported_and_exported_and_a_bad_one_loses_nothing(server, visit):
    page = wallet_with(visit, server, THREE[1])
    page.get_by_text("Export, import or erase").click()
    keeping = page.locator(".st-key-wallet_keeping")
    text = VERSION_1.read_text("utf-8")

    upload(page, text[:200].encode())
    expect(keeping).to_contain_text("It is damaged")
    settled(page)
    upload(page, text.replace('"version": 1', '"version": 3').encode())
    expect(keeping).to_contain_text("newer version of Payan")
    settled(page)
    upload(page, text.replace("sbi-cashback", "old-card").replace("\n", "\r\n").encode("utf-16"))
    expect(page.locator(".gone-cards")).to_contain_text("old-card")
    expect(page.locator(".held-card")).to_contain_text(
        ["Amazon Pay", "Regalia", "PIXEL"], ignore_case=True
    )
    settled(page)

    with page.expect_download() as download:
        press(page, "Export my wallet")
    expected = json.loads(text.replace("sbi-cashback", "old-card"))
    expected["wallet"]["cards"].insert(0, {"id": "icici-amazon-pay"})
    assert json.loads(download.value.path().read_text("utf-8")) == expected


def test_a_damaged_copy_is_not_written_over_unasked(server, visit):
    page = wallet_with(visit, server)
    page.evaluate("localStorage.setItem('payan-wallet', '{\"format\": \"payan-wal')")
    page.reload()
    expect(page.get_by_text("could not be opened. It is damaged")).to_be_visible()
    add_cards(page, THREE[0])
    assert stored(page) == '{"format": "payan-wal'

    press(page, "Replace it")
    press(page, "Yes, replace it")
    wait_until_stored(page, "sbi-cashback")


def test_a_browser_that_refuses_to_save_is_not_said_to_remember(server, visit):
    page = wallet_with(visit, server, THREE[0])
    page.evaluate("() => { Storage.prototype.setItem = () => { throw new DOMException() } }")
    flip_remember(page, "full")


def test_the_presenters_example_leaves_the_own_wallet_alone(server, visit):
    page = wallet_with(visit, server, "HDFC Regalia Gold")
    flip_remember(page, "remembered")
    before = stored(page)

    page.goto(f"{server.url}/scenarios")
    page.get_by_role("link", name="Three cards and a phone").click()
    expect(page.locator(".ranked-card .figure")).to_contain_text(["₹2,000", "₹1,200", "₹1,000"])
    page.locator(".st-key-wallet_question_amazon_prime").get_by_text("Yes").click()
    expect(page.locator(".ranked-card.top")).to_have_count(2)

    press(page, "Go to my own wallet")
    expect(page.locator(".held-card")).to_have_text([re.compile("Regalia Gold")])
    expect(page.locator(".wallet-status.remembered")).to_be_visible()
    assert stored(page) == before


def test_the_server_stores_and_logs_none_of_it(server, visit, home):
    secrets = [b"hdfc-pixel-play", b"pixel", b"qwhzkrmbtcxa", b"125000", b"73519", b"73,519"]
    folders = (home, server.log.parent)

    def on_disk():
        files = [path for folder in folders for path in folder.rglob("*") if path.is_file()]
        contents = [path.read_bytes().lower() for path in files]
        return {secret: sum(each.count(secret) for each in contents) for secret in secrets}

    before = on_disk()
    page = wallet_with(visit, server)
    page.get_by_text("Export, import or erase").click()
    upload(page, VERSION_1.read_bytes())
    expect(page.locator(".held-card")).to_have_count(3)
    flip_remember(page, "remembered")
    ask(page, "a ₹73,519 phone on Amazon")
    expect(open_tab(page, YEAR).locator(".wallet-verdict")).to_have_count(3)
    expect(open_tab(page, LEFT).locator(".remaining").first).to_be_visible()
    settled(page)
    with page.expect_download():
        press(page, "Export my wallet")
    request = {"cards": ["hdfc-pixel-play"], "purchase": "73519 on Amazon"}
    assert server.post("/api/wallet/best", json=request).is_success
    assert server.post("/api/wallet/year", json=request | {"monthly_spend": 73519}).is_client_error
    assert on_disk() == before

    # The assistant does store what it is told, so the search is able to find a leak.
    say(visit(f"{server.url}/chat"), "Which card for 73519 on Amazon?")
    assert on_disk()[b"73519"] > before[b"73519"]
