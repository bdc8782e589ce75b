import sys

import pytest

from services.runtime.long_jobs import giving_way


def test_turns_stay_short_until_the_last_of_two_overlapping_jobs_ends():
    usual = sys.getswitchinterval()
    first, second = giving_way(), giving_way()
    first.__enter__()
    with second:
        first.__exit__(None, None, None)
        assert sys.getswitchinterval() < usual
    assert sys.getswitchinterval() == usual


def test_a_job_that_fails_gives_the_usual_turns_back():
    usual = sys.getswitchinterval()

    @giving_way()
    def job():
        raise ValueError(sys.getswitchinterval() < usual)

    for _ in range(2):
        with pytest.raises(ValueError, match="True"):
            job()
    assert sys.getswitchinterval() == usual
