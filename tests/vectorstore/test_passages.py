import pytest

from services.settings import Settings
from vectorstore.chunks import Page, chunk
from vectorstore.embedder import shared_embedder
from vectorstore.passages import PassageIndex
from vectorstore.reranker import shared_reranker

PAGES = [
    "# Baggage\nKeep your boarding pass. We pay up to ₹40,000 for baggage that an airline loses.\n"
    "# Fuel\nThe 1% fuel surcharge is waived on payments above ₹400. Tax is not refunded.",
    "# Charges\nReplacement card fee\n\tSilver\t₹150\n\tGold\t₹350\n"
    "# Statements\nA statement is sent on the fifth of each month. Paper copies are free.",
]


def index_of(*texts, progress=None):
    settings = Settings()
    return PassageIndex(
        chunk([Page(number, text) for number, text in enumerate(texts, 1)]),
        shared_embedder(settings.embedding_model),
        shared_reranker(settings.reranker_model),
        progress,
    )


@pytest.fixture(scope="module")
def index():
    return index_of(*PAGES)


@pytest.mark.parametrize(
    ("question", "page", "sentence"),
    [
        (
            "What if my suitcase is lost?",
            1,
            "We pay up to ₹40,000 for baggage that an airline loses.",
        ),
        (
            "Is the petrol surcharge waived?",
            1,
            "The 1% fuel surcharge is waived on payments above ₹400.",
        ),
        ("What does it cost to replace a Gold card?", 2, "Gold\t₹350"),
    ],
)
def test_an_answer_has_its_page_and_key_sentence(index, question, page, sentence):
    evidence = index.search(question)
    best = evidence.matches[0]
    assert evidence.answered
    assert (best.passage.page, best.passage.text[slice(*best.key_sentence)]) == (page, sentence)


@pytest.mark.parametrize("question", ["Is golf free?", "What is the forex fee?", "", "?", "\ud83d"])
def test_a_question_that_the_document_does_not_answer_is_declined(index, question):
    assert not index.search(question).answered


def test_matches_are_distinct_limited_and_best_first(index):
    matches = index.search("When is my statement sent?", limit=2).matches
    assert len({match.passage for match in matches}) == 2
    assert matches[0].score > matches[1].score


@pytest.mark.parametrize("text", ["", "the", "…"])
def test_a_document_without_words_answers_nothing(text):
    assert not index_of(text).search("What is the fee?").answered


def test_progress_reaches_its_total():
    calls = []
    index_of(*PAGES, progress=lambda done, total: calls.append((done, total)))
    assert calls[-1][0] == calls[-1][1] > 0
