import weakref

from agents.document_qa.document import Document, Upload
from agents.document_qa.open_documents import OpenDocuments


def guide(chars, pdf=None):
    return Document(None, None, pages=1, blank_pages=(), chars=chars, pdf=pdf)


def test_the_guide_longest_unused_makes_room():
    open_documents = OpenDocuments(most_chars=100)
    first, second = open_documents.put(guide(40)), open_documents.put(guide(41))
    open_documents.get(first)
    third = open_documents.put(guide(42))
    assert (
        open_documents.get(first).chars,
        open_documents.get(second),
        open_documents.get(third).chars,
    ) == (40, None, 42)


def test_the_bytes_of_pdfs_are_bounded_too():
    open_documents = OpenDocuments(most_chars=100, most_bytes=10)
    tickets = [open_documents.put(guide(1, b"%PDF")) for _ in range(3)]
    assert [bool(open_documents.get(ticket)) for ticket in tickets] == [False, True, True]


def test_no_password_or_content_shows_in_a_repr():
    assert "secret" not in repr((Upload("a.pdf", b"secret", "secret"), guide(1, b"secret")))


def test_a_guide_goes_with_its_ticket():
    open_documents = OpenDocuments(most_chars=100)
    ticket = open_documents.put(guide(40))
    held = weakref.ref(open_documents.get(ticket))
    assert held()
    del ticket
    assert held() is None
