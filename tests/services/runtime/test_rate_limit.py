from concurrent.futures import ThreadPoolExecutor

import pytest

from services.runtime.rate_limit import RateLimitedError, RateLimiter


def allowed(limiter, key="asha"):
    try:
        limiter.check(key)
    except RateLimitedError:
        return False
    return True


def test_the_fullest_window_says_when_to_retry_and_others_are_not_affected():
    limiter = RateLimiter("5/minute;2/hour")
    assert allowed(limiter) and allowed(limiter)
    with pytest.raises(RateLimitedError) as refused:
        limiter.check("asha")
    assert refused.value.status == 429
    assert 60 < int(refused.value.headers["Retry-After"]) <= 3600
    assert allowed(limiter, "vikram")


def test_a_refused_request_does_not_count_against_the_longer_window():
    limiter = RateLimiter("3/day;1/hour")
    assert [allowed(limiter) for _ in range(5)] == [True, False, False, False, False]
    with pytest.raises(RateLimitedError) as refused:
        limiter.check("asha")
    assert refused.value.seconds <= 3600


def test_simultaneous_requests_get_exactly_the_limit():
    with ThreadPoolExecutor(8) as pool:
        assert sum(pool.map(allowed, [RateLimiter("10/hour")] * 40)) == 10
