import pytest

from agents.sentinel.detection import RulesError, load_rules
from agents.sentinel.detection.rulebook import BUILT_IN, QUERIES
from tests.support.payments_batch import BOOK, pay, run


def edited(folder, old, new):
    path = folder / "rules.toml"
    path.write_text(BUILT_IN.read_text().replace(old, new))
    return path


def test_every_query_is_in_the_built_in_file():
    assert set(BOOK.rules) == {path.stem for path in QUERIES.glob("*.sql")}


def test_another_file_changes_what_is_found(tmp_path):
    book = load_rules(edited(tmp_path, '"IR", "KP"', '"AQ", "KP"'))
    found = run([pay(beneficiary_country="IR"), pay(beneficiary_country="AQ")], book)
    assert [case.transaction_ids for case in found.cases] == [("T1",)]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("weight = 0.9", "weight = 9.0", "rules.sanctions_match.weight"),
        ("weight = 0.9", "weight = ", "line"),
        ("critical = true", "critcal = true", "critcal"),
        ("critical = true", "critical = true\nweak = true", "both weak and critical"),
        ("medium = 0.4", "medium = 0.8", "must rise"),
        ("[rules.pep]", "[rules.pip]", "no rule pip"),
        ('["customer_is_pep"]', '["is_pep"]', "no column is_pep"),
        ("payments = 10", "count = 10", "velocity takes these settings"),
        ("payments = 10", 'payments = ["10"]', "velocity takes these settings"),
        ("payments = 10", "payments = -1", "rules.velocity.settings.payments"),
        ("near_share = 0.9", "near_share = 90", "at most 1"),
        ('"IR"', '"Iran"', "two capital letters"),
    ],
)
def test_a_faulty_file_is_refused_with_the_cause(tmp_path, old, new, cause):
    with pytest.raises(RulesError, match=cause):
        load_rules(edited(tmp_path, old, new))


def test_a_missing_file_is_refused_without_its_path(tmp_path):
    with pytest.raises(RulesError, match="cannot be read") as caught:
        load_rules(tmp_path / "absent.toml")
    assert "absent" not in str(caught.value)
