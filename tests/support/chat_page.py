"""Talks to the assistant through its page."""

import re

from playwright.sync_api import expect

from tests.support.script_run import settled


def turns(page):
    return page.locator('[class*="st-key-chat_turn_"]:has(.exchange)')


def button(within, name):
    return within.get_by_role("button", name=re.compile(name))


def answer_to(page, action):
    earlier = turns(page).count()
    action()
    expect(turns(page)).to_have_count(earlier + 1)
    settled(page)
    return turns(page).nth(earlier)


def say(page, message):
    field = page.get_by_test_id("stChatInputTextArea")
    field.fill(message)
    return answer_to(page, lambda: field.press("Enter"))
