import pytest

from agents.access.gate import Gate
from services.runtime.rate_limit import RateLimitedError
from services.settings import Settings


def gate(**settings):
    return Gate(Settings(**settings), database=pytest.fail, bank=pytest.fail)


@pytest.mark.parametrize(
    ("address", "settings", "wanted"),
    [
        ("127.0.0.1", {}, False),
        ("127.0.0.2", {}, False),
        ("::1", {}, False),
        ("localhost", {}, False),
        ("0.0.0.0", {}, True),
        ("::", {}, True),
        ("192.0.2.7", {}, True),
        ("laptop.test", {}, True),
        (None, {}, True),
        ("127.0.0.1", {"allowed_hosts": "behind-a-proxy.test"}, True),
        ("127.0.0.1", {"auth": "keys"}, True),
        ("0.0.0.0", {"auth": "off"}, False),
    ],
)
def test_keys_are_the_default_once_others_can_reach_the_server(address, settings, wanted):
    made = gate(**settings)
    made.listen_on(address)
    assert made.wants_keys == wanted


@pytest.mark.parametrize(
    ("first", "same", "other"),
    [
        ("192.0.2.7", "::ffff:192.0.2.7", "192.0.2.8"),
        ("2001:db8:0:1::1", "2001:db8:0:1::2", "2001:db8:0:2::1"),
        ("127.0.0.1", None, "192.0.2.8"),
    ],
)
def test_the_public_rate_is_one_for_each_client(first, same, other):
    made = gate(auth="keys", public_rate="1/hour")
    made.count_public(first)
    made.count_public(other)
    with pytest.raises(RateLimitedError):
        made.count_public(same)
