"""The finder's page, for someone who types their card's name."""

import re
from urllib.parse import parse_qsl, urlsplit

import pytest
from playwright.sync_api import expect

from tests.support.finder_page import (
    button,
    card_field,
    click,
    expect_card,
    fits_sideways,
    search,
    submit,
    top,
)
from tests.support.script_run import settled

SBI = "CASHBACK SBI Card"
TIER_QUESTION = "Add Visa's own benefits (optional)"


def address(page):
    return dict(parse_qsl(urlsplit(page.url).query))


def need_field(page):
    return page.get_by_label("Looking for something?")


@pytest.mark.parametrize("width", [360, 320])
@pytest.mark.parametrize("language", ["en", "ta", "hi"])
def test_a_name_and_one_tap_put_the_best_benefit_on_the_first_screen(
    server, visit, language, width
):
    page = visit(f"{server.url}/?lang={language}", width=width)
    page.set_viewport_size({"width": width, "height": 740})
    card_field(page).fill("sbi cashback")
    expect(button(page)).to_be_in_viewport(ratio=1)
    submit(page)

    expect_card(page, SBI)
    expect(top(page).locator("h2")).to_contain_text("5%")
    for part in (
        page.locator(".bank-card"),
        top(page).locator(".worth", has_text="₹"),
        top(page).get_by_text("₹2,000").first,
        top(page).locator(".source", has_text="2026").get_by_role("link", name="sbicard.com"),
    ):
        expect(part).to_be_in_viewport(ratio=0.99)
    expect(page.locator(".payan:has(.top)")).to_have_attribute("lang", language)
    assert fits_sideways(page)


def test_the_answer_says_each_thing_once(server, visit):
    page = visit(f"{server.url}/?scenario=student")
    expect_card(page, "Demo card")
    assert top(page).inner_text().count("₹5,000") == 1

    search(page, "sbi cashback")
    expect_card(page, SBI)
    assert top(page).inner_text().count("5%") == 1


def test_an_ambiguous_name_takes_one_more_tap_and_uses_the_form_as_it_stands(server, visit):
    page = visit(server.url, width=360)
    search(page, "icici coral")
    choices = page.locator(".st-key-question").get_by_role("button", name="Coral")
    expect(choices.filter(has_text="Credit").first).to_be_in_viewport()

    click(page, "Family")
    choices.filter(has_text="Debit").click()
    expect_card(page, re.compile("Coral.*Debit", re.DOTALL))
    assert address(page) == {"card": "icici-coral-debit", "context": "family", "lang": "en"}
    expect(choices).to_have_count(0)

    click(page, "Student")
    submit(page)
    expect(page).to_have_url(re.compile("card=icici-coral-debit&context=student"))


def test_enter_submits_what_was_typed_even_while_choices_are_shown(server, visit):
    page = visit(server.url)
    for typed, selector, text in [
        ("icici coral", ".st-key-question", "Debit"),
        ("sbi cashback", ".bank-card", SBI),
    ]:
        card_field(page).fill(typed)
        card_field(page).press("Enter")
        expect(page.locator(selector)).to_contain_text(text)


def test_an_unknown_name_is_said_to_be_so_and_can_go_on_by_tier(server, visit):
    page = visit(f"{server.url}/?card=sbi-cashback", width=360)
    expect_card(page, SBI)
    search(page, "heron moonstone")

    expect(page.locator(".question")).to_contain_text("do not know")
    expect(page.get_by_role("link", name="Upload it and ask")).to_be_visible()
    expect(top(page)).to_have_count(0)
    click(page, "Visa Infinite")
    submit(page)
    expect_card(page, "Visa Infinite")
    assert "card" not in address(page)

    search(page, "sbi cashback")
    expect_card(page, SBI)
    expect(page.locator(".bank-card")).not_to_contain_text("Infinite")


def test_a_second_card_keeps_nothing_of_the_first(server, visit):
    page = visit(server.url)
    search(page, "regalia gold 4567 89xx xxxx 7302")
    expect_card(page, "4567 •••• •••• 7302")
    expect(card_field(page)).to_have_value("regalia gold 4567-****-****-7302")
    click(page, TIER_QUESTION)
    click(page, "Visa Infinite")
    expect_card(page, "Visa Infinite")

    search(page, "sbi cashback")
    expect_card(page, SBI)
    expect(page.locator(".bank-card")).not_to_contain_text(re.compile("7302|Infinite"))


def test_a_tier_in_a_name_is_not_taken_for_the_visa_tier(server, visit):
    page = visit(server.url)
    search(page, "Regalia Gold")
    expect_card(page, "Regalia Gold")
    expect(page.locator(".bank-card")).not_to_contain_text("Visa Gold")
    expect(page.get_by_text("Visa Gold", exact=True)).to_be_hidden()
    click(page, TIER_QUESTION)
    expect(page.get_by_text("“Gold” in this card's name does not tell")).to_be_visible()

    click(page, "Visa Signature")
    expect_card(page, "Visa Signature")
    click(page, "Traveler")
    submit(page)
    expect(page).to_have_url(re.compile("context=traveler"))
    expect_card(page, "Visa Signature")
    page.get_by_role("radio", name="Visa Signature").click()
    expect(page.locator(".bank-card")).not_to_contain_text("Signature")

    search(page, "hdfc easyshop platinum")
    expect_card(page, "Platinum")
    expect(page.get_by_text("Only for Platinum cards")).to_have_count(0)


def test_a_changed_need_is_answered_and_an_exclusion_is_an_answer(server, visit):
    page = visit(f"{server.url}/?card=sbi-cashback")
    expect_card(page, SBI)
    need_field(page).fill("rent")
    submit(page)
    expect(top(page).locator(".eyebrow")).to_have_text("Good to know")
    expect(top(page)).to_contain_text("rent", ignore_case=True)

    need_field(page).fill("Amazon")
    submit(page)
    expect(top(page).locator("h2")).to_contain_text("5%")
    expect(top(page).locator(".for-need")).to_contain_text("Amazon")


def test_the_estimate_follows_what_the_person_spends(server, visit):
    page = visit(f"{server.url}/?card=sbi-cashback", width=360)
    typical = top(page).locator(".worth").inner_text()
    click(page, "Change what you spend")
    expect(page.get_by_role("button", name="Estimate again")).to_be_visible()
    online = page.get_by_role("spinbutton", name="Online shopping")
    online.wait_for()
    for amount in page.locator(".st-key-amounts input").all():
        amount.fill("0")
    online.fill("15000")
    for is_open in (False, True):
        click(page, "Change what you spend")
        expect(online).to_be_visible(visible=is_open)
        settled(page)
    click(page, "Estimate again")
    expect(top(page).locator(".worth")).to_contain_text(re.compile("₹9,000.*₹15,000"))

    page.get_by_role("button", name="Go back to typical amounts").click()
    expect(top(page).locator(".worth")).to_have_text(typical, use_inner_text=True)


def test_a_result_survives_a_reload_and_its_address_holds_nothing_personal(server, visit):
    page = visit(server.url)
    need_field(page).fill("Amazon")
    search(page, "sbi cashback 4567 xxxx xxxx 7302", "Student", "T Nagar Chennai")
    expect_card(page, SBI)
    click(page, "हिन्दी")
    expect(page.locator(".payan:has(.top)")).to_have_attribute("lang", "hi")
    assert address(page) == {"card": "sbi-cashback", "context": "student", "lang": "hi"}
    title = top(page).locator("h2").inner_text()

    friend = visit(page.url)
    expect(top(friend).locator("h2")).to_have_text(title)
    expect(card_field(friend)).to_have_value(SBI)
    expect(friend.locator(".st-key-user_context [data-selected=true]")).to_have_count(1)

    search(friend, "4111 xxxx xxxx 1111")
    expect_card(friend, "4111")
    assert address(friend) == {"lang": "hi"}


def test_back_returns_to_the_card_before(server, visit):
    page = visit(server.url)
    for typed, name in [("sbi cashback", SBI), ("hdfc millenia", "Millennia")]:
        search(page, typed)
        expect_card(page, name)

    page.go_back()
    expect_card(page, SBI)
    expect(card_field(page)).to_have_value(SBI)


def test_a_link_to_no_card_says_so(server, visit):
    page = visit(f"{server.url}/?card=<b>nothing</b>&context=pirate")
    warning = page.get_by_text("This link names a card that we do not know")
    expect(warning).to_be_visible()

    search(page, "sbi cashback")
    expect_card(page, SBI)
    expect(warning).to_have_count(0)


def test_a_search_made_on_the_trace_page_replaces_what_the_form_said(server, visit):
    page = visit(f"{server.url}/?card=sbi-cashback")
    expect_card(page, SBI)
    for name in ("How this answer was made", "See the full trace", "Run"):
        click(page, name)
    expect(page.locator(".step", has_text="Chennai").first).to_be_visible()
    click(page, "Your card")
    click(page, "Find benefits")

    expect_card(page, "Demo card")
    expect(card_field(page)).to_have_value("4111-****-****-1111")


def test_a_weak_source_is_flagged_with_its_reason(server, visit):
    page = visit(f"{server.url}/?card=sbi-platinum-debit")
    expect(top(page).locator(".tag.warn").first).to_be_visible()
    expect(top(page).locator(".terms .reason").first).to_be_visible()


def test_the_scores_and_their_legend_fit_a_small_phone_in_tamil(server, visit):
    page = visit(f"{server.url}/?card=hdfc-regalia-gold&lang=ta", width=320)
    click(page, "சலுகைகளின் தரவரிசை")
    expect(page.locator(".ranking th.factor")).to_have_count(4)
    expect(page.locator(".ranking td.total").first).to_be_visible()

    spills = "cells => cells.filter(c => c.scrollWidth > c.clientWidth).map(c => c.innerText)"
    assert page.locator(".ranking, .ranking :is(tr, th, td)").evaluate_all(spills) == []
    assert fits_sideways(page)
