import re

from playwright.sync_api import expect

from services.language import Language
from tests.support.chat_page import answer_to, say


def fill(page, label, value):
    page.get_by_label(label).fill(str(value))
    page.get_by_label(label).press("Tab")


def choose(page, name):
    page.get_by_role("radio", name=name).click()


def offer(page, verdict, name):
    return page.locator(f".{verdict} .offer:has(h3:has-text('{name}'))")


def test_the_chat_asks_only_for_the_income_and_then_answers_the_first_question(server, visit):
    page = visit(f"{server.url}/chat?customer=vikram")
    asked = say(page, "I'm 28 and salaried. I'm eligible for a credit card?")
    expect(asked.locator(".answered")).to_contain_text("What is your monthly income")
    why = answer_to(page, asked.get_by_role("button", name="Why do you ask?").click)
    expect(why.locator(".answered")).to_contain_text("minimum income")

    answer = say(page, "45k a month")
    expect(offer(answer, "eligible", "Visa Classic")).to_contain_text("₹30,000")
    expect(answer.locator(".answered")).to_contain_text("never an approval")
    page.get_by_text("How this answer was made").click()
    expect(page.locator(".steps")).to_contain_text("Applied the eligibility rules")

    page.reload()
    corrected = say(page, "Sorry, my income is 25,000 a month")
    expect(offer(corrected, "not-eligible", "Visa Classic")).to_contain_text("₹5,000 more a month")
    expect(corrected.locator(".eligible")).to_have_count(0)


def test_the_chat_compares_products_and_searches_only_shariah_ones(server, visit):
    page = visit(f"{server.url}/chat?customer=vikram")
    compared = say(page, "Compare savings accounts")
    expect(compared.locator(".side-by-side .title")).to_have_count(3)
    best = compared.locator(".best .title").inner_text()
    expect(compared.locator(".answered")).to_contain_text(f"My suggestion is {best}")

    found = say(page, "Show me only Shariah-compliant deposits")
    expect(found.locator(".offer").first).to_contain_text(re.compile("Mudaraba.*provisional", re.S))
    expect(found.locator(".offer:not(:has(.shariah))")).to_have_count(0)
    expect(found.locator(".offer").first.locator(".tags .warn")).to_have_text("Fictional")


def test_the_form_says_why_each_product_is_in_or_out(server, visit):
    page = visit(f"{server.url}/advisor")
    expect(page.locator(".sandbox")).to_contain_text(re.compile("fictional.*never an appr", re.S))
    choose(page, "Bangladesh")
    fill(page, "Monthly income (BDT)", 25_000)
    page.get_by_role("spinbutton", name="Age").fill("280")
    choose(page, "Salaried")
    submit = page.get_by_role("button", name="Check my eligibility")
    submit.click()
    expect(page.get_by_text("Age must be from 1 to 120.")).to_be_visible()
    expect(page.locator(".offer")).to_have_count(0)

    page.get_by_role("spinbutton", name="Age").fill("28")
    submit.click()
    expect(offer(page, "eligible", "Steady DPS")).to_contain_text("৳20,000")
    expect(offer(page, "not-eligible", "Visa Gold")).to_contain_text("৳5,000 more a month")
    expect(offer(page, "incomplete", "Premier Deposit")).to_contain_text("a deposit of at least")


def test_the_shariah_preference_takes_a_chosen_product_out_of_the_comparison(server, visit):
    page = visit(f"{server.url}/advisor", dark=True)
    choose(page, "Comparison")
    titles = page.locator(".side-by-side .title")
    expect(titles).to_have_count(3)
    names = ["Savings Plus", "Mudaraba Savings"]
    for name in names:
        page.get_by_test_id("stMultiSelect").get_by_role("combobox").fill(name)
        page.get_by_role("option", name=name).click()
    page.keyboard.press("Escape")
    expect(titles).to_have_count(2)
    expect(titles).to_contain_text(names)
    expect(page.locator(".pick h3")).to_have_text(page.locator(".best .title").inner_text())

    page.get_by_text("Show only Shariah-compliant products").click()
    page.get_by_role("button", name="Check my eligibility").click()
    expect(page.locator(".offer").first).to_be_visible()
    expect(page.locator(".offer:not(:has(.shariah))")).to_have_count(0)
    choose(page, "Comparison")
    expect(page.locator(".side-by-side")).to_contain_text("Offered as compliant")
    expect(page.locator(".side-by-side")).not_to_contain_text("Conventional")


def test_the_results_follow_every_control_without_the_button(server, visit):
    page = visit(f"{server.url}/advisor")
    page.get_by_role("spinbutton", name="Age").fill("28")
    fill(page, "Monthly income (INR)", 60_000)
    expect(offer(page, "incomplete", "Everyday Savings")).to_contain_text("a salaried job")
    choose(page, "Salaried")
    expect(offer(page, "eligible", "Savings Plus")).to_contain_text("₹25,000 to open it")
    fill(page, "Sum to deposit (INR)", 5_000)
    expect(offer(page, "out-of-reach", "Savings Plus")).to_contain_text("₹20,000 more")
    expect(offer(page, "eligible", "Savings Plus")).to_have_count(0)
    expect(offer(page, "undecided", "Sukanya")).to_contain_text("only for a girl under 10")

    page = visit(f"{server.url}/advisor")
    choose(page, "Comparison")
    expect(page.locator(".pick h3")).to_have_text("Neem Visa Classic")
    page.get_by_text("Show only Shariah-compliant products").click()
    expect(page.locator(".side-by-side")).not_to_contain_text("Conventional")
    expect(page.locator(".pick")).not_to_contain_text("Visa Classic")
    choose(page, "Bangladesh")
    expect(page.locator(".pick h3")).to_contain_text("Shapla")
    expect(page.locator(".side-by-side")).not_to_contain_text("Conventional")


def test_no_winner_is_named_among_a_deposit_a_loan_and_a_card(server, visit):
    page = visit(f"{server.url}/advisor")
    choose(page, "Comparison")
    for name in ("Savings Plus", "Home loan", "Visa Classic"):
        page.get_by_test_id("stMultiSelect").get_by_role("combobox").fill(name)
        page.get_by_role("option", name=name).click()
    page.keyboard.press("Escape")
    expect(page.locator(".side-by-side .title")).to_have_count(3)
    expect(page.locator(".no-pick")).to_contain_text("no winner")
    expect(page.locator(".pick, .best")).to_have_count(0)


def test_the_calculators_chart_their_results_and_refuse_a_bad_term(server, visit):
    page = visit(f"{server.url}/advisor")
    choose(page, "Calculators")
    fill(page, "Rate (% a year)", 0)
    expect(page.locator(".totals .sum")).to_have_text(["₹8,333.33", "₹0", "₹5,00,000"])
    page.get_by_text("Month by month").click()
    expect(page.locator(".schedule tbody tr")).to_have_count(60)
    expect(page.locator(".schedule td").last).to_have_text("₹0")
    fill(page, "Term (months)", 0)
    expect(page.get_by_text("The term must be from 1 to 480 months.")).to_be_visible()
    expect(page.locator(".totals")).to_have_count(0)

    choose(page, "Bangladesh")
    expect(page.get_by_label("Loan amount (BDT)")).to_be_visible()
    choose(page, "DPS")
    expect(page.locator(".totals .sum").first).to_have_text("৳34,921.79")
    expect(page.get_by_test_id("stVegaLiteChart").locator("svg.marks, canvas")).to_be_visible()


def test_every_view_fits_a_phone_in_tamil(server, visit):
    for place, result in enumerate([".offer", ".pick", ".totals"]):
        page = visit(f"{server.url}/advisor?lang=ta", width=390)
        page.get_by_role("spinbutton").first.fill("19")
        page.locator(".st-key-advisor_check").get_by_role("button").click()
        expect(page.locator(".offer").first).to_be_in_viewport()
        page.locator(".st-key-advisor_view").get_by_role("radio").nth(place).click()
        assert Language.TAMIL.share_of(page.locator(result).first.inner_text()) > 0.5
        assert page.get_by_test_id("stMain").evaluate("e => e.scrollWidth <= e.clientWidth")


def test_what_is_out_of_reach_is_marked_for_later(server, visit):
    page = visit(f"{server.url}/advisor")
    fill(page, "Monthly income (INR)", 20_000)
    expect(page.locator(".offer").first).to_be_visible()
    choose(page, "Comparison")
    expect(page.locator(".pick .eyebrow")).to_have_text("For later")
    expect(page.get_by_text("Recommended", exact=True)).to_have_count(0)
