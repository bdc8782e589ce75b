"""The language of a reply to a message that was sent on a page."""

import pytest

from agents.assistant.messages import ChatRequest
from services.language import Language
from tests.support.chat import Chat


@pytest.fixture(scope="module")
def chat(tmp_path_factory, finder):
    return Chat(tmp_path_factory.mktemp("chat"), finder)


def test_hindi_and_tamil_win_over_the_page_until_it_is_switched(chat):
    for page, message, clicked, expected in [
        ("en", "मीना को पैसे भेजो", False, "hi"),
        ("en", "500 rupees", False, "hi"),
        ("en", "Tell me about the home loan", True, "hi"),
        ("ta", "Meena", False, "ta"),
        ("ta", "mera balance kitna hai", False, "hi"),
        ("ta", "ok", False, "hi"),
        ("ta", "What is my balance?", False, "ta"),
        ("en", "என் இருப்பு என்ன?", True, "en"),
        ("en", "en balance evvalavu irukku", False, "ta"),
        ("en", "What is my balance?", False, "en"),
    ]:
        request = ChatRequest(message=message, session_id="page")
        reply = chat.assistant.chat(request, page_language=Language(page), clicked=clicked)
        assert reply.language == expected, (page, message)


def test_a_language_named_in_the_request_wins_over_the_message(chat):
    assert chat.say("मेरा बैलेंस कितना है?", language="en").language == "en"
