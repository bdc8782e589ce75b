"""Waits for Streamlit in a browser."""

from playwright.sync_api import expect


def settled(page):
    """Wait until the script's run has ended."""
    expect(page.get_by_test_id("stApp")).to_have_attribute("data-test-script-state", "notRunning")
