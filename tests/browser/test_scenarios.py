"""Each scenario beyond the finder's shows what its line on the presenter's list promises."""

import re

from playwright.sync_api import expect

from tests.support.chat_page import say


def start(page, title):
    page.get_by_role("link", name=title).click()
    return page


def test_the_list_has_every_area_and_fits_a_phone(server, visit):
    page = visit(f"{server.url}/scenarios", width=390, dark=True)

    areas = ["Find benefits", "wallet", "guide", "Compare", "Assistant", "advisor", "Monitor"]
    expect(page.get_by_role("heading", level=2)).to_contain_text(areas)
    expect(page.get_by_text(f"{server.url}/monitor?scenario=planted-schemes")).to_be_visible()
    assert page.get_by_test_id("stMain").evaluate("main => main.scrollWidth <= main.clientWidth")


def test_a_guide_answers_with_its_page_and_then_declines(server, visit):
    page = start(visit(f"{server.url}/scenarios"), "Ask a fictional card's guide")
    answer = page.locator(".guide-answer.newest")
    expect(answer).to_contain_text(re.compile("Page 3.*Rs. 50,000", re.DOTALL))

    question = page.get_by_role("textbox", name="Your question")
    question.fill("Can I play golf for free?")
    question.press("Enter")
    expect(answer).to_contain_text("This guide does not say.")

    page.get_by_role("button", name="Remove this guide").click()
    page.get_by_role("button", name="Try a fictional guide").click()
    expect(page.locator(".found li", has_text="Airport lounges")).to_contain_text("Page 2")


def test_a_payment_waits_for_its_pin_and_can_be_corrected(server, visit):
    page = start(visit(f"{server.url}/scenarios"), "Pay Meena")
    expect(page.locator(".payment.pending")).to_contain_text(re.compile("₹500.*Meena"))

    expect(say(page, "make it 700").locator(".payment.pending")).to_contain_text("₹700")
    page.reload()
    expect(page.locator(".payment")).to_have_count(2)


def test_a_shared_link_opens_a_payment_in_hindi(server, visit):
    page = visit(f"{server.url}/chat?scenario=payment-in-hindi", width=390)

    expect(page.locator(".payment.pending")).to_contain_text(re.compile("₹250.*Meena"))
    expect(page.locator(".payan").first).to_have_attribute("lang", "hi")


def test_the_advisor_says_how_far_a_card_is_out_of_reach(server, visit):
    page = start(visit(f"{server.url}/scenarios"), "A first salary")

    expect(page.get_by_role("spinbutton", name="Age")).to_have_value("24")
    expect(page.locator(".verdict.eligible")).to_contain_text("Savings")
    expect(page.locator(".verdict.not-eligible")).to_contain_text("Needs ₹5,000 more a month.")


def test_the_sample_is_imported_and_left_for_the_presenter_to_run(server, visit):
    page = start(visit(f"{server.url}/scenarios"), "Hidden schemes")

    expect(page.get_by_role("button", name="Run live transaction analysis")).to_be_enabled()
    expect(page.get_by_role("combobox", name="Import to analyse")).to_have_value(
        re.compile("payan-sample.csv")
    )
    expect(page.locator(".run-result")).to_have_count(0)


def test_another_pages_scenario_is_ignored(server, visit):
    page = visit(f"{server.url}/guide?scenario=payment")

    expect(page.get_by_test_id("stFileUploader")).to_be_visible()
