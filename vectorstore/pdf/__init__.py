"""Reads a PDF's pages into simple Markdown. `pages.page_texts` is the way in."""
