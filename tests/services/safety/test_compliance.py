import gc
import sys
from decimal import Decimal
from typing import Any

import pytest
from pydantic import BaseModel

from services.safety.compliance import approve, disclaimers

CARD = "4012 8888 8888 1881"


class Shown(BaseModel):
    text: str = ""
    card_name: list[str] = []
    more: Any = None


@pytest.mark.parametrize(
    "fields",
    [
        {"text": f"Use {CARD}."},
        {"card_name": [CARD]},
        {"more": {"deep": [{"deeper": (CARD,)}]}},
        {"more": Shown(text=CARD)},
        {"more": {CARD: "a key"}},
        {"more": {CARD}},
        {"more": 4012888888881881},
        {"more": 4012888888881881.0},
        {"more": Decimal(4012888888881881)},
    ],
)
def test_a_card_number_in_any_field_is_vetoed(fields):
    assert approve(Shown(**fields)) is None


def test_an_ordinary_value_passes_unchanged():
    shown = Shown(text="4111-****-****-1111", more=[13 / 30, float("inf"), None, Decimal("2.5")])
    assert approve(shown) == shown


def test_promises_are_softened_everywhere_but_in_names():
    promise = "Guaranteed savings"
    approved = approve(Shown(text=promise, card_name=[promise], more={"list": [promise]}))
    assert approved == Shown(text="Savings", card_name=[promise], more={"list": ["Savings"]})


@pytest.mark.parametrize(
    ("remote", "shared", "where"),
    [
        (False, False, "Generated locally. "),
        (False, True, "on the Payan server"),
        (True, False, "another machine"),
        (True, True, "another machine"),
    ],
)
def test_the_third_disclaimer_says_where_the_answer_was_made(remote, shared, where):
    terms, awareness, third = map(str, disclaimers(remote_model=remote, shared_server=shared))
    assert "Terms and conditions" in terms
    assert "awareness-only" in awareness
    assert where in third
    assert ("locally" in third) is not remote


def test_a_text_that_passed_as_a_name_is_still_softened_as_prose():
    promise = "Guaranteed cashback"
    assert approve(Shown(card_name=[promise])).card_name == [promise]
    assert [approve(Shown(text=promise)).text for _ in range(2)] == ["Cashback"] * 2


def test_a_card_number_is_vetoed_however_often_it_is_shown():
    assert [approve(Shown(text=CARD)) for _ in range(3)] == [None] * 3


def test_a_text_is_not_kept():
    secret = " ".join(["my", "own", "words"])
    references = sys.getrefcount(secret)
    approve(Shown(text=secret))
    assert sys.getrefcount(secret) == references


def test_memory_does_not_grow_with_every_new_text():
    texts = 50_000
    gc.collect()
    objects = sys.getallocatedblocks()
    for start in range(0, texts, 1000):
        approve(Shown(more=[f"need {n}" for n in range(start, start + 1000)]))
    gc.collect()
    assert sys.getallocatedblocks() - objects < texts / 2
