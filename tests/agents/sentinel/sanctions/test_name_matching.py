import pytest

from agents.sentinel.sanctions import Screener
from agents.sentinel.sanctions.entries import Entry, SanctionsList


def screener(*names, is_person=True):
    entries = [Entry(str(number), name, is_person) for number, name in enumerate(names)]
    return Screener([SanctionsList("Test", entries)])


@pytest.mark.parametrize(
    ("given", "listed"),
    [
        ("Nicolas Maduro", "MADURO MOROS, Nicolas"),
        ("Dr. Renée Østravik", "OSTRAVIK, Renee"),
        ("Casimir Tranovek", "Casimir Tarnovek"),
        ("Casimr Tarnovec", "Casimir Tarnovek"),
        ("C. Tarnovek", "Casimir Tarnovek"),
        ("CasimirTarnovek", "Casimir Tarnovek"),
        ("Casimir Jon Tarnovek", "Casimir Tarnovek"),
        ("Казимир Тарновек", "Casimir Tarnovek"),
        ("Muhammad Husain Qarvani", "Mohammed Hussein Karvani"),
        ("Youssef Abdulrahman Darvi", "AL-DARVI, Yusuf Abd al-Rahman"),
        ("Dol, Nam Se", "NAM SE DOL"),
        ("Nam U Dol", "NAM SU DOL"),
    ],
)
def test_the_same_person_matches(given, listed):
    assert screener(listed).screen(given)


@pytest.mark.parametrize(
    ("given", "listed"),
    [
        ("George Bush", "HABBASH, George"),
        ("Casimir", "Casimir Tarnovek"),
        ("Tarnovek", "Casimir Tarnovek"),
        ("Helena Tarnovek", "Casimir Tarnovek"),
        ("Casimir Petrovich Tarnovek", "Casimir Olegovich Tarnovek"),
        ("Orin Zhang", "Orin Kang"),
        ("C. T.", "Casimir Tarnovek"),
        ("", "Casimir Tarnovek"),
        ("?!", "Casimir Tarnovek"),
    ],
)
def test_another_person_does_not(given, listed):
    assert not screener(listed).screen(given)


@pytest.mark.parametrize(
    ("given", "listed", "matches"),
    [
        ("Velmora Limited Liability Company", "VELMORA L.L.C.", True),
        ("Velmora Shiping", "THE VELMORA SHIPPING CO., LTD.", True),
        ("1st Velmora Bank", "First Velmora Bank", True),
        ("emma daniels", "EMMA LLC", False),
        ("BELLETECH CORP", "11420 CORP.", False),
        ("Velmora Foods Ltd", "Velmora Shipping Ltd", False),
        ("Global Trading LLC", "Velmora Global Trading LLC", False),
        ("Ltd", "Velmora Ltd", False),
    ],
)
def test_businesses_match_on_more_than_their_legal_form(given, listed, matches):
    assert bool(screener(listed, is_person=False).screen(given)) is matches


def test_the_closest_entry_comes_first():
    found = screener("Casimir Tarnovik", "Helena Brandt", "TARNOVEK, Casimir").screen(
        "casimir tarnovek"
    )
    assert [match.id for match in found] == ["2", "0"]
    assert found[0].score == 1 > found[1].score
