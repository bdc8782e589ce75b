import weakref

from agents.document_qa.document import Document
from agents.document_qa.open_documents import OpenDocuments


def guide(chars):
    return Document(None, pages=1, blank_pages=(), chars=chars)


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


def test_a_guide_goes_with_its_ticket():
    open_documents = OpenDocuments(most_chars=100)
    ticket = open_documents.put(guide(40))
    held = weakref.ref(open_documents.get(ticket))
    assert held()
    del ticket
    assert held() is None
