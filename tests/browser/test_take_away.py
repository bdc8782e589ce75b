import csv
import re

import pypdfium2
import pytest
from icalendar import Calendar
from playwright.sync_api import expect

from services import bounds
from tests.support.finder_page import click, search

OFFERS = """title,description,tiers,conditions,valid_until
Zebra <b>books</b>,You save on books.,all,,03/04/2099
Old offer,You saved on tea.,all,,01/02/2020
Broken,You save on coffee.,Diamond,,
"""


def download(page, label, folder):
    with page.expect_download() as started:
        page.get_by_role("button", name=label).click()
    path = folder / started.value.suggested_filename
    started.value.save_as(path)
    return path


def table(page, folder):
    with download(page, "Table (CSV)", folder).open(encoding="utf-8-sig") as file:
        return list(csv.DictReader(file))


def upload(page, text):
    file = {"name": "offers.csv", "mimeType": "text/csv", "buffer": text.encode()}
    page.locator("input[type=file]").set_input_files(file)


def test_a_spend_is_checked_and_the_table_and_dates_are_downloaded(server, visit, tmp_path):
    page = visit(f"{server.url}?scenario=student")
    click(page, "Have you spent enough?")
    spend = page.get_by_label("Your spend that counts")
    for typed, verdict in [
        ("Rs. 3,500/-", "₹1,500 more to spend."),
        ("4111 1111 1111 1111", "Type one amount"),
        ("2 lakh", "You qualify on spend."),
    ]:
        spend.fill(typed)
        click(page, "Check my spend")
        expect(page.get_by_text(verdict)).to_be_visible()
        expect(spend).to_have_value("" if typed.startswith("4111") else typed)
    click(page, "How this answer was made")
    expect(page.locator(".steps")).to_be_visible()
    expect(page.get_by_text("You qualify on spend.")).to_be_visible()

    best = table(page, tmp_path)[0]
    calendar = Calendar.from_ical(download(page, "End dates", tmp_path).read_bytes())
    assert "Quillmango" in best["What you get"]
    assert calendar.walk("VEVENT")[0]["summary"] == f"Last day: {best['Benefit']}"


def test_the_table_holds_more_ranked_benefits_than_the_page_shows(server, visit, tmp_path):
    titles = {f"Offer {number}" for number in range(bounds.RANKED_BENEFITS + 11)}
    page = visit(f"{server.url}/catalogue")
    upload(
        page, "title,description,tiers\n" + "".join(f"{t},You save on tea.,all\n" for t in titles)
    )
    click(page, "Try it for this visit")
    search(page, "4111 **** **** 1111")
    click(page, "How the benefits ranked")

    expect(page.locator(".ranking tbody tr")).to_have_count(bounds.RANKED_BENEFITS)
    assert {row["Benefit"] for row in table(page, tmp_path)} == titles


def test_the_table_names_the_card_and_has_the_page_s_scores(server, visit, tmp_path):
    page = visit(f"{server.url}?card=dbs-treasures-debit")
    rows = table(page, tmp_path)
    click(page, "How the benefits ranked")
    expect(page.locator(".ranking tbody tr")).to_have_count(len(rows))

    assert all("Treasures" in row["Your card"] and row["About the source"] for row in rows)
    columns = ("Score", "Suits you", "Near you", "Time left", "Money saved")
    on_page = page.locator(".ranking td:not(.name)").all_text_contents()
    assert on_page == [row[name] for row in rows for name in columns]


@pytest.mark.parametrize(
    ("address", "label", "language"),
    [
        ("scenario=traveler", "அச்சிடச் சுருக்கம்", "ta"),
        ("scenario=student", "Summary to print", "en"),
        ("card=hdfc-regalia-gold&lang=ta", "அச்சிடச் சுருக்கம்", "ta"),
        ("card=chase-sapphire-reserve", "Summary to print", "en"),
    ],
)
def test_the_summary_prints_on_one_page(server, visit, tmp_path, address, label, language):
    page = visit(f"{server.url}?{address}")
    summary = download(page, label, tmp_path).read_text(encoding="utf-8")
    paper = visit("about:blank")
    paper.set_content(summary)
    printed = pypdfium2.PdfDocument(paper.pdf(prefer_css_page_size=True))

    assert len(printed) == 1
    assert printed[0].get_size() == pytest.approx((595, 842), abs=2)
    assert paper.locator(f"html[lang={language}] article").count() >= 3
    assert not re.search("4111|1111|4222|2222", summary)


def test_a_card_with_little_on_record_is_sent_to_its_guide(server, visit):
    page = visit(server.url)
    for name in ("Find my benefits", "Visa Classic", "Find my benefits"):
        click(page, name)
    page.get_by_role("link", name="Upload it and ask").click()
    expect(page).to_have_url(re.compile("/guide"))


def test_a_catalogue_is_previewed_and_tried_by_one_visitor_alone(server, visit):
    page = visit(f"{server.url}/catalogue")
    upload(page, OFFERS)
    click(page, "Day first: 03/04 is in April")
    expect(page.locator(".faults tbody td")).to_contain_text(["4", "tiers"])
    expect(page.locator(".records tbody tr").first).to_contain_text("Expired on 1 February 2020")
    click(page, "Try it for this visit")
    expect(page.get_by_text("Your catalogue is in use")).to_be_visible()
    page.get_by_placeholder("4111 •••• •••• 1111").fill("4111 **** **** 1111")
    click(page, "Find my benefits")
    expect(page.locator(".panel.top")).to_contain_text("Zebra <b>books</b>")

    other = visit(f"{server.url}?scenario=student")
    expect(other.locator(".panel.top")).to_contain_text("Quillmango")
    expect(other.get_by_text("Your catalogue is in use")).to_have_count(0)

    click(page, "Compare with another card")
    expect(page.locator(".side-by-side")).to_contain_text("Zebra")
    click(page, "Stop using it")
    expect(page.get_by_text("Zebra")).to_have_count(0)


def test_the_template_is_a_usable_catalogue_and_an_empty_file_is_not(server, visit, tmp_path):
    page = visit(f"{server.url}/catalogue", width=390)
    template = download(page, "Download the template", tmp_path)
    upload(page, "\n")
    expect(page.get_by_test_id("stAlertContentError")).to_be_visible()
    page.locator("input[type=file]").set_input_files(template)
    expect(page.get_by_text("Faulty rows: 0.")).to_be_visible()
    expect(page.get_by_role("button", name="Try it for this visit")).to_be_visible()
