"""What the docs point to exists, and what exists is in the docs."""

import re
from urllib.parse import unquote, urlsplit

import pytest

from services.settings import Settings
from tests.docs.manual import PAGES, anchors_of, links_of
from tests.support.fixed import ROOT

README, *DOCS = PAGES
SETTINGS = {
    field.validation_alias or f"PAYAN_{name.upper()}"
    for name, field in Settings.model_fields.items()
}

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def targets_of(page):
    """Each relative link, as a file and an anchor."""
    links = map(urlsplit, links_of(page.read_text("utf-8")))
    return [
        ((page.parent / unquote(link.path)).resolve() if link.path else page, link.fragment)
        for link in links
        if not link.scheme
    ]


def exists(path, anchor):
    return path.exists() and (not anchor or anchor in anchors_of(path.read_text("utf-8")))


@each_page
def test_every_link_leads_somewhere(page):
    assert [
        f"{to.name}#{anchor}" for to, anchor in targets_of(page) if not exists(to, anchor)
    ] == []


def test_the_readme_leads_to_every_page():
    linked = {path for path, _anchor in targets_of(README)}
    assert [page.name for page in DOCS if page not in linked] == []


def test_every_setting_is_documented():
    documented = re.findall(r"\w+", (ROOT / "docs" / "configuration.md").read_text("utf-8"))
    assert "PAYAN_HOME" in SETTINGS
    assert SETTINGS - set(documented) == set()


@each_page
def test_every_setting_named_exists(page):
    assert set(re.findall(r"(?<![$\w])PAYAN_[A-Z_]+", page.read_text("utf-8"))) - SETTINGS == set()


def test_every_page_that_the_source_names_exists():
    folders = ("agents", "api", "benchmarks", "data", "pages", "payan", "services", "vectorstore")
    files = [
        path for f in folders for kind in ("py", "toml") for path in ROOT.glob(f"{f}/**/*.{kind}")
    ]
    missing = [
        f"{path.name}: {name}"
        for path in files
        for name, anchor in re.findall(
            r"(?<!/)(docs/[\w-]+\.md)#?([\w-]*)", path.read_text("utf-8")
        )
        if not exists(ROOT / name, anchor)
    ]
    assert missing == []
