"""How the chat page reads a stored reply."""

import pytest

from pages.screens.chat.reply_text import beside_card
from services.language import Language, _


@pytest.mark.parametrize("language", Language)
def test_a_list_is_left_to_its_card_unless_a_payment_comes_between(language):
    lead_in = _("Your mandates are: {texts}", texts="").render(language)
    reply, card = f"No. {lead_in}Meena, ₹5; Priya, ₹6", {"type": "mandates"}
    assert beside_card(reply, card, language, newest=True) == f"No. {lead_in.strip()}"
    assert beside_card(reply, {}, language, newest=True) == reply
    offer = f"{reply}\n\nShall we go on?"
    assert beside_card(offer, card, language, newest=True) == offer


def test_numbered_options_are_left_to_their_buttons_and_later_get_a_line_each():
    reply = "Which one? (1) rent (2 May) (2) rent"
    card = {"type": "choice", "options": [{"label": "rent (2 May)"}, {"label": "rent"}]}
    assert beside_card(reply, card, Language.ENGLISH, newest=True) == "Which one?"
    earlier = beside_card(reply, card, Language.ENGLISH, newest=False)
    assert earlier.splitlines() == ["Which one?", "(1) rent (2 May)", "(2) rent"]
