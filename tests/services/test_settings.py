from pathlib import Path

import pytest

from services.settings import LOOPBACK_NAMES, SettingsError, load_settings


@pytest.fixture
def load(monkeypatch):
    def with_variables(**variables):
        for name, value in variables.items():
            monkeypatch.setenv(name, value)
        return load_settings()

    return with_variables


def test_empty_variables_give_the_private_defaults(load):
    settings = load(PAYAN_LLM="", PAYAN_CATALOGUE="", PAYAN_ALLOWED_HOSTS="", OLLAMA_HOST="")
    assert (settings.llm, settings.model, settings.translation_model) == ("auto", "llama3.2", None)
    assert (settings.catalogue, settings.ollama_host) == (None, "127.0.0.1:11434")
    assert not settings.serves_others


def test_values_are_read_as_people_write_them(load):
    settings = load(PAYAN_CATALOGUE="~/offers.csv", PAYAN_LLM="OFF ", OLLAMA_HOST=":1")
    assert settings.catalogue == Path.home() / "offers.csv"
    assert (settings.llm, settings.ollama_host) == ("off", ":1")


@pytest.mark.parametrize(
    ("value", "names"),
    [
        ("192.0.2.7", {"192.0.2.7"}),
        ("Laptop.local:8501, 192.0.2.7;b", {"laptop.local", "192.0.2.7", "b"}),
        ("[2001:db8::1]:8501 2001:db8::2", {"2001:db8::1", "2001:db8::2"}),
        ("http://192.0.2.7:8501/ https://payan.example/app", {"192.0.2.7", "payan.example"}),
        ("localhost:8501,", set()),
    ],
)
def test_allowed_hosts_are_added_to_loopback(load, value, names):
    settings = load(PAYAN_ALLOWED_HOSTS=value)
    assert settings.allowed_hosts == LOOPBACK_NAMES | names
    assert settings.serves_others is bool(names)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("PAYAN_LLM", "maybe"),
        ("PAYAN_LLM_DEADLINE", "soon"),
        ("PAYAN_LLM_DEADLINE", "-1"),
        ("PAYAN_LLM_DEADLINE", "+inf"),
        ("PAYAN_CATALOGUE", "~nobody-by-this-name/offers.csv"),
    ],
)
def test_a_bad_value_is_reported_by_its_variable(load, name, value):
    with pytest.raises(SettingsError, match=f"^{name} is not valid") as raised:
        load(**{name: value})
    assert value not in str(raised.value)
