import json

import pytest


@pytest.fixture(autouse=True)
def own_home(tmp_path, monkeypatch):
    monkeypatch.setenv("PAYAN_HOME", str(tmp_path))


def test_a_key_is_printed_once_then_listed_and_revoked(payan):
    added = payan("key", "add", "desk-1", "--role", "analyst", "--org", "north")
    (secret,) = added.out.splitlines()

    listing = payan("key", "list").out
    assert "desk-1  analyst of the organisation north" in listing
    assert secret not in listing + added.err
    assert payan("key", "revoke", listing.split()[0]).status == 0
    (record,) = json.loads(payan("key", "list", "--json").out)["keys"]
    assert (record["role"], bool(record["revoked_at"])) == ("analyst", True)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["add", "a", "--role", "boss"], "boss"),
        (["add", " ", "--role", "admin"], "one line"),
        (["add", "a\nb", "--role", "admin"], "one line"),
        (["add", "a", "--role", "analyst", "--org", "x" * 101], "one line"),
        (["add", "a", "--role", "analyst", "--customer", "asha"], "--role customer"),
        (["add", "a", "--role", "customer", "--customer", "nobody"], "UNKNOWN_CUSTOMER"),
        (["revoke", "nobody"], "UNKNOWN_KEY"),
    ],
)
def test_a_mistake_is_named_and_makes_no_key(payan, arguments, cause):
    run = payan("key", *arguments)
    assert run.status != 0
    assert cause in run.err
    assert "There are no keys" in payan("key", "list").out
