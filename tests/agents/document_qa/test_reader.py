import pytest

from agents.document_qa.document import Upload
from agents.document_qa.reader import DocumentReader
from services import bounds
from services.language import Language
from services.settings import Settings
from tests.support.answers import path
from tests.support.guides import FUEL, LOUNGE, MARKDOWN, SPECIMEN

VISITS = "How many lounge visits do I get?"


@pytest.fixture(scope="module")
def reader(home):
    return DocumentReader(Settings())


@pytest.fixture(scope="module")
def opened(reader):
    return reader.read(Upload("heron.md", MARKDOWN))


@pytest.fixture
def ask(reader, opened):
    return lambda question, **how: reader.read(opened.guide, [question], **how).report.answers[0]


def test_opening_lists_the_topics_found_with_their_pages_and_those_not_found(opened):
    coverage = {entry.topic: entry.passage for entry in opened.report.coverage}
    assert {topic: quote.page for topic, quote in coverage.items() if quote} == {
        "lounge": 2,
        "fuel": 3,
    }
    assert coverage["warranty"] is None
    assert path(opened.report) == ["supervisor", "document", "drafting", "coverage", "compliance"]


def test_a_word_in_another_sense_is_no_topic(reader):
    text = b"In the interest of safety, the library closes at dusk."
    assert not any(entry.passage for entry in reader.read(Upload("a.txt", text)).report.coverage)


def test_an_answer_is_the_guides_own_sentence_never_softened(ask):
    answer = ask(VISITS)
    assert answer.answered and answer.answer == LOUNGE
    assert answer.passages[0].page == 2 and LOUNGE in answer.passages[0].text


def test_what_the_guide_does_not_say_is_declined_without_passages(ask):
    answer = ask("Is a rental car insured against collision?")
    assert (answer.answered, answer.answer, answer.passages) == (
        False,
        "This guide does not say.",
        [],
    )


@pytest.mark.parametrize(
    ("question", "page"),
    [("லவுஞ்ச் எத்தனை முறை இலவசம்?", 2), ("पेट्रोल पर सरचार्ज कितना है?", 3), ("lounge kitni baar?", 2)],
)
def test_tamil_and_hindi_questions_find_the_english_passage(ask, question, page):
    answer = ask(question)
    assert answer.passages[0].page == page and answer.searched_for.isascii()


@pytest.mark.parametrize("question", ["आज मौसम कैसा रहेगा?", "আমার কার্ড", "???"])
def test_a_question_that_is_not_understood_says_so(ask, question):
    answer = ask(question, language=Language.HINDI)
    assert not answer.understood and not answer.answered and "समझ में नहीं" in answer.answer


def test_card_numbers_and_the_documents_words_stay_out_of_what_is_kept(reader, opened):
    report = reader.read(opened.guide, [f"Where is the number {SPECIMEN} shown on my card?"]).report
    assert "[card number]" in report.answers[0].passages[0].text
    assert "1111" not in report.model_dump_json(exclude={"trace"})
    assert "Heron" not in str(report.trace)


@pytest.mark.parametrize(
    "questions",
    [[], [" "], ["a" * (bounds.QUESTION_CHARS + 1)], ["a"] * (bounds.GUIDE_QUESTIONS + 1)],
)
def test_bad_questions_are_refused_before_the_file_is_read(reader, questions):
    report = reader.read(Upload("a.md", MARKDOWN), questions).report
    assert report.error_code == "INVALID_REQUEST" and path(report) == ["supervisor", "compliance"]


def test_compliance_has_the_last_word(reader, opened, monkeypatch):
    monkeypatch.setattr("agents.document_qa.supervisor.hide_card_numbers", str)
    report = reader.read(opened.guide, [SPECIMEN]).report
    assert report.error_code == "COMPLIANCE_REJECTED" and report.answers == []


@pytest.mark.parametrize(("reply", "kept"), [(FUEL, True), (FUEL.replace("1%", "5%"), False)])
def test_a_rewording_is_shown_beside_the_quote_only_if_faithful(opened, fake_ollama, reply, kept):
    fake_ollama.reply = lambda text: reply
    reader = DocumentReader(Settings(llm="ollama", ollama_host=fake_ollama.host))
    answer = reader.read(
        opened.guide, ["Up to what amount is the surcharge waived?"]
    ).report.answers[0]
    assert len(fake_ollama.requests) == 1
    assert answer.answer == FUEL and answer.reworded == (reply if kept else None)
