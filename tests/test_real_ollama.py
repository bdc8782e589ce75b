import httpx
import pytest

from services.amounts.figures import figures
from services.llm import Failure, Prompt, always, open_model
from services.settings import Settings
from tests.support.processes import free_port
from tests.support.real_ollama import real_ollama

pytestmark = pytest.mark.slow

REQUEST = {"card_number": "4111-****-****-1111", "user_context": "student", "location": "Chennai"}
ATTEMPTS = 8


@pytest.fixture(scope="session")
def ollama_settings():
    with real_ollama() as settings:
        yield settings


def explanation_step(answer):
    return next(step for step in answer.trace if step.agent == "explanation")


def judged_answer(finder):
    """So small a model sometimes rambles to its token limit, which leaves no wording to judge."""
    for _ in range(ATTEMPTS):
        answer = finder.ask(REQUEST).answer
        decision = explanation_step(answer).decision
        if not decision.endswith(("cut short.", "empty.")):
            return answer
    pytest.fail(f"The model never finished a reply. {decision}")


def test_a_real_model_s_wording_is_shown_only_if_it_keeps_the_facts(make_finder, ollama_settings):
    finder = make_finder(**ollama_settings)
    without_model = finder.ask(REQUEST, use_models=False).answer
    draft = without_model.recommended_benefit.explanation

    answer = judged_answer(finder)

    top, step = answer.recommended_benefit, explanation_step(answer)
    assert answer.metadata.compliance_approved
    assert answer.ranked_benefits == without_model.ranked_benefits
    assert step.input["model"] == ollama_settings["model"]
    if top.wording == "model":
        assert figures(top.explanation) == figures(draft)
        assert ollama_settings["model"] in top.wording_note
    else:
        assert step.output.get("rejected_wording"), step.decision
        assert step.output["reason"] in step.decision
        assert top.explanation == draft
        assert top.wording_note in answer.notices


def test_the_openai_provider_works_against_ollama_s_compatible_endpoint(ollama_settings):
    pytest.importorskip("langchain_openai")
    endpoint = {"llm": "openai", "openai_base_url": f"{ollama_settings['ollama_host']}/v1"}
    settings = Settings(**ollama_settings | endpoint)
    model = open_model(settings, settings.model)
    question = ("Answer in one short sentence.", "What is the capital of France?")

    pieces = list(model.stream(Prompt(*question, temperature=0, max_tokens=100), always))

    assert model.available() and not model.remote
    assert not open_model(settings, "not-installed").available()
    assert len(pieces) > 1 and not isinstance(pieces[-1], Failure)
    assert "Paris" in "".join(pieces)
    assert model.ask(Prompt(*question, temperature=0, max_tokens=2), always) is Failure.CUT_SHORT


def test_a_model_with_a_remote_host_is_remote_and_its_refusal_is_logged(ollama_settings, caplog):
    """Nothing is forwarded: the server runs with OLLAMA_NO_CLOUD, and so refuses."""
    pytest.importorskip("langchain_openai")
    host = ollama_settings["ollama_host"]
    stub = {"model": "helper", "from": "large", "remote_host": f"http://127.0.0.1:{free_port()}"}
    httpx.post(f"{host}/api/create", json=stub, trust_env=False).raise_for_status()
    prompt = Prompt("Reword this.", "Hello.", temperature=0, max_tokens=9)
    for provider in ({}, {"llm": "openai", "openai_base_url": f"{host}/v1"}):
        for name in ("helper", "registry.ollama.ai/library/helper"):
            caplog.clear()
            model = open_model(Settings(**ollama_settings | provider), name)
            assert model.remote
            assert model.ask(prompt, always) is Failure.ABSENT
            assert "cloud is disabled" in caplog.text
