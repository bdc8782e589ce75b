"""A card from a person's document, on the pages that use it and in the browser's storage."""

import json

import pytest
from playwright.sync_api import expect

from agents.wallet.wallet_file import write_wallet
from tests.support import guide_page
from tests.support.finder_page import expect_card, fits_sideways, search, top
from tests.support.own_cards import HERON_NAME, heron, our_card_amended, own_card, wallet_holding
from tests.support.script_run import settled
from tests.support.wallet_page import LEFT, YEAR, open_tab

PAGE_2 = "From your document, heron_terms.pdf, page 2. It is dated September 2026."
BOTH = wallet_holding(heron(), our_card_amended())


@pytest.fixture
def returning(visit, server):
    """Opens a page in a browser that remembers a wallet."""

    def open_page(path, wallet=BOTH, width=390):
        page = visit(f"{server.url}/_stcore/health", width=width)
        page.evaluate("text => localStorage.setItem('payan-wallet', text)", write_wallet(wallet))
        page.goto(server.url + path)
        return page

    return open_page


def press(page, label):
    page.get_by_role("button", name=label).locator("visible=true").first.click()


def stored(page):
    return json.loads(page.evaluate("localStorage.getItem('payan-wallet')"))["wallet"]


def test_a_remembered_card_is_offered_ranked_and_found_again_by_its_link(returning):
    page = returning("/")
    press(page, f"{HERON_NAME} · From your document")
    expect_card(page, HERON_NAME)
    expect(top(page)).to_contain_text(PAGE_2)
    assert "card=my-heron" in page.url
    page.reload()
    expect(top(page)).to_contain_text("7% back on groceries")
    assert fits_sideways(page)


def test_another_visitor_has_neither_the_card_nor_the_changed_facts(returning, visit, server):
    expect(top(returning("/?card=sbi-cashback"))).to_contain_text("9% back")
    other = visit(f"{server.url}/compare?cards=my-heron,sbi-cashback")
    expect(other.get_by_text("it is not in this browser")).to_be_visible()
    other.goto(f"{server.url}/?card=my-heron")
    expect(other.get_by_text("it is not in this browser")).to_be_visible()
    search(other, "SBI Cashback")
    expect(top(other)).to_contain_text("5% back")


@pytest.mark.parametrize("language", ["en", "ta"])
def test_it_is_compared_by_a_link(returning, language):
    page = returning(f"/compare?cards=my-heron,hdfc-millennia&lang={language}")
    expect(page.locator("[data-row=groceries] .card-1")).to_contain_text("7%")
    expect(page.locator(".names .tag.own")).to_have_count(1)
    expect(page.locator(".card-sources")).to_contain_text("heron_terms.pdf")
    assert fits_sideways(page)


def test_it_is_picked_for_a_comparison(returning):
    page = returning("/compare", width=1100)
    press(page, HERON_NAME)
    expect(page.get_by_text("Now type a card to compare with")).to_be_visible()
    press(page, "CASHBACK SBI Card · From your document")
    expect(page.locator("[data-row=online] .card-2")).to_contain_text("9%")


def test_the_wallet_answers_with_it(returning):
    page = returning("/wallet")
    box = page.get_by_role("textbox", name="What are you buying?")
    box.fill("2000 on groceries")
    box.press("Enter")
    expect(page.locator(".ranked-card").first).to_contain_text(PAGE_2)
    expect(open_tab(page, YEAR)).to_contain_text(HERON_NAME)
    expect(open_tab(page, LEFT)).to_contain_text("heron_terms.pdf, page 4")


def test_removing_it_and_going_back_to_our_facts_are_remembered(returning, server):
    page = returning("/wallet")
    page.get_by_text("Card settings, or remove a card").click()
    press(page, "Go back to Payan's facts")
    press(page, "Yes, forget them")
    expect(page.locator(".held-card.own")).to_have_count(1)
    press(page, "See its benefits")
    expect_card(page, HERON_NAME)
    page.goto(f"{server.url}/wallet")
    page.get_by_text("Card settings, or remove a card").click()
    press(page.locator(".st-key-wallet_card_my-heron"), "Remove")
    press(page, "Yes, remove it")
    page.wait_for_function("!localStorage.getItem('payan-wallet').includes('heron')")
    assert stored(page) == {"cards": [{"id": "sbi-cashback"}]}


def test_erasing_the_wallet_in_one_tab_is_not_undone_by_the_finder_in_another(returning, server):
    finder = returning("/?card=my-heron")
    expect_card(finder, HERON_NAME)
    wallet = finder.context.new_page()
    wallet.goto(f"{server.url}/wallet")
    expect(wallet.locator(".held-card")).to_have_count(2)
    wallet.get_by_text("Export, import or erase").click()
    press(wallet, "Erase my wallet")
    press(wallet, "Yes, erase it")
    expect(wallet.locator(".held-card")).to_have_count(0)
    search(finder, "HDFC Millennia credit")
    expect_card(finder, "Millennia")
    assert finder.evaluate("localStorage.getItem('payan-wallet')") is None


def test_its_words_stay_text_in_tamil(returning):
    name = "<b>Heron</b> *Plus* ![x](https://bank.example/x.png)"
    card = own_card(name=name, earn=heron().earn, fees=heron().fees)
    page = returning("/?lang=ta", wallet_holding(card))
    press(page, name)
    expect_card(page, name)
    expect(top(page)).to_contain_text("உங்கள் ஆவணத்திலிருந்து: heron_terms.pdf, பக்கம் 2.")
    assert fits_sideways(page)


def test_the_assistant_says_that_it_cannot_see_the_card(returning):
    page = returning("/chat")
    expect(page.get_by_text("not those from your documents")).to_be_visible()


def test_a_card_saved_on_the_guide_page_joins_the_remembered_wallet(returning):
    page = returning("/guide", wallet_holding(also=["hdfc-millennia"]))
    guide_page.upload(
        page, "heron.txt", b"You earn 5% cashback on Swiggy.\n\nThe annual fee is Rs. 750."
    )
    guide_page.open_tab(page, 1)
    for label, name in {"Bank": "Marsh Bank", "Card name": "Heron"}.items():
        page.get_by_label(label, exact=True).fill(name)
        page.keyboard.press("Enter")
        settled(page)
    page.get_by_text("Credit", exact=True).click()
    press(page, "Continue")
    press(page, "Keep all")
    press(page, "Save my card")
    page.wait_for_function("localStorage.getItem('payan-wallet').includes('own_cards')")
    held = [card["id"] for card in stored(page)["cards"]]
    assert held == ["hdfc-millennia", *stored(page)["own_cards"]]
