import pytest

from tests.support.chance_digits import less_chance_digits


@pytest.mark.parametrize(
    "chance",
    [
        "// 0b1c2d3e-4f5a-4f2f-aa5a-15678bdd0d7c</script>",
        "wallet_card_0b1c2d3e4f5a4f2faa5a15678bdd0d7c",
        "<Wallet object at 0x7f0e5678ed60>",
        "http://127.0.0.1:45678",
        "Started server process [5678]",
    ],
)
def test_digits_of_chance_go(chance):
    assert "5678" not in less_chance_digits(chance)


@pytest.mark.parametrize(
    "leak", ["4111-1234-5678-1111", "4111123456781111" * 2, "ending 5678", "card=4111%2A5678"]
)
def test_a_cards_digits_stay(leak):
    assert less_chance_digits(leak) == leak
