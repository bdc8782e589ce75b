"""Drives the guide page in a browser. All of it works in any language."""

from playwright.sync_api import expect

from tests.support.script_run import settled


def upload(page, name, content):
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
    page.locator("input[type=file]").set_input_files(file)


def ask(page, question):
    field = page.locator("[class*=st-key-guide_question]").get_by_role("textbox")
    field.fill(question)
    field.press("Enter")
    answer = page.locator(".guide-answer.newest")
    expect(answer).to_contain_text(question)
    return answer


def open_tab(page, place):
    """Asking is 0, and making a card 1."""
    tab = page.locator(".st-key-guide_tabs").get_by_role("tab").nth(place)
    tab.click()
    expect(tab).to_have_attribute("aria-selected", "true")
    settled(page)


def drafts(page, saying=None):
    heading = page.locator("h3", has_text=saying)
    return page.locator("[class*=st-key-guide_draft_]", has=heading)
