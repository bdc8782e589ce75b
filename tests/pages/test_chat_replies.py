"""How the chat page reads a stored reply."""

from string import Formatter

import pytest
from babel.messages.pofile import read_po

from pages.screens.chat.reply_language import language_of
from pages.screens.chat.reply_text import beside_card
from services.bundled import DATA
from services.language import Language, Text, _


@pytest.mark.parametrize(
    ("reply", "language"),
    [
        ("Your reminders are: किराया देना; மின் கட்டணம்", "en"),
        ("Shall I delete this reminder: வாடகை?", "en"),
        ("I found none that fits “किराया”, and changed nothing.", "en"),
        ("आपके रिमाइंडर ये हैं: " + "pay the water bill; " * 20, "hi"),
        ("உங்கள் நினைவூட்டல்கள்: किराया देना है", "ta"),
        ("shop@sandbox को ₹500 भेजने के लिए तैयार हूँ।", "hi"),
        ("“pay the rent” से कुछ नहीं मिला।", "hi"),
        ("Bank of Baroda Eterna: ஒவ்வொரு ₹100-க்கும்", "ta"),
        ("", "en"),
    ],
)
def test_a_customers_words_do_not_decide_its_language(reply, language):
    assert language_of(reply) == language


@pytest.mark.parametrize("language", Language)
def test_no_wording_about_a_reminder_is_mistaken_for_the_reminders_language(language):
    theirs = "किराया देना" if language is Language.ENGLISH else "pay the water bill"
    with (DATA / "locales" / "hi" / "assistant.po").open("rb") as file:
        templates = [each.id for each in read_po(file) if "{text" in each.id]
    assert templates
    for template in templates:
        names = [name for _text, name, *_rest in Formatter().parse(template) if name]
        values = {name: theirs if name.startswith("text") else "5" for name in names}
        assert language_of(Text(template, values).render(language)) is language, template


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
