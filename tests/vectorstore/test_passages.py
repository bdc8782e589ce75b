import pytest

from services.settings import Settings
from vectorstore.chunks import Page, chunk
from vectorstore.embedder import shared_embedder
from vectorstore.passages import PassageIndex

PAGES = [
    "# Baggage\nKeep your boarding pass. We pay up to ₹40,000 for baggage that an airline loses.\n"
    "For example, a lost suitcase worth ₹9,000 is paid in full.",
    "# Charges\nCard\tReplacement fee\nSilver\t₹150\nGold\t₹350\n"
    "# Statements\nA statement is sent on the fifth of each month.",
]


def index_of(*texts):
    pages = [Page(number, text) for number, text in enumerate(texts, 1)]
    return PassageIndex(chunk(pages), shared_embedder(Settings().embedding_model))


@pytest.mark.parametrize(
    ("question", "page", "text"),
    [
        ("lost suitcase", 1, "We pay up to ₹40,000 for baggage that an airline loses."),
        ("What does it cost to replace a Gold card?", 2, "Gold | ₹350"),
    ],
)
def test_the_nearest_term_comes_first_with_its_passage(question, page, text):
    best, *others = index_of(*PAGES).search([question])
    assert (best.passage.page, best.statement.text) == (page, text)
    assert text in best.passage.text and best.rank_score > others[-1].rank_score


@pytest.mark.parametrize("text", ["", "the", "…", "# Fees"])
def test_a_document_without_terms_matches_nothing(text):
    assert index_of(text).search(["What is the fee?"]) == []


def test_progress_reaches_its_total():
    calls = []
    index_of(*PAGES).build(lambda done, total: calls.append((done, total)))
    assert calls[-1][0] == calls[-1][1] > 0
