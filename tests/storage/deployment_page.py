"""The deployment page's own commands and configuration, so that the tests run what it prints."""

from tests.docs.manual import blocks_of
from tests.support.fixed import ROOT


def block_with(words):
    blocks = blocks_of((ROOT / "docs" / "deployment.md").read_text("utf-8"))
    (text,) = [block.text for block in blocks if words in block.text]
    return text
