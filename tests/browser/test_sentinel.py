import csv
import io

from playwright.sync_api import expect

from tests.support.script_run import settled

RUN = "Run live transaction analysis"


def upload(page, name, text):
    file = {"name": name, "mimeType": "text/csv", "buffer": text.encode()}
    page.locator("input[type=file]").set_input_files(file)


def choose(page, label, option):
    """A list that opens while the page is still being drawn or scrolled closes again."""
    box = page.get_by_role("combobox", name=label)
    expect(box).to_be_visible()
    settled(page)
    box.scroll_into_view_if_needed()
    box.click()
    page.get_by_role("option", name=option, exact=True).click()


def downloaded(page, label):
    with page.expect_download() as download:
        page.get_by_role("button", name=label).click()
    return list(csv.DictReader(io.StringIO(download.value.path().read_text("utf-8-sig"))))


def test_the_sample_goes_from_a_live_run_to_a_closed_alert(server, visit):
    page = visit(f"{server.url}/monitor")
    expect(page.locator(".sanctions-lists")).to_contain_text("Fictional")
    expect(page.get_by_role("button", name=RUN)).to_be_disabled()
    page.get_by_role("button", name="Use the fictional sample").click()
    page.get_by_role("button", name=RUN).click()
    expect(page.locator(".run-result")).to_contain_text("996 transactions analysed")
    expect(page.locator(".nodes .ok")).to_have_count(3)

    queue = visit(f"{server.url}/alerts")
    queue.get_by_role("link", name="Details").last.click()
    expect(queue.locator(".audit")).to_be_visible()
    expect(queue.locator(".alert-head")).to_be_in_viewport()
    queue.go_back()
    expect(queue.locator(".alert-row").first).to_be_visible()
    choose(queue, "Classification", "Sanctions")
    expect(queue.locator(".alert-row")).to_have_count(1)
    assert [row["severity"] for row in downloaded(queue, "Export as CSV")] == ["high"]
    queue.get_by_role("link", name="Details").click()
    expect(queue.locator(".hit").first).to_contain_text("VORLANTHE, Dreskomir")

    alert = visit(queue.url)
    expect(alert.get_by_test_id("stGraphVizChart")).to_contain_text("Linnet Yacht Charter")
    expect(alert.locator(".regulation a").first).to_be_visible()
    alert.get_by_role("button", name="Acknowledge").click()
    expect(alert.get_by_role("alert")).to_contain_text("Give your name")
    alert.get_by_label("Your name").fill("analyst-1")
    alert.get_by_label("Note").fill("Payment held <b>today</b>")
    alert.get_by_role("button", name="Acknowledge").click()
    expect(alert.locator(".audit")).to_contain_text("Payment held <b>today</b>")
    alert.get_by_role("button", name="Close the alert").click()
    expect(alert.locator(".decision")).to_contain_text("Closed by analyst-1")

    queue.get_by_role("link", name="All alerts").click()
    expect(queue.locator(".alert-row .status")).to_have_text(["Closed"])


def test_an_unfamiliar_file_is_mapped_dated_and_analysed_on_a_phone(server, visit):
    hostile = 'x"] -> y [label=<b>\\'
    quoted = hostile.replace('"', '""')
    rows = [f'0{day}/03/2024,{9990 - day * 70},USD,"{quoted}",TILL-9' for day in range(1, 6)]
    rows = ["date,Wert,currency,Von,to account", *rows, "06/03/2024,lots,USD,A,B"]
    page = visit(f"{server.url}/monitor", width=390, dark=True)
    upload(page, "kasse.csv", "\n".join(rows))
    choose(page, "Amount", "Wert")
    choose(page, "Originator account", "Von")
    page.get_by_role("button", name="Import with these columns").click()
    page.get_by_text("Day first").click()
    page.get_by_role("button", name="Import", exact=True).click()
    expect(page.locator(".imported .figure")).to_have_text(["5", "0", "1"])
    assert [row["row"] for row in downloaded(page, "Download the rejected rows")] == ["7"]

    page.get_by_role("button", name=RUN).click()
    expect(page.locator(".run-result")).to_contain_text("1 alert, 1 new")
    expect(page.locator(".rule-runs li", has_text="PEP")).to_contain_text("customer_is_pep")

    link = page.get_by_role("link", name="Details").evaluate("link => link.href")
    alert = visit(link, width=390, dark=True)
    expect(alert.locator(".alert-head")).to_contain_text("2024-03-01 to 2024-03-05")
    picture = alert.get_by_test_id("stGraphVizChart")
    expect(picture).to_contain_text(hostile)
    expect(picture.locator(".node")).to_have_count(2)

    alert.get_by_role("link", name="All alerts").click()
    labels = alert.locator(".dashboard .figures .quiet")
    expect(labels).to_have_count(3)
    assert len({label.bounding_box()["height"] for label in labels.all()}) == 1


def test_a_link_to_an_unknown_alert_says_so(server, visit):
    page = visit(f"{server.url}/alerts?alert=nothing&lang=ta", width=390)
    expect(page.get_by_role("alert")).to_contain_text("There is no such alert.")
