"""Every marked string has a translation in each language, with the same values and figures."""

from string import Formatter

import pytest
from babel.messages.extract import extract_from_dir

from services.amounts.figures import figures
from services.language import Language, translations
from tests.support.fixed import ROOT

FOLDERS = ["agents", "api", "pages", "payan", "services", "vectorstore"]
METHODS = [("**.py", "python"), ("**.html", "jinja2.ext:babel_extract")]

each_language = pytest.mark.parametrize(
    "language", [each for each in Language if each is not Language.ENGLISH]
)


@pytest.fixture(scope="module")
def marked():
    """Each string marked with `_` or `t`, and a file that uses it."""
    return {
        message: f"{folder}/{path}"
        for folder in FOLDERS
        for path, _line, found, *_ in extract_from_dir(
            ROOT / folder, METHODS, {"**.html": {"silent": "false"}}, {"_": (1,), "t": (1,)}
        )
        if (message := found if isinstance(found, str) else found[0])
    }


def placeholders(template):
    return {name for _text, name, _spec, _conversion in Formatter().parse(template) if name}


@each_language
def test_every_marked_string_is_translated(marked, language):
    assert "Most worth using" in marked, "templates were not searched"
    missing = [
        f"{path}: {text}" for text, path in marked.items() if text not in translations(language)
    ]
    assert not missing, "\n".join(missing)


@each_language
def test_no_translation_is_left_unused(marked, language):
    assert translations(language).keys() - marked.keys() == set()


@each_language
def test_translations_keep_placeholders_and_figures(language):
    for english, translated in translations(language).items():
        assert placeholders(translated) == placeholders(english), english
        assert figures(translated) == figures(english), english
        assert language.share_of(translated) > 0, english
