import logging
from datetime import date

import pytest
from pydantic import BaseModel, ValidationError

from services.errors import InvalidRequestError, TooLargeError, log_unexpected
from services.language import Language, _, show


@pytest.mark.parametrize("name", ["hi", "HI", " hi-IN", "hi_IN", "Hindi", "हिन्दी", "हिंदी"])
def test_a_language_is_known_by_code_or_name(name):
    assert Language(name) is Language.HINDI


@pytest.mark.parametrize("name", ["fr", "", None, ["ta"]])
def test_an_unknown_language_is_refused_and_reported_in_english(name):
    with pytest.raises(ValueError, match="not a valid Language"):
        Language(name)
    assert Language.or_english(name) is Language.ENGLISH


def test_values_are_shown_in_the_readers_language():
    values = [date(2027, 3, 1), TooLargeError.text, 2]
    assert show(values, Language.ENGLISH) == "1 March 2027, The request is too large., 2"
    assert show(values, Language.HINDI) == "1 मार्च 2027, अनुरोध बहुत बड़ा है।, 2"


def test_untranslated_text_stays_english_and_values_are_not_templates():
    assert _("Hello {name}", name="{name}").render(Language.TAMIL) == "Hello {name}"


def test_an_error_is_reported_in_the_language_asked_for():
    body = TooLargeError().body(Language.TAMIL)
    assert (body["status"], body["error_code"]) == ("error", "TOO_LARGE")
    assert Language.TAMIL.share_of(body["message"]) == 1


class Strict(BaseModel, extra="forbid"):
    ages: list[int] = []


@pytest.mark.parametrize(
    ("body", "field"),
    [({"ages": ["4012 8888 8888 1881"]}, "ages"), ({"4012888888881881": 1}, "[card number]")],
)
def test_an_invalid_request_names_the_field_but_never_a_card(body, field):
    with pytest.raises(ValidationError) as raised:
        Strict.model_validate(body)
    message = str(InvalidRequestError.naming(raised.value.errors()))
    assert message.startswith(f"The field {field} is not valid")
    assert "1881" not in message


def test_an_unexpected_fault_is_logged_without_its_message(caplog):
    typed = "4111-****-****-1111"
    with pytest.raises(ValueError, match="4111") as raised:
        int(typed)
    log_unexpected(logging.getLogger("test"), "parsing", raised.value)
    assert "parsing failed with ValueError" in caplog.text
    assert typed not in caplog.text
