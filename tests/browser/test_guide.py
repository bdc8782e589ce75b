from playwright.sync_api import expect

from tests.support.guide_page import ask, upload
from tests.support.guides import FUEL, LOUNGE, guide_pdf, wordless_pdf
from tests.support.script_run import settled


def test_a_pdf_goes_from_upload_to_a_cited_answer_that_no_other_visitor_sees(server, visit):
    page = visit(f"{server.url}/guide")
    upload(page, "heron.pdf", guide_pdf())
    expect(page.locator(".given li", has_text="Airport lounges")).to_contain_text("Page 2")
    expect(page.locator(".missing")).to_contain_text("Rental cars")

    expect(ask(page, "Is there a golf programme?")).to_contain_text("This guide does not say.")
    answer = ask(page, "How many lounge visits do I get?")
    expect(answer.locator(".lead")).to_have_text(LOUNGE)
    expect(answer.locator(".tag").first).to_have_text("Page 2")
    picture = page.get_by_role("img", name="Page 2 of your PDF")
    expect(picture).to_be_visible()
    assert picture.evaluate("image => image.naturalWidth > 0 && image.src.startsWith('data:')")

    other = visit(f"{server.url}/guide")
    expect(other.get_by_test_id("stFileUploader")).to_be_visible()
    expect(other.get_by_text("heron.pdf")).to_have_count(0)


def test_a_scan_is_refused_and_the_next_file_is_asked_in_tamil_on_a_phone(server, visit):
    page = visit(f"{server.url}/guide?lang=ta", width=390, dark=True)
    upload(page, "scan.pdf", wordless_pdf(scanned=True))
    expect(page.get_by_role("alert")).to_contain_text("ஸ்கேன்")
    upload(page, "heron.pdf", guide_pdf())
    answer = ask(page, "பெட்ரோல் சர்சார்ஜ் எவ்வளவு?")
    expect(answer.locator(".passage").first).to_contain_text(FUEL)
    expect(answer).to_contain_text("பக்கம் 3")


def test_markup_in_a_guide_is_only_text_and_removing_the_guide_forgets_it(server, visit):
    page = visit(f"{server.url}/guide")
    upload(page, "a.txt", b"The annual fee is $95 <img src=x> and $0 for each added cardholder.")
    answer = ask(page, "What is the annual fee?")
    expect(answer).to_contain_text("$95")
    expect(answer.locator("img")).to_have_count(0)
    page.get_by_role("button", name="Remove this guide").click()
    expect(page.get_by_test_id("stFileUploader")).to_be_visible()
    expect(answer).to_have_count(0)


def test_a_double_click_on_ask_leaves_the_answer_on_screen(server, visit):
    page = visit(f"{server.url}/guide")
    upload(page, "heron.pdf", guide_pdf())
    page.get_by_label("Your question").fill("How many lounge visits do I get?")
    page.get_by_role("button", name="Ask", exact=True).dblclick(delay=40)
    expect(page.locator(".guide-answer.newest")).to_contain_text(LOUNGE)
    settled(page)
    expect(page.locator(".guide-answer")).to_have_count(1)
    expect(page.get_by_role("alert")).to_have_count(0)


def test_an_error_goes_with_the_next_file_or_with_a_visit_to_another_page(server, visit):
    page = visit(f"{server.url}/guide")
    error = page.get_by_text("This PDF looks scanned")
    upload(page, "scan.pdf", wordless_pdf(scanned=True))
    expect(error).to_be_visible()
    settled(page)
    upload(page, "photo.png", b"PNG")
    expect(page.get_by_text("photo.png")).to_be_visible()
    expect(error).to_be_hidden()

    page.get_by_text("Your card", exact=True).click()
    page.get_by_text("Compare cards", exact=True).click()
    expect(page.get_by_role("heading", name="Compare")).to_be_visible()
    settled(page)
    page.go_back()
    expect(page.get_by_test_id("stFileUploader")).to_be_visible()
    expect(error).to_have_count(0)


def test_a_locked_pdf_opens_with_its_password_and_no_second_upload(server, visit):
    page = visit(f"{server.url}/guide", width=390)
    upload(page, "locked.pdf", guide_pdf(password="heron-2468"))
    field = page.locator("input[type=password]")
    expect(field).to_have_attribute("autocomplete", "one-time-code")
    field.fill("egret")
    field.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("does not open this PDF")
    expect(field).to_have_value("")
    field.fill("heron-2468")
    field.press("Enter")
    expect(ask(page, "How many lounge visits do I get?")).to_contain_text(LOUNGE)
    expect(page.get_by_role("img", name="Page 2 of your PDF")).to_be_visible()
    assert "heron-2468" not in page.content() + server.log.read_text()
