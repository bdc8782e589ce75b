import tempfile

import pytest

from services import bounds
from tests.support.guides import LOUNGE, MARKDOWN, SCHEDULE, guide_pdf

VISITS = "How many lounge visits do I get?"


def ask(client, content, *questions, name="guide.pdf", **fields):
    data = {"question": list(questions), **fields}
    return client.post("/api/guides/ask", files={"file": (name, content)}, data=data)


def test_each_question_is_answered_in_order_with_pages(client):
    reply = ask(client, guide_pdf(), VISITS, "Is there a golf programme?").json()
    lounge, golf = reply["answers"]
    assert (lounge["question"], lounge["answered"], lounge["answer"]) == (VISITS, True, LOUNGE)
    assert lounge["passages"][0]["page"] == 2 and len(lounge["passages"]) <= 3
    assert not golf["answered"] and golf["passages"] == []
    assert reply["trace"][-1]["agent"] == "compliance" and len(reply["disclaimers"]) == 3


def test_one_request_never_sees_anothers_document(client):
    assert ask(client, MARKDOWN, VISITS, name="a.md").json()["answers"][0]["answered"]
    other = ask(client, b"The annual fee is Rs. 500.", VISITS, name="a.md")
    assert not other.json()["answers"][0]["answered"]


def test_a_large_upload_is_not_spooled_to_disk(client, monkeypatch):
    spooled = []
    monkeypatch.setattr(tempfile.SpooledTemporaryFile, "rollover", lambda file: spooled.append(1))
    reply = ask(client, b" " * (2 * bounds.MB), VISITS)
    assert reply.json()["error_code"] == "DOCUMENT_EMPTY" and not spooled


@pytest.mark.parametrize("route", ["ask", "extract"])
def test_text_in_place_of_a_file_is_refused_in_plain_words(client, route):
    reply = client.post(f"/api/guides/{route}", data={"question": VISITS, "file": "hello"})
    assert reply.json()["message"] == "The field file is not valid: it must be an uploaded file."


def test_a_refusal_names_its_cause_in_the_language_asked_for(client):
    reply = ask(client, guide_pdf(password="secret"), VISITS, language="hi-IN")
    assert (reply.status_code, reply.json()["error_code"]) == (422, "DOCUMENT_ENCRYPTED")
    assert reply.json()["status"] == "error" and "पासवर्ड" in reply.json()["message"]


@pytest.mark.parametrize(
    "sent",
    [
        {"data": {"question": VISITS}},
        {"data": {"question": VISITS, "file": "text"}},
        {"files": {"file": ("a.md", MARKDOWN)}},
        {"files": [("file", ("a.md", MARKDOWN))] * 2, "data": {"question": VISITS}},
        {"json": {"question": VISITS}},
    ],
)
def test_a_request_needs_one_file_and_a_question(client, sent):
    reply = client.post("/api/guides/ask", **sent)
    assert (reply.status_code, reply.json()["error_code"]) == (422, "INVALID_REQUEST")


def test_the_reply_names_an_encoding_that_is_not_unicode(client):
    text = "The card’s annual fee is £25."
    assert ask(client, text.encode(), VISITS, name="a.txt").json()["notices"] == []
    (notice,) = ask(client, text.encode("cp1252"), VISITS, name="a.txt").json()["notices"]
    assert "Windows-1252" in notice


def extract(client, content, name="guide.pdf", **fields):
    return client.post("/api/guides/extract", files={"file": (name, content)}, data=fields)


def test_facts_are_drafted_with_their_quotes_and_pages_and_no_model(client, monkeypatch):
    monkeypatch.delattr("vectorstore.passages.PassageIndex.build")
    facts = extract(client, guide_pdf()).json()["facts"]
    lounge = next(fact for fact in facts if fact["kind"] == "lounge")
    assert (lounge["page"], "4" in lounge["summary"], LOUNGE in lounge["quote"]) == (2, True, True)
    assert set(lounge) == {"kind", "summary", "quote", "headings", "page", "cards", "topic"}


def test_the_facts_of_one_card_among_many_can_be_asked_for(client):
    reply = extract(client, SCHEDULE.encode(), name="a.md", card="Egret").json()
    fees = " ".join(fact["summary"] for fact in reply["facts"] if "nnual" in fact["summary"])
    assert "1,999" in fees and "4,999" not in fees and len(reply["subject"]["cards"]) == 4


@pytest.mark.parametrize(
    ("password", "code"), [("secret", None), ("Secret", "DOCUMENT_WRONG_PASSWORD")]
)
def test_a_locked_pdf_opens_with_its_password_which_is_never_sent_back(client, password, code):
    locked = guide_pdf(password="secret")
    for reply in (
        ask(client, locked, VISITS, password=password),
        extract(client, locked, password=password),
    ):
        assert reply.json()["error_code"] == code and password not in reply.text


def test_a_card_that_the_document_lacks_is_refused_with_those_that_it_has(client):
    reply = extract(client, SCHEDULE.encode(), name="a.md", card="Albatross")
    assert reply.status_code == 422 and "Heron Egret" in reply.json()["message"]
