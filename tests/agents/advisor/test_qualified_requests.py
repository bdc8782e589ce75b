"""Each part of a request is either used or reported as not used."""

import pytest

from agents.advisor.advisor import Advisor
from agents.advisor.consultation import Consultation
from services.language import Language
from services.settings import Settings

UNUSED = "I could not take this into account"
ADULT = "I am 28, salaried, 45k a month."


@pytest.fixture(scope="module")
def ask(home):
    advisor = Advisor(Settings())

    def last_advice(*messages, language=Language.ENGLISH):
        consultation = Consultation()
        for message in messages:
            advice = advisor.reply(message, consultation, language=language)
            consultation = Consultation.model_validate_json(advice.consultation.model_dump_json())
        return advice

    return last_advice


def types(advice):
    return {product["type"] for product in advice.structured_data["products"]}


def names(advice):
    return [product["name"] for product in advice.structured_data["products"]]


@pytest.mark.parametrize(
    "wording",
    [
        "show deposits except {}",
        "I don't want {}, show me deposits",
        "{} के अलावा जमा योजनाएँ दिखाओ",
        "mujhe {} nahi chahiye, koi aur deposit dikhao",
        "{} தவிர வேறு சேமிப்பு திட்டங்களைக் காட்டு",
        "{} venam, vera deposit kaatunga",
    ],
)
@pytest.mark.parametrize("product", ["FD", "PPF", "NSC", "RD"])
def test_what_is_ruled_out_is_left_out_and_read_back(ask, wording, product):
    advice = ask(wording.format(product))
    assert names(advice) and not any(f"({product})" in name for name in names(advice))
    assert "I left out" in advice.response and UNUSED not in advice.response


def test_limits_add_up_until_the_subject_changes(ask):
    said = ["show deposits except FD", "not RD either", "for 2 years"]
    assert types(ask(*said)) == {"savings_account"}
    assert "I left out" not in ask(*said, "show me credit cards").response


def test_a_word_is_a_tier_only_among_cards(ask):
    assert "Gold" not in str(names(ask("show credit cards except gold")))
    assert "Visa Gold" not in ask("show me a loan without gold").response


def test_a_denied_comparison_is_not_made(ask):
    assert ask("Don't compare them, just list the savings accounts").intent == "explore"


@pytest.mark.parametrize(
    ("messages", "unused"),
    [
        (["Show me savings accounts for NRIs"], "for NRIs"),
        (["credit cards with no annual fee and lounge access"], "lounge access"),
        (["I am 30. Show deposits above 8%"], "above 8%"),
        (["compare deposits with no lock-in"], "with no lock-in"),
        (["महिलाओं के लिए बचत खाते दिखाओ"], "महिलाओं के लिए"),
        (["பெண்களுக்கான சேமிப்புக் கணக்குகளைக் காட்டு"], "பெண்களுக்கான"),
        (["show deposit products", "only for women"], "only for women"),
    ],
)
def test_a_condition_that_cannot_be_used_is_quoted(ask, messages, unused):
    assert f"{UNUSED}: “{unused}”." in ask(*messages).response


@pytest.mark.parametrize(
    "messages",
    [
        ["Could you please tell me which credit cards I can get?"],
        [f"{ADULT} Which savings account would be good for me?"],
        ["I am Muslim, show me only Shariah-compliant products"],
        ["I am Hindu and want deposit products that are not Islamic"],
        ["Am I eligible for a credit card?", "I turned 28 on Tuesday"],
        ["मेरी उम्र 35 है और सैलरी 60 हज़ार महीना है, मेरे लिए कौन सा क्रेडिट कार्ड अच्छा रहेगा?"],
        ["எனக்கு 30 வயது, மாத சம்பளம் 50000, எனக்கு ஏற்ற சேமிப்புக் கணக்கு எது?"],
    ],
)
def test_mere_phrasing_is_not_reported(ask, messages):
    assert UNUSED not in ask(*messages).response


@pytest.mark.parametrize("language", list(Language))
def test_a_scheme_for_a_girl_is_not_suggested_to_an_adult_and_says_why(ask, language):
    advice = ask(f"{ADULT} Compare Sukanya Samriddhi and PPF", language=language)
    assert advice.structured_data["recommended"] == "Public Provident Fund (PPF)"
    assert advice.eligible_products == ["Public Provident Fund (PPF)"]
    assert "10" in advice.structured_data["reason"]


@pytest.mark.parametrize(
    ("child", "is_suggested"),
    [
        ("for my daughter, she is 6", True),
        ("मेरी 7 साल की बेटी के लिए", True),
        ("en magalukku, avalukku 5 vayasu", True),
        ("for my 12 year old daughter", False),
        ("for my 4 year old son", False),
    ],
)
def test_it_is_suggested_for_a_girl_under_10_with_that_condition(ask, child, is_suggested):
    advice = ask(ADULT, f"compare Sukanya and PPF {child}")
    assert advice.structured_data["recommended"].startswith("Sukanya") == is_suggested
    assert "only for a girl under 10" in advice.response
    assert advice.structured_data["profile"]["age"] == 28


def test_another_persons_details_decide_for_them_and_not_for_the_customer(ask):
    said = [ADULT, "Can my wife get a credit card? She is 31, salaried, and earns 20000 a month"]
    assert not ask(*said).eligible_products
    assert ask(*said, "what about me?").eligible_products


def test_an_opening_amount_or_an_age_that_is_not_met_is_shown_apart(ask):
    poor = ask(f"{ADULT} I have 500 to deposit. Am I eligible for a savings account?")
    assert poor.eligible_products == ["Neem Everyday Savings"]
    assert "Out of reach: Neem Savings Plus. Not met: ₹25,000 to open it." in poor.response
    (pension,) = ask("I am 75. Am I eligible for NPS?").structured_data["assessments"]
    assert (pension["status"], pension["out_of_reach"]) == ("not_eligible", True)


def test_every_kind_that_was_named_is_compared_and_none_wins(ask):
    advice = ask("Compare FD, personal loan and credit card")
    assert types(advice) == {"fixed_deposit", "personal_loan", "credit_card"}
    assert advice.structured_data["recommended"] is None
    assert "suggestion is" not in advice.response


@pytest.mark.parametrize(
    "question",
    [
        "I'm 17 and have 300 rupees, which account can I open?",
        "what accounts am I eligible for?",
        "which type of account can I get?",
        "मैं कौन सा खाता खोल सकता हूँ?",
        "main kaunsa account khol sakti hoon",
        "நான் எந்தக் கணக்கு தொடங்க முடியும்?",
    ],
)
def test_a_question_on_which_account_leaves_the_last_products_behind(ask, question):
    profile = f"{ADULT} I can deposit 2 lakh."
    advice = ask(profile, "Which is better, a fixed deposit or a personal loan?", question)
    assert "Neem Everyday Savings" in advice.response
    assert advice.response == ask(profile, question).response
