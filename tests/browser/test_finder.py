import json
import re

import pytest
from playwright.sync_api import expect

from tests.support.chance_digits import less_chance_digits
from tests.support.finder_page import (
    card_field,
    choose,
    click,
    expect_card,
    fits_sideways,
    search,
    submit,
    top,
)
from tests.support.processes import payan_server
from tests.support.script_run import settled


def test_a_demo_card_gets_a_recommendation_scores_steps_and_disclaimers(server, visit):
    page = visit(server.url)
    search(page, "4111 xxxx xxxx 1111", "Student", "Madras")

    expect(top(page)).to_contain_text("Spend ₹5,000", ignore_case=True)
    expect(top(page)).to_contain_text("Fictional")
    expect(page.locator(".bank-card")).to_contain_text("4111 •••• •••• 1111")
    expect(page.get_by_text("Generated locally. No card data is stored or logged.")).to_be_visible()
    click(page, "How the benefits ranked")
    expect(page.locator("table.ranking tbody tr").first).to_contain_text("Student discount")
    expect(page.locator(".score-bar").first).to_be_visible()
    click(page, "How this answer was made")
    expect(page.locator(".steps li")).to_have_count(7)
    assert "111" not in page.url.removeprefix(server.url)


def test_the_result_and_the_form_survive_a_change_of_language(server, visit):
    page = visit(server.url)
    search(page, "4111********1111", "Student", "Chennai")
    expect(top(page)).to_contain_text("Quillmango")

    click(page, "हिन्दी")
    expect(top(page)).to_contain_text(re.compile("छूट.*₹5,000", re.DOTALL))
    expect(card_field(page)).to_have_value("4111-****-****-1111")
    submit(page)
    click(page, "English")
    expect(top(page)).to_contain_text("Quillmango Academy in Chennai")


def test_a_panel_stays_as_it_was_left_through_a_search_and_a_change_of_language(server, visit):
    page = visit(f"{server.url}/?card=sbi-cashback")
    scores, steps = page.locator(".ranking"), page.locator(".steps")
    click(page, "How the benefits ranked")
    expect(scores).to_be_visible()

    search(page, "hdfc regalia gold")
    expect_card(page, "Regalia Gold")
    expect(scores).to_contain_text("lounge", ignore_case=True)
    expect(scores).to_be_visible()
    click(page, "தமிழ்")
    expect(page.locator(".payan[lang=ta] .ranking")).to_be_visible()
    expect(steps).to_have_count(0)

    click(page, "சலுகைகளின் தரவரிசை")
    expect(scores).to_be_hidden()
    click(page, "English")
    expect(top(page)).to_contain_text("Most worth using")
    settled(page)
    expect(scores).to_be_hidden()
    submit(page)
    expect(scores).to_have_count(0)


def test_the_first_answer_fetches_no_code(server, visit):
    page = visit(server.url)
    card_field(page).wait_for()
    settled(page)
    expect(page.get_by_test_id("stSkeleton")).to_have_count(0)
    expect(page.get_by_test_id("stDownloadButton")).to_be_hidden()
    fetched = []
    page.on("request", lambda request: fetched.append(request.url))

    search(page, "sbi cashback")
    expect(page.get_by_role("button", name="Summary to print")).to_be_visible()
    expect(page.get_by_role("link", name="Compare with another card")).to_be_visible()
    assert [url for url in fetched if url.endswith(".js")] == []


def test_a_real_card_is_asked_about_even_with_a_demo_prefix(server, visit):
    page = visit(server.url, width=390)
    search(page, "4111 **** **** 7302", "Traveler", "Mumbai")

    expect(page.get_by_text("Digits cannot tell us which card")).to_be_in_viewport()
    click(page, "Visa Signature")
    click(page, "Credit")
    choose(page, "Which bank?", "HDFC Bank")
    submit(page)

    expect(page.locator(".bank-card")).to_contain_text("HDFC Bank")
    expect(page.locator(".bank-card")).to_contain_text("Visa Signature")
    expect(page.locator(".bank-card")).to_be_in_viewport()
    expect(page.get_by_role("heading", name="Good to know")).to_be_visible()
    expect(page.get_by_text("Fictional", exact=True)).to_have_count(0)

    search(page, "4567 **** **** 9001")
    expect(page.get_by_text("Digits cannot tell us which card")).to_be_visible()
    expect(page.locator(".bank-card")).to_have_count(0)
    expect(page.locator(".st-key-card_tier [data-selected=true]")).to_have_count(0)

    search(page, "4222 **** **** 2222")
    expect(page.locator(".bank-card")).to_contain_text("Demo card")


def test_a_list_opened_before_the_page_has_scrolled_stays_open(server, visit):
    page = visit(server.url, width=390)
    card_field(page).wait_for()
    page.clock.install()
    page.evaluate("""() => {
        const {requestAnimationFrame: request, cancelAnimationFrame: cancel} = window;
        window.requestAnimationFrame = job => String(job).includes("scrollIntoView")
            ? window.scrollWaits = setTimeout(job, 600_000)
            : request(job);
        window.cancelAnimationFrame = id =>
            id === window.scrollWaits ? clearTimeout(id) : cancel(id);
    }""")
    search(page, "4111 **** **** 7302")
    page.wait_for_function("window.scrollWaits")

    page.get_by_role("combobox", name="Which bank?").click()
    page.clock.fast_forward(600_000)
    page.wait_for_timeout(500)

    assert page.get_by_role("option", name="HDFC Bank").count() == 1


def test_on_a_phone_the_menu_is_named_and_leads_to_the_other_pages(server, visit):
    page = visit(f"{server.url}/?lang=hi", width=390)
    expect(card_field(page)).to_be_visible()
    menu = page.get_by_test_id("stExpandSidebarButton")

    assert menu.evaluate("menu => getComputedStyle(menu, '::after').content") == '"मेन्यू"'
    menu.click()
    expect(page.get_by_role("link", name="सहायक")).to_be_in_viewport()


def test_with_no_digits_and_nothing_to_rank_the_two_lists_still_show(server, visit):
    page = visit(server.url, dark=True)
    click(page, "Find my benefits")
    expect(page.get_by_text("Type your card's name above")).to_be_visible()
    click(page, "Visa Gold")
    submit(page)

    expect(page.get_by_text("Nothing to recommend")).to_be_visible()
    expect(page.get_by_text("Missing from our list does not mean")).to_be_visible()
    expect(page.get_by_role("heading", name="May apply: check with your bank")).to_be_visible()
    expect(page.get_by_role("heading", name="Good to know")).to_be_visible()


def test_a_full_number_is_cleared_and_never_shown(server, visit):
    page = visit(server.url, width=320)
    search(page, "4539 1488 0343 6467")

    expect(page.get_by_text("That looks like a full card number")).to_be_in_viewport(ratio=1)
    expect(card_field(page)).to_have_value("")
    assert "6467" not in less_chance_digits(page.content() + server.log.read_text())


@pytest.mark.parametrize(
    ("slug", "width", "expected"),
    [
        ("student", 1100, "Quillmango Academy"),
        ("traveler", 390, "ஓய்வறையை"),
        ("full-number", 1100, "Invalid card format"),
        ("nothing-found", 1100, "Needs Signature."),
        ("sbi-cashback", 390, "CASHBACK SBI Card"),
        ("real-card", 1100, "dbs.bank.in"),
        ("hindi", 1100, "काल्पनिक"),
    ],
    ids=lambda value: value if str(value).isascii() else "translated",
)
def test_scenario_links(server, visit, slug, width, expected):
    page = visit(f"{server.url}/?scenario={slug}", width=width)

    expect(page.get_by_text(expected).locator("visible=true").first).to_be_visible()
    assert fits_sideways(page)
    assert "5678" not in less_chance_digits(page.content())


def test_a_presenter_starts_a_scenario_in_one_click(server, visit):
    page = visit(f"{server.url}/scenarios")
    expect(page.get_by_text(f"{server.url}/?scenario=student")).to_be_visible()
    click(page, "A student in Chennai")

    expect(top(page)).to_contain_text("Quillmango")


def test_the_trace_lights_the_path_taken_and_downloads(server, visit):
    page = visit(f"{server.url}/trace")
    choose(page, "Scenario", "Nothing fits")
    click(page, "Run")

    taken = ["supervisor", "card_intelligence", "retrieval", "compliance"]
    lit = page.locator("g.node").filter(has=page.locator('text[fill="white"]')).locator("text")
    expect(lit).to_have_count(len(taken))
    assert set(lit.all_text_contents()) == set(taken)
    with page.expect_download() as download:
        click(page, "Download as JSON")
    saved = download.value.path().read_text()
    assert [step["agent"] for step in json.loads(saved)["trace"]] == taken
    assert "4111-" not in saved


def test_catalogue_text_stays_text_and_rewordings_arrive_late(visit, fake_ollama, tmp_path):
    title = "**Deal** <img src=//example.invalid/a.png> ![x](//example.invalid/b.png)"
    catalogue = tmp_path / "offers.csv"
    catalogue.write_text(f"title,description,tiers\n{title},Save $5 on $20 of books.,all\n")
    # The deadline is out of reach, so only a visitor who leaves can end a call that is held back.
    model = {"PAYAN_LLM": "ollama", "OLLAMA_HOST": fake_ollama.host, "PAYAN_LLM_DEADLINE": 600}
    fake_ollama.release.clear()
    fake_ollama.reply = lambda draft: f"Good news! {draft}"

    with payan_server(PAYAN_CATALOGUE=catalogue, **model) as server:
        page = visit(f"{server.url}/?scenario=student")
        expect(top(page)).to_contain_text(title)
        expect(top(page)).to_contain_text("Save $5 on $20 of books.")
        expect(top(page)).to_contain_text("Worded by Payan")
        fake_ollama.release.set()
        expect(top(page)).to_contain_text("Reworded by llama3.2")
        expect(top(page)).to_contain_text("Good news!")

        fake_ollama.reply = lambda draft: f"{draft} Valid until 2031."
        fake_ollama.release.clear()
        click(page, "Find my benefits")
        expect(page.get_by_text("A language model is rewording this")).to_be_visible()
        click(page, "How this answer was made")
        expect(page.get_by_text("See the full trace")).to_be_visible()
        fake_ollama.release.set()
        expect(top(page)).to_contain_text("did not match the source")
        expect(top(page)).not_to_contain_text("2031")
        settled(page)
        click(page, "See the full trace")
        expect(page.locator(".step", has_text="rejected_wording")).to_contain_text("2031")

        fake_ollama.release.clear()
        leaver = visit(f"{server.url}/?scenario=student")
        expect(leaver.get_by_text("A language model is rewording this")).to_be_visible()
        leaver.goto("about:blank")
        assert fake_ollama.hung_up.wait(60)
