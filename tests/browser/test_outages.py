"""What someone who is signed in sees while the database or the disk fails, and afterwards."""

from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from tests.support.chat_page import say, turns
from tests.support.databases import PostgreSQL
from tests.support.faults import admin_key, full_disk, ingest, launch, monitor, stopped
from tests.support.guides import LOUNGE, guide_pdf
from tests.support.monitoring import LISTED
from tests.support.script_run import settled

UNAVAILABLE = "The database cannot be used just now. Please try again."
RUN = "Run live transaction analysis"


@pytest.fixture(scope="module")
def site(browser):
    with PostgreSQL() as postgresql:
        url = postgresql.new_database()
        key = admin_key(url)
        settings = {"PAYAN_AUTH": "keys", "PAYAN_PUBLIC_RATE": "10000/minute"}
        with launch(PAYAN_DATABASE_URL=url, **settings) as server:
            server.client.headers["Authorization"] = f"Bearer {key}"
            server.wait_until_warm()
            yield SimpleNamespace(server=server, url=server.url, postgresql=postgresql, key=key)


@pytest.fixture
def page(site, visit):
    page = visit(f"{site.url}/chat")
    page.get_by_label("Access key").fill(site.key)
    page.get_by_role("button", name="Sign in").click()
    expect(page.locator(".sandbox")).to_be_visible()
    return page


def expect_plain_refusal(page):
    expect(page.get_by_role("alert").filter(has_text=UNAVAILABLE)).to_have_count(1)
    settled(page)
    for sign_of_trouble in ("stException", "stSpinner", "stProgress"):
        expect(page.get_by_test_id(sign_of_trouble)).to_have_count(0)


def expect_finder_and_guide(page, url):
    page.goto(url)
    page.get_by_placeholder("4111 •••• •••• 1111").fill("4111-****-****-1111")
    page.get_by_role("button", name="Find my benefits").click()
    expect(page.locator(".panel.top")).to_contain_text("Fictional")
    expect(page.get_by_text(UNAVAILABLE)).to_have_count(0)

    page.goto(f"{url}/guide")
    file = {"name": "heron.pdf", "mimeType": "application/pdf", "buffer": guide_pdf()}
    page.locator("input[type=file]").set_input_files(file)
    question = page.get_by_test_id("stForm").get_by_role("textbox")
    question.fill("How many lounge visits do I get?")
    question.press("Enter")
    expect(page.locator(".guide-answer.newest")).to_contain_text(LOUNGE)


def test_the_public_pages_need_neither_database_nor_disk_and_the_rest_say_so(site, page):
    with stopped(site.postgresql), full_disk(site.server):
        expect_finder_and_guide(page, site.url)
        for path in ("chat", "advisor", "monitor", "alerts"):
            page.goto(f"{site.url}/{path}")
            expect_plain_refusal(page)


def test_a_payment_confirmed_in_an_outage_is_refused_and_can_be_made_afterwards(site, page):
    def confirm():
        page.locator("input[type=password]").fill("2468")
        page.get_by_role("button", name="Confirm").click()

    say(page, "Send 731 to Meena")
    with stopped(site.postgresql):
        confirm()
        expect_plain_refusal(page)
    page.reload()
    confirm()
    expect(turns(page).locator(".payment.completed")).to_contain_text("₹731")


def test_an_analyst_s_clicks_in_an_outage_are_refused(site, page):
    job = ingest(site.server, LISTED).json()["ingest_job_id"]
    [alert] = monitor(site.server, ingest_job_id=job).json()["alert_ids"]

    page.goto(f"{site.url}/monitor")
    page.get_by_role("button", name="Use the fictional sample").click()
    expect(page.get_by_role("button", name=RUN)).to_be_enabled()
    with stopped(site.postgresql):
        page.get_by_role("button", name=RUN).click()
        expect_plain_refusal(page)

    page.goto(f"{site.url}/alerts?alert={alert}")
    acknowledge = page.get_by_role("button", name="Acknowledge")
    expect(acknowledge).to_be_visible()
    with stopped(site.postgresql):
        acknowledge.click()
        expect_plain_refusal(page)
    page.reload()
    acknowledge.click()
    expect(page.locator(".decision")).to_contain_text("operator")
