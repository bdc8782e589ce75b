"""The earlier name of `vectorstore.pdf.pages`."""

from vectorstore.pdf.pages import page_texts

__all__ = ["page_texts"]
