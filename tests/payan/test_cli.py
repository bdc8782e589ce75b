import pytest


@pytest.mark.parametrize("arguments", [[], ["--help"]])
def test_help_names_the_commands(payan, arguments):
    run = payan(*arguments)
    assert "serve" in run.out + run.err and "benefits" in run.out + run.err


@pytest.mark.parametrize(
    "arguments",
    [
        ["4539148803436467"],
        ["4539-xxxx-xxxx-6467"],
        ["4539...6467"],
        ["4539", "1488", "0343", "6467"],
        ["benefits", "--4539148803436467"],
        ["benefits", "--city"],
        ["serve", "--port", "4539148803436467"],
    ],
)
def test_wrong_usage_is_one_line_with_no_card_digits(payan, arguments):
    run = payan(*arguments)
    assert (run.status, run.out, run.err.count("\n")) == (2, "", 1)
    assert "4539" not in run.err and "6467" not in run.err


def test_a_faulty_setting_is_named(payan, monkeypatch):
    monkeypatch.setenv("PAYAN_LLM", "perhaps")
    run = payan("benefits", "--tier", "Gold")
    assert (run.status, run.err.count("\n")) == (1, 1)
    assert run.err.startswith("INVALID_SETTING: PAYAN_LLM")


def test_an_unforeseen_fault_is_one_line_that_quotes_nothing(payan, monkeypatch):
    monkeypatch.setattr("agents.benefits.finder.Finder.ask", lambda _, ask: int(ask["need"]))
    run = payan("benefits", "--need", "private")
    assert (run.status, run.err.count("\n")) == (1, 1)
    assert "ValueError" in run.err and "private" not in run.err
