from playwright.sync_api import expect

from tests.support.guides import FUEL, LOUNGE, guide_pdf, wordless_pdf


def upload(page, name, content):
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
    page.locator("input[type=file]").set_input_files(file)


def ask(page, question):
    field = page.get_by_test_id("stForm").get_by_role("textbox")
    field.fill(question)
    field.press("Enter")
    answer = page.locator(".guide-answer.newest")
    expect(answer).to_contain_text(question)
    return answer


def test_a_pdf_goes_from_upload_to_a_cited_answer_that_no_other_visitor_sees(server, visit):
    page = visit(f"{server.url}/guide")
    upload(page, "heron.pdf", guide_pdf())
    expect(page.locator(".found li", has_text="Airport lounges")).to_contain_text("Page 2")
    expect(page.locator(".missing")).to_contain_text("Rental cars")

    expect(ask(page, "Is there a golf programme?")).to_contain_text("This guide does not say.")
    answer = ask(page, "How many lounge visits do I get?")
    expect(answer.locator("mark").first).to_have_text(LOUNGE)
    expect(answer.locator(".tag").first).to_have_text("Page 2")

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
