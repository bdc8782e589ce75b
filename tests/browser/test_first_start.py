"""What a cardholder sees while the search model is missing or arriving, and without torch."""

import pytest
from playwright.sync_api import expect

from tests.support.fake_hub import FakeHub, pinned_models
from tests.support.finder_page import fits_sideways, search, top
from tests.support.processes import WITHOUT_TORCH, payan_server, starting_payan

MEANWHILE = "Meanwhile, you can look up a card"


@pytest.fixture(scope="module")
def first_start(browser, tmp_path_factory):
    """The tests take one server through its start, in order."""
    with FakeHub(pinned_models()) as hub:
        hub.answering.clear()
        hub.second_halves.clear()
        with starting_payan(**hub.env(tmp_path_factory.mktemp("models"))) as server:
            server.wait_for("/_stcore/health")
            yield hub, server


def test_an_unreachable_hub_is_named_and_a_card_can_still_be_looked_up(first_start, visit):
    _hub, server = first_start
    page = visit(server.url)
    expect(page.get_by_role("alert")).to_contain_text("Hugging Face cannot be reached")
    expect(page.get_by_text(MEANWHILE)).to_be_visible()
    search(page, "sbi cashback")
    expect(top(page)).to_contain_text("5%")


def test_a_download_shows_how_far_it_is_and_that_it_has_stalled(first_start, visit):
    hub, server = first_start
    hub.answering.set()
    page = visit(f"{server.url}/?lang=ta", width=390)
    expect(page.get_by_test_id("stProgress")).to_contain_text("MB இல் 50%")
    expect(page.get_by_role("alert")).to_contain_text("பதிவிறக்கம் நின்றுவிட்டது")
    assert fits_sideways(page)


def test_the_notice_goes_by_itself(first_start, visit):
    hub, server = first_start
    hub.answering.set()
    page = visit(server.url)
    expect(page.get_by_test_id("stProgress")).to_contain_text("50% of")
    hub.second_halves.set()
    expect(page.get_by_test_id("stProgress")).to_have_count(0)
    expect(page.get_by_text(MEANWHILE)).to_have_count(0)


def test_without_torch_the_guide_page_says_so_and_lists_what_a_guide_covers(visit):
    with payan_server(WITHOUT_TORCH) as server:
        page = visit(f"{server.url}/guide")
        expect(page.get_by_role("alert")).to_contain_text("need PyTorch, which is not installed")
        page.get_by_role("button", name="Try a fictional guide").click()
        expect(page.get_by_role("button", name="Remove this guide")).to_be_visible()
        expect(page.get_by_text("Airport lounge").first).to_be_visible()
        expect(page.get_by_label("Your question")).to_have_count(0)
        expect(page.get_by_test_id("stProgress")).to_have_count(0)
