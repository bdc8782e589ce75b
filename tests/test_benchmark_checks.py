"""A benchmark's own checks must be able to fail, and its workload must not flatter a cache."""

from itertools import islice

import pytest

from agents.benefits.request import BenefitsRequest
from benchmarks.visitors import Visitor, leaks
from benchmarks.workload import fresh_needs, mixed_requests


def test_no_need_is_repeated_even_once_it_has_been_cleaned():
    needs = [BenefitsRequest(need=need).need for need in fresh_needs()]
    assert len(set(needs)) == len(needs) > 15_000


@pytest.mark.parametrize("share", [0, 0.5, 1])
def test_the_share_of_requests_with_a_need_is_the_one_asked_for(share):
    requests = islice(mixed_requests(share), 1000)
    assert sum("need" in request for request in requests) == pytest.approx(1000 * share, abs=50)


def sent_their_own(count):
    visitors = [Visitor(number, page=None) for number in range(count)]
    for visitor in visitors:
        visitor.received += " ".join(visitor.secrets.values()).encode()
    return visitors


def test_another_visitors_input_is_reported():
    visitors = sent_their_own(20)
    assert leaks(visitors) == []
    visitors[3].received += visitors[12].secrets["card"].encode()
    assert leaks(visitors) == ["Visitor 3 was sent visitor 12's card"]


def test_frames_that_cannot_be_read_do_not_pass_for_privacy():
    with pytest.raises(AssertionError, match="own"):
        leaks([Visitor(1, page=None)])
