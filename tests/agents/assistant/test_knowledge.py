import pytest
from fpdf import FPDF

from agents.assistant.routing.labels import Label
from agents.assistant.specialists.knowledge import Knowledge
from agents.banking_guides.folder import KnowledgeFolder
from services.language import Language
from services.settings import Settings
from vectorstore.embedder import shared_embedder
from vectorstore.store import IndexStore


@pytest.fixture(scope="module")
def knowledge(home):
    return Knowledge(Settings())


def ask(knowledge, label, question, language="en"):
    return knowledge.answer(Label(label), question, Language(language))


def write_pdf(path, *pages):
    pdf = FPDF()
    pdf.set_font("Helvetica", size=11)
    for text in pages:
        pdf.add_page()
        pdf.multi_cell(w=0, text=text)
    pdf.output(path)


@pytest.mark.parametrize(
    ("label", "question", "language", "lead"),
    [
        ("investment", "PPF lock-in?", "en", "15 years"),
        ("investment", "What is the current PPF rate?", "en", "not the current one"),
        ("loan", "Can I take a loan against my PPF?", "en", "25%"),
        ("investment", "Is FD interest taxable?", "en", "at source"),
        ("loan", "minimum age for a home loan", "en", "18 to 70"),
        ("loan", "what interest do you charge on a home loan", "en", "8.50%"),
        ("loan", "gold loan interest", "en", "fictional"),
        ("loan", "வீட்டுக் கடனுக்கு வட்டி எவ்வளவு?", "ta", "8.50%"),
        ("investment", "सुकन्या में कितना जमा कर सकते हैं?", "hi", "₹250"),
        ("support_other", "UPI limit per day", "en", "₹1,00,000"),
        ("support_other", "What is the IMPS limit?", "en", "₹5,00,000"),
        ("advice_explain", "What is Mudaraba?", "en", "provisional"),
        ("advice_explain", "What happened to section 80C?", "en", "123"),
        ("unclear_banking", "is my money protected if the bank goes under", "en", "₹5,00,000"),
        ("fraud", "someone used my card in Paris", "en", "3 working days"),
        ("lost_card", "मेरा कार्ड नहीं मिल रहा", "hi", "ब्लॉक"),
    ],
)
def test_a_specific_question_gets_its_fact(knowledge, label, question, language, lead):
    answer = ask(knowledge, label, question, language)
    assert answer.answered and lead in answer.text
    assert answer.structured_data["citations"]


@pytest.mark.parametrize(
    ("label", "question"),
    [
        ("loan", "car loan rate"),
        ("loan", "I want a boat loan"),
        ("loan", "कार लोन की ब्याज दर"),
        ("investment", "Should I invest in Bitcoin?"),
        ("support_other", "What is today's repo rate?"),
        ("loan", "home loan processing fee"),
        ("loan", "Is there cashback on a home loan?"),
        ("investment", "minimum amount for ELSS"),
        ("support_other", "UPI Lite limit"),
        ("support_other", "NEFT charges"),
        ("support_other", "my card has not arrived yet"),
        ("support_other", "how do I order a cheque book"),
        ("unclear_banking", ""),
    ],
)
def test_what_the_guides_do_not_say_is_declined(knowledge, label, question):
    answer = ask(knowledge, label, question)
    assert not answer.answered and not any(map(str.isdigit, answer.text))


@pytest.mark.parametrize("language", Language)
@pytest.mark.parametrize(("kind", "count"), [("loan", 6), ("investment", 7)])
def test_each_option_of_a_selection_opens_its_card(knowledge, kind, count, language):
    card = ask(knowledge, kind, f"What {kind}s do you offer?", language).structured_data
    assert (card["type"], len(card["options"])) == (f"{kind}_selection", count)
    for option in card["options"]:
        answer = ask(knowledge, kind, option["message"], language)
        assert answer.structured_data["name"] == option["label"]
        assert option["summary"] in answer.text


def test_an_operators_pdf_is_cited_and_a_bad_one_skipped(tmp_path, caplog):
    knowledge = Knowledge(Settings(knowledge_folder=tmp_path))
    question = "What is the processing fee for a home loan?"
    assert not ask(knowledge, "loan", question).answered

    fee = "The processing fee for a home loan is Rs 4,200."
    write_pdf(tmp_path / "fees.pdf", "A small locker costs Rs 900 a year.", fee)
    (tmp_path / "broken.pdf").write_bytes(b"%PDF-1.4 and no more")
    cited = [{"text": fee, "source": "fees.pdf", "page": 2}]
    assert ask(knowledge, "loan", question).structured_data["passages"] == cited
    assert ask(knowledge, "loan", "होम लोन की फीस", "hi").structured_data["passages"] == cited
    assert "Rs 900" in ask(knowledge, "support_other", "How much is a locker?").text
    assert not ask(knowledge, "loan", "What is the processing fee for a gold loan?").answered
    assert not ask(knowledge, "loan", "What is the processing fee for a car loan?").answered
    assert not ask(knowledge, "loan", "What documents does a home loan need?").answered
    assert caplog.text.count("Skipped broken.pdf") == 1

    (tmp_path / "fees.pdf").unlink()
    assert not ask(knowledge, "loan", question).answered


def test_a_far_question_does_not_reach_the_reranker(tmp_path):
    write_pdf(tmp_path / "lockers.pdf", "A small locker costs Rs 900 a year.")
    embedder = shared_embedder(Settings().embedding_model)
    folder = KnowledgeFolder(tmp_path, IndexStore(tmp_path, embedder), embedder, reranker=None)
    assert folder.search("Who won the cricket match?") is None


@pytest.mark.parametrize(
    ("change", "accepted"),
    [(("", ""), True), (("7.1", "9.1"), False), ((", not the current one", ""), False)],
)
def test_a_rewording_is_shown_only_if_faithful(fake_ollama, change, accepted):
    fake_ollama.reply = lambda text: text.replace(*change)
    knowledge = Knowledge(Settings(llm="ollama", ollama_host=fake_ollama.host))
    text = ask(knowledge, "investment", "PPF rate").text
    assert "7.1%" in text and "not the current one" in text
    assert ("Reworded by" in text) == accepted
