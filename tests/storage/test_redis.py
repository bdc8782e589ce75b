"""Rate limits that servers share through Redis."""

import sys
from concurrent.futures import ThreadPoolExecutor
from subprocess import run
from unittest.mock import patch

import pytest
import redis
from pydantic import SecretStr

from services.runtime import circuit_breaker
from services.runtime.rate_limit import RateLimitedError, RateLimiter
from services.settings import SettingsError
from tests.support.databases import Redis
from tests.support.faults import frozen, stopped
from tests.support.fixed import ROOT
from tests.support.processes import wait_until

pytestmark = pytest.mark.slow


@pytest.fixture
def server():
    with Redis() as server:
        yield server


def limiter(url, rate="3/hour", **options):
    return RateLimiter(rate, SecretStr(url), **options)


def allowed(limiter, key="asha"):
    try:
        limiter.check(key)
    except RateLimitedError:
        return False
    return True


def test_simultaneous_requests_to_two_servers_get_exactly_the_limit(server):
    both = [limiter(server.url, "10/hour;100/day") for _ in range(2)]
    with ThreadPoolExecutor(8) as pool:
        assert sum(pool.map(allowed, both * 20)) == 10
    with redis.Redis.from_url(server.url) as client:
        assert all(client.ttl(key) > 0 and b"asha" not in key for key in client.scan_iter())
        assert client.dbsize() == 2


def test_purposes_do_not_share_a_count(server):
    chat, public = limiter(server.url, "1/hour", purpose="chat"), limiter(server.url, "1/hour")
    assert [allowed(each) for each in (chat, public, chat, public)] == [True, True, False, False]


def test_without_redis_each_counts_alone_until_it_is_back(server, caplog):
    first, second = limiter(server.url), limiter(server.url)
    assert allowed(first)
    with stopped(server):
        assert [allowed(first) for _ in range(5)] == [True, True, True, False, False]
    assert caplog.text.count("rate_limit_storage_failed") == 1
    wait_until(lambda: allowed(first), "Redis")
    assert [allowed(second) for _ in range(3)] == [True, True, False]


def test_a_redis_that_hangs_is_waited_for_once_and_then_tried_again(server, monkeypatch):
    shared = limiter(server.url, "100/hour")
    assert allowed(shared)
    monkeypatch.setattr(circuit_breaker, "PAUSE_SECONDS", 3600)
    real = redis.Redis.execute_command
    with patch.object(redis.Redis, "execute_command", autospec=True, side_effect=real) as sent:
        with frozen(server.process):
            assert all(allowed(shared) for _ in range(20))
        assert (sent.call_count, shared.degraded) == (1, True)
        later = circuit_breaker.time.monotonic() + 3600
        with patch.object(circuit_breaker, "time") as clock:
            clock.monotonic.return_value = later
            assert allowed(shared) and not shared.degraded


@pytest.mark.parametrize(
    "url",
    ["hunter2", "memory://", "redis://:hunter2/@{host}", "redis://{host}?hunter2=1"],
)
def test_a_wrong_url_is_explained_but_not_quoted_and_the_limit_still_holds(server, url, caplog):
    wrong = limiter(url.format(host=f"127.0.0.1:{server.port}"), "1/hour")
    with pytest.raises(SettingsError, match="PAYAN_REDIS_URL is not a valid URL") as raised:
        wrong.warm()
    assert [allowed(wrong), allowed(wrong)] == [True, False]
    assert "hunter2" not in f"{raised.value} {caplog.text}"


def test_a_missing_driver_names_the_extra(server):
    """In a process of its own, as `limits` remembers the drivers that it has found."""
    code = f"""
import sys; sys.modules["redis"] = None
from pydantic import SecretStr
from services.runtime.rate_limit import RateLimiter
RateLimiter("1/hour", SecretStr("{server.url}")).warm()
"""
    ended = run([sys.executable, "-c", code], cwd=ROOT, capture_output=True, text=True)
    assert "install.py servers" in ended.stderr.splitlines()[-1]
