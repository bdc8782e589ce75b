"""A wrong example has to fail, or running the examples would prove nothing."""

import pytest

from tests.docs.manual import anchors_of, blocks_of
from tests.docs.reader import Reader
from tests.support.outside_servers import json_service


@pytest.fixture(scope="module")
def follow(tmp_path_factory):
    with json_service(status=404) as service:
        reader = Reader(tmp_path_factory.mktemp("page"), service.url.rpartition(":")[2])
        yield lambda *blocks: reader.follow(blocks_of("".join(f"```{b}\n```\n" for b in blocks)))


def test_files_variables_and_names_last_for_the_page(follow):
    follow(
        'csv title="a.csv"\none,two',
        "sh\nword=$(cut -d, -f2 a.csv)",
        'console\n$ echo "$word and more"\ntwo ... more\n$ curl -d 1 localhost:8501\n"ok"',
        "python\nsize = len(open('a.csv').read())",
        "python\n>>> size\n8",
        'sh skip="fails"\nexit 1',
    )


@pytest.mark.parametrize(
    ("block", "cause"),
    [
        ("sh\nfalse | cat\necho on", "Exited with 1"),
        ("sh\ncurl -d 1 localhost:8501", "404"),
        ("sh\nmake run", "not found"),
        ("sh\npayan serve", "skip="),
        ('sh skip=""\nexit 3', "Exited with 3"),
        ("console\n$ echo one\ntwo", "echo one"),
        ("console\n$ echo one two\none", "echo one"),
        ("console\n$ exit 1\n...", "exit 1"),
        ("console\necho one", "begins with"),
        ("python\n>>> 1 + 1\n3", "Expected"),
        ("toml\na = 1", "title="),
        ('csv title="b.csv"\na', "Nothing reads"),
        ('diff title="services/amounts/money.py"\n no such line\n+more', "must hold this once"),
    ],
)
def test_a_wrong_example_fails(follow, block, cause):
    with pytest.raises(AssertionError, match=cause):
        follow(block)


def test_anchors_are_those_that_github_makes():
    page = "# `POST /benefits`\n## It's on, or off\n## Limits\n## Limits\n"
    assert anchors_of(page) == {"post-benefits", "its-on-or-off", "limits", "limits-1"}
