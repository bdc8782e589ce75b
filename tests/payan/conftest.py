from typing import NamedTuple

import pytest

from payan.cli import main


class Run(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture
def payan(monkeypatch, capsys):
    """Runs the command in this process, which has the embedder loaded already."""

    def run(*arguments):
        monkeypatch.setattr("sys.argv", ["payan", *arguments])
        with pytest.raises(SystemExit) as stopped:
            main()
        return Run(stopped.value.code or 0, *capsys.readouterr())

    return run
