import weakref

from agents.guides.guide import Guide
from agents.guides.shelf import Shelf


def guide(chars):
    return Guide(None, pages=1, blank_pages=(), chars=chars)


def test_the_guide_longest_unused_makes_room():
    shelf = Shelf(most_chars=100)
    first, second = shelf.put(guide(40)), shelf.put(guide(41))
    shelf.get(first)
    third = shelf.put(guide(42))
    assert (shelf.get(first).chars, shelf.get(second), shelf.get(third).chars) == (40, None, 42)


def test_a_guide_goes_with_its_ticket():
    shelf = Shelf(most_chars=100)
    ticket = shelf.put(guide(40))
    held = weakref.ref(shelf.get(ticket))
    assert held()
    del ticket
    assert held() is None
