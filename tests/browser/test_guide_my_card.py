"""From a bank's PDF to a ranked answer, with the real reader throughout."""

from fpdf import FPDF
from playwright.sync_api import expect

from agents.catalogue.cards.check import check_cards
from agents.catalogue.cards.files import read_card
from tests.support.guide_page import ask, drafts, open_tab, upload
from tests.support.script_run import settled

TERMS = {
    "Marsh Bank Heron Credit Card: Terms": [
        "You earn 5% cashback on Swiggy, capped at Rs. 400 per month.",
        "You earn 1% cashback on all other purchases.",
    ],
    "Fees and lounges": [
        "The annual fee is Rs. 750.",
        "You get 2 complimentary domestic airport lounge visits per quarter.",
    ],
}


def terms_pdf():
    pdf = FPDF()
    for heading, paragraphs in TERMS.items():
        pdf.add_page()
        pdf.set_font("Helvetica", "B", 16)
        pdf.cell(h=14, text=heading, new_x="LMARGIN", new_y="NEXT")
        pdf.set_font("Helvetica", size=11)
        for paragraph in paragraphs:
            pdf.cell(h=12, text=paragraph, new_x="LMARGIN", new_y="NEXT")
    return bytes(pdf.output())


def reviewing(page):
    upload(page, "heron.pdf", terms_pdf())
    open_tab(page, 1)
    for label, name in {"Bank": "Marsh Bank", "Card name": "Heron"}.items():
        page.get_by_label(label, exact=True).fill(name)
        page.keyboard.press("Enter")
        settled(page)
    page.get_by_role("button", name="Continue").click()
    expect(page.locator(".guide-tally")).to_contain_text("Kept: 0")
    return page


def test_a_pdf_becomes_confirmed_facts_and_a_ranked_answer(server, visit, tmp_path):
    page = reviewing(visit(f"{server.url}/guide", width=390))
    swiggy = drafts(page, "at Swiggy")
    expect(swiggy.locator(".passage")).to_contain_text("capped at Rs. 400 per month")
    expect(page.get_by_role("button", name="Save my card")).to_be_disabled()

    swiggy.get_by_role("button", name="See the page").click()
    expect(page.get_by_role("dialog").get_by_role("img", name="Page 1")).to_be_visible()
    page.keyboard.press("Escape")

    swiggy.get_by_role("button", name="Edit").click()
    page.get_by_label("Cashback (%)").fill("6")
    page.get_by_role("button", name="Keep with these changes").click()
    expect(swiggy).to_contain_text("Edited by you")
    drafts(page, "lounge").get_by_text("Drop", exact=True).click()
    expect(page.locator(".guide-tally")).to_contain_text("Dropped: 1")
    page.get_by_role("button", name="Keep the rest").click()
    page.get_by_role("button", name="Save my card").click()
    expect(page.locator(".guide-saved")).to_contain_text("Marsh Bank Heron Credit Card")

    with page.expect_download() as download:
        page.get_by_role("button", name="Download the card file").click()
    download.value.save_as(path := tmp_path / download.value.suggested_filename)
    assert check_cards([path]).faults == []
    assert (read_card(path).fees.annual, read_card(path).lounges) == (750, ())

    page.get_by_role("button", name="See its benefits").click()
    best = page.locator(".top", has_text="Most worth using")
    expect(best).to_contain_text("From your document, heron.pdf, page 1")
    expect(page.get_by_role("heading", name="6% back at Swiggy")).to_be_visible()


def test_choices_survive_a_question_and_a_change_of_language(server, visit):
    page = reviewing(visit(f"{server.url}/guide"))
    drafts(page, "at Swiggy").get_by_text("Keep", exact=True).click()
    drafts(page, "lounge").get_by_text("Drop", exact=True).click()
    expect(page.locator(".guide-draft.drop")).to_have_count(1)

    open_tab(page, 0)
    ask(page, "What is the annual fee?")
    open_tab(page, 1)
    page.get_by_text("தமிழ்").click()
    expect(page.locator(".guide-tally")).to_contain_text("ஏற்றவை: 1")
    expect(page.locator(".guide-draft.keep h3")).to_contain_text("Swiggy")
    expect(page.locator("[class*=st-key-guide_verdict] [data-selected=true]")).to_have_count(2)
