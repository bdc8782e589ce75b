"""A model may change the wording of an answer, and nothing else."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from services.bounds import MODEL_CALLS_IN_FLIGHT
from tests.support.answers import DEMO_CLASSIC, noticed, shown, step
from tests.support.processes import free_port, wait_until

LOUNGE = {
    "title": "Airport lounge",
    "description": "You get 2 free lounge visits a quarter.",
    "conditions": "guests are not included; spend ₹5,000 in the previous quarter",
    "how_to_use": "Show your card at the lounge desk.",
}
DRAFT = (
    "You get 2 free lounge visits a quarter. To qualify: spend ₹5,000 in the previous quarter; "
    "guests are not included. Show your card at the lounge desk."
)
FAITHFUL = (
    "Spend ₹5,000 in the previous quarter and you get 2 free lounge visits a quarter. "
    "Guests are not included. Just show your card at the lounge desk."
)
TAMIL = (
    "முந்தைய காலாண்டில் ₹5,000 செலவிட்டால், காலாண்டுக்கு 2 முறை ஓய்வறையை இலவசமாகப் "
    "பயன்படுத்தலாம். விருந்தினர்களுக்கு அனுமதி இல்லை. முகப்பில் உங்கள் கார்டைக் காட்டுங்கள்."
)


@pytest.fixture
def with_model(make_finder, fake_ollama):
    fake_ollama.models.append("translator:latest")
    return lambda **more: make_finder(**{"llm": "auto", "ollama_host": fake_ollama.host} | more)


@pytest.fixture
def answer_of(catalogue_of):
    def ask(finder, language="en", row=LOUNGE, **options):
        request = {"card_tier": "Signature", "preferred_language": language}
        return finder.ask(request, catalogue=catalogue_of(row), **options).answer

    return ask


def assert_only_the_rewording_was_lost(answer, why):
    top = answer.recommended_benefit
    assert (answer.status, top.explanation, top.wording) == ("success", DRAFT, "catalogue")
    assert why in top.wording_note and answer.notices == [top.wording_note]


def test_a_faithful_rewording_is_shown_and_labelled(with_model, answer_of, fake_ollama):
    fake_ollama.reply = lambda _: f'"{FAITHFUL}"'
    top = answer_of(with_model()).recommended_benefit
    assert (top.explanation, top.wording) == (FAITHFUL, "model")
    assert "Reworded by llama3.2" in top.wording_note
    [request] = fake_ollama.requests
    assert (request["model"], request["messages"][-1]["content"]) == ("llama3.2", DRAFT)


@pytest.mark.parametrize(
    ("reply", "reason"),
    [
        (FAITHFUL.replace("5,000", "500"), "500 INR"),
        (FAITHFUL.replace("₹", "$"), "5000 USD"),
        (FAITHFUL + " Valid until 2027.", "2027"),
        (FAITHFUL.replace("the lounge desk", "the Marriott lounge desk"), "marriott"),
        (FAITHFUL.replace("Guests are not included. ", ""), "guests are not included"),
        (FAITHFUL.replace("not included", "included"), "guests are not included"),
        ("You get 2 free lounge visits a quarter. Guests are not included.", "5000 INR"),
        ("Sure!", "drops"),
    ],
)
def test_an_unfaithful_rewording_is_rejected_with_its_reason_in_the_trace(
    with_model, answer_of, fake_ollama, reply, reason
):
    fake_ollama.reply = lambda _: reply
    answer = answer_of(with_model())
    assert_only_the_rewording_was_lost(answer, "did not match the source")
    traced = step(answer, "explanation").output
    assert traced["rejected_wording"] == reply and reason in traced["reason"]


def test_a_card_number_from_the_model_is_shown_nowhere(with_model, answer_of, fake_ollama):
    fake_ollama.reply = lambda _: f"{FAITHFUL} Use 4539 1488 0343 6467."
    answer = answer_of(with_model())
    assert_only_the_rewording_was_lost(answer, "did not match the source")
    assert "6467" not in shown(answer)


def test_a_promise_from_the_model_is_softened(with_model, answer_of, fake_ollama):
    fake_ollama.reply = lambda _: FAITHFUL.replace("you get", "you will definitely get")
    assert "you may get 2" in answer_of(with_model()).recommended_benefit.explanation


@pytest.mark.parametrize("llm", ["auto", "ollama"])
def test_with_no_server(with_model, answer_of, llm):
    finder = with_model(llm=llm, ollama_host=f"127.0.0.1:{free_port()}")
    assert_only_the_rewording_was_lost(answer_of(finder), "No language model is available")


def test_with_a_server_that_lacks_the_model(with_model, answer_of, fake_ollama):
    answer = answer_of(with_model(model="another"))
    assert_only_the_rewording_was_lost(answer, "No language model is available")
    assert fake_ollama.requests == []


@pytest.mark.parametrize(("reply", "done"), [("", "stop"), (" \n", "stop"), (FAITHFUL, "length")])
def test_with_an_empty_or_unfinished_reply(with_model, answer_of, fake_ollama, reply, done):
    fake_ollama.reply, fake_ollama.done_reason = lambda _: reply, done
    assert_only_the_rewording_was_lost(answer_of(with_model()), "no usable reply")


def test_with_a_slow_model(with_model, answer_of, fake_ollama):
    fake_ollama.release.clear()
    assert_only_the_rewording_was_lost(answer_of(with_model(llm_deadline=0.1)), "in time")


def test_a_call_that_nobody_awaits_is_dropped(with_model, answer_of, fake_ollama):
    fake_ollama.release.clear()
    answer = answer_of(with_model(), awaited=lambda: not fake_ollama.requests)
    assert "abandoned" in step(answer, "explanation").decision
    wait_until(fake_ollama.hung_up.is_set, "the connection to close")


def test_calls_in_flight_are_bounded(with_model, answer_of, fake_ollama):
    finder = with_model()
    fake_ollama.release.clear()
    with ThreadPoolExecutor() as pool:
        held = [pool.submit(answer_of, finder) for _ in range(MODEL_CALLS_IN_FLIGHT)]
        wait_until(lambda: len(fake_ollama.requests) == len(held), "the calls to arrive")
        one_too_many = answer_of(finder)
        fake_ollama.release.set()
    assert "busy" in step(one_too_many, "explanation").decision
    assert one_too_many.recommended_benefit.explanation == DRAFT
    assert {call.result().recommended_benefit.wording for call in held} == {"model"}


@pytest.mark.parametrize(("llm", "use_models"), [("off", True), ("auto", False)])
def test_no_model_is_asked_when_none_is_wanted(with_model, answer_of, fake_ollama, llm, use_models):
    finder = with_model(llm=llm, translation_model="translator")
    for language in ("en", "ta"):
        top = answer_of(finder, language, use_models=use_models).recommended_benefit
        assert (top.explanation, top.wording) == (DRAFT, "catalogue")
    assert fake_ollama.requests == []


@pytest.mark.parametrize("language", ["en", "ta"])
def test_no_card_digits_reach_a_prompt(with_model, catalogue_of, fake_ollama, language):
    card = "4539-****-****-6467"
    request = {"card_tier": "Gold", "card_number": card, "preferred_language": language}
    request |= {"need": f"lounge {card}", "location": card, "card_name": card, "issuer": card}
    catalogue = catalogue_of(LOUNGE | {"how_to_use": f"Show card {card}."})
    with_model(translation_model="translator").ask(request, catalogue=catalogue)
    [sent] = map(json.dumps, fake_ollama.requests)
    assert "4539" not in sent and "6467" not in sent


def test_without_a_translation_model_english_is_shown(with_model, answer_of, fake_ollama):
    answer = answer_of(with_model(), "ta")
    top = answer.recommended_benefit
    assert (top.explanation, top.machine_translation) == (DRAFT, None)
    assert len(answer.notices) == 1 and fake_ollama.requests == []


def test_a_stored_translation_needs_no_model(with_model, fake_ollama):
    request = {"card_number": DEMO_CLASSIC, "preferred_language": "hi"}
    answer = with_model(translation_model="translator").ask(request).answer
    assert step(answer, "language").decision == "Used the stored translation."
    assert fake_ollama.requests == []


def test_a_machine_translation_is_labelled_beside_the_english(with_model, answer_of, fake_ollama):
    fake_ollama.reply = lambda _: TAMIL
    answer = answer_of(with_model(translation_model="translator"), "ta")
    top = answer.recommended_benefit
    assert (top.explanation, top.machine_translation) == (DRAFT, TAMIL)
    assert noticed(answer, "translator")
    assert [request["model"] for request in fake_ollama.requests] == ["translator"]


@pytest.mark.parametrize(
    ("reply", "decision", "notices"),
    [
        (DRAFT, "not written in Tamil", 2),
        (TAMIL.replace("5,000", "50,000"), "figures differ", 2),
        ("₹5,000 2 " + "கார்டு " * 30, "repeats itself", 2),
        ("", "the model was empty", 1),
    ],
    ids=["script", "figures", "nonsense", "empty"],
)
def test_a_failed_translation_leaves_the_english(
    with_model, answer_of, fake_ollama, reply, decision, notices
):
    fake_ollama.reply = lambda _: reply
    answer = answer_of(with_model(translation_model="translator"), "ta")
    top = answer.recommended_benefit
    assert (top.explanation, top.machine_translation) == (DRAFT, None)
    assert decision in step(answer, "language").decision
    assert len(answer.notices) == notices


@pytest.mark.parametrize(
    ("settings", "opening"),
    [
        ({}, "Generated locally. "),
        ({"llm": "off", "model": "large:cloud"}, "Generated locally. "),
        ({"allowed_hosts": "payan.test"}, "Generated locally on the Payan server. "),
        ({"model": "large:cloud"}, "Wording may be sent"),
        ({"translation_model": "large:cloud"}, "Wording may be sent"),
        ({"model": "large:cloud", "allowed_hosts": "payan.test"}, "Wording may be sent"),
    ],
)
def test_the_disclaimers_say_where_the_answer_was_made(with_model, settings, opening):
    finder = with_model(**settings)
    for request in ({"card_number": DEMO_CLASSIC}, {}):
        _terms, _awareness, where = finder.ask(request, use_models=False).answer.disclaimers
        assert where.startswith(opening)
