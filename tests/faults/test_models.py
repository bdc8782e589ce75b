"""A real server and command whose search models are absent, damaged, arriving or not wanted."""

import os
import shutil
import subprocess
import sys

import psutil
import pytest

from tests.support.fake_hub import FakeHub, pinned_models
from tests.support.faults import CARD, assert_public_answers, degraded, ingest, new_rows, say
from tests.support.fixed import ROOT
from tests.support.guides import MARKDOWN
from tests.support.processes import (
    PAYAN,
    WITHOUT_TORCH,
    free_port,
    payan_server,
    starting_payan,
    wait_until,
)
from vectorstore.models import errors
from vectorstore.models.files import ModelFiles
from vectorstore.models.snapshot import MINILM, MINILM_ONNX, MS_MARCO, QNLI
from vectorstore.models.torch_model import TorchModel

pytestmark = pytest.mark.slow

BY_MEANING = CARD | {"need": "a new laptop for college"}
BY_FACTS = {"card_name": "SBI Cashback", "need": "fuel"}


@pytest.fixture
def hub():
    with FakeHub(pinned_models()) as hub:
        yield hub


@pytest.fixture
def env(hub, tmp_path, warm_home):
    return hub.env(tmp_path / "models") | {"PAYAN_HOME": str(warm_home(tmp_path / "home"))}


def benefits(env, *arguments):
    command = [
        *PAYAN,
        "benefits",
        "4111-xxxx-xxxx-1111",
        "--need",
        "course fees",
        "--city",
        "Chennai",
        *arguments,
    ]
    return subprocess.run(command, env=os.environ | env, capture_output=True, text=True)


def refusal(reply):
    assert (reply.status_code, reply.json()["error_code"]) == (503, "MODEL_UNAVAILABLE")
    return reply.json()["message"]


def ask_guide(server):
    question = {"question": "How many lounge visits do I get?"}
    return server.post("/api/guides/ask", files={"file": ("a.md", MARKDOWN)}, data=question)


def cached_file(tmp_path, snapshot, file):
    (path,) = tmp_path.glob(f"models/models--{snapshot.repo.replace('/', '--')}/snapshots/*/{file}")
    return path


def assert_what_needs_no_model_works(server):
    for request in (CARD, BY_FACTS):
        answer = server.post("/benefits", json=request).raise_for_status().json()
        assert any("search model is not ready" in notice for notice in answer["notices"])
    (card, *_others) = server.get("/api/cards?q=sbi cashback").json()["cards"]
    purchase = {"cards": [card["id"]], "purchase": "1000 on Amazon"}
    assert server.post("/api/wallet/best", json=purchase).json()["ranked"][0]["reward"] == "50.00"
    assert ingest(server, new_rows()).json()["accepted"] == 1


def test_a_first_start_says_why_it_waits_and_recovers_by_itself(hub, env):
    hub.answering.clear()
    hub.second_halves.clear()
    with starting_payan(**env) as server:
        server.wait_for("/api/health", lambda reply: reply.is_error)
        unreachable = str(errors.HubUnreachableError.text)
        assert refusal(server.get("/api/health")) == unreachable
        assert refusal(server.post("/benefits", json=BY_MEANING)) == unreachable
        assert_what_needs_no_model_works(server)

        hub.answering.set()
        server.wait_for("/api/health", lambda reply: "download" in reply.json())
        wait_until(lambda: "onnx/model.onnx" in hub.downloaded, "the embedder's download")
        server.wait_for("/api/health", lambda reply: reply.json()["download"]["percent"] == 50)
        assert server.get("/api/health").json()["status"] == "starting"
        downloading = str(errors.StillDownloadingError.text)
        assert refusal(server.post("/benefits", json=BY_MEANING)) == downloading
        assert_what_needs_no_model_works(server)

        hub.second_halves.set()
        server.wait_for("/api/health", lambda reply: reply.json()["status"] == "ok")
        hub.answering.clear()
        assert "not ready" not in server.post("/benefits", json=BY_MEANING).raise_for_status().text
        assert_public_answers(server)


def test_torch_is_loaded_only_for_a_guide_and_again_if_its_process_dies(warm_home, tmp_path):
    with payan_server(PAYAN_HOME=warm_home(tmp_path)) as server:
        process = psutil.Process(server.process.pid)
        server.post("/benefits", json=BY_MEANING).raise_for_status()
        say(server, "What is my balance?").raise_for_status()
        assert process.children() == []
        assert_public_answers(server)
        assert not any("libtorch" in mapped.path for mapped in process.memory_maps())
        (first,) = process.children()
        first.kill()
        wait_until(lambda: first.status() == psutil.STATUS_ZOMBIE, "its end")
        assert_public_answers(server)
        (second,) = process.children()
        process.kill()
        wait_until(lambda: not second.is_running() or second.status() == "zombie", "its end")


def test_damaged_models_are_mended_at_the_next_start(hub, env, tmp_path):
    with payan_server(**env):
        pass
    cached_file(tmp_path, MINILM_ONNX, "onnx/model.onnx").write_bytes(b"cut short")
    for file in ("vocab.txt", "tokenizer.json"):
        cached_file(tmp_path, MS_MARCO, file).resolve().unlink()

    offline = benefits(env | {"HF_ENDPOINT": f"http://127.0.0.1:{free_port()}"})
    assert offline.stderr == f"MODEL_UNAVAILABLE: {errors.DamagedModelError.text}\n"
    hub.downloaded.clear()
    with payan_server(**env) as server:
        assert_public_answers(server)
    assert sorted(hub.downloaded) == ["onnx/model.onnx", "tokenizer.json", "vocab.txt"]


@pytest.mark.parametrize("lost", [("vocab.txt", "tokenizer.json"), ("model.safetensors",)])
def test_another_reranker_is_checked_once_loaded_and_mended(hub, env, tmp_path, lost):
    hub.models["payan/reranker"] = hub.models[MS_MARCO.repo]
    with payan_server(**env, PAYAN_RERANKER_MODEL="payan/reranker") as server:
        (folder,) = tmp_path.glob("models/models--payan--reranker/snapshots/*")
        for file in lost:
            (folder / file).resolve().unlink()
        hub.downloaded.clear()
        assert_public_answers(server)
    assert sorted(hub.downloaded) == sorted(lost)


def test_guides_are_answered_when_the_hub_lacks_the_answer_model(env):
    with payan_server(**env | {"PAYAN_ANSWER_MODEL": QNLI.repo}) as server:
        assert ask_guide(server).json()["answers"][0]["answered"]
        assert "will answer fewer questions" in server.log.read_text()


def test_a_folder_without_its_vocabulary_is_refused_without_its_path(tmp_path):
    unwanted = shutil.ignore_patterns("vocab.txt", "tokenizer.json")
    folder = shutil.copytree(ModelFiles(MS_MARCO.repo).folder(), tmp_path / "own", ignore=unwanted)
    with pytest.raises(errors.ModelUnavailableError) as raised:
        TorchModel("CrossEncoder", str(folder)).run([("bag", "lost")])
    assert tmp_path.name not in str(raised.value)


def test_weights_cut_short_under_a_running_reranker_are_mended_for_that_question(env, tmp_path):
    with payan_server(**env) as server:
        assert_public_answers(server)
        cached_file(tmp_path, MS_MARCO, "model.safetensors").write_bytes(b"cut short")
        assert_public_answers(server)


@pytest.mark.parametrize("form", ['"{}"', "{} "])
def test_the_command_reaches_ollama_by_an_address_that_its_client_refuses(fake_ollama, form):
    ran = benefits({"PAYAN_LLM": "auto", "OLLAMA_HOST": form.format(fake_ollama.host)})
    assert ran.returncode == 0, ran.stderr
    assert "Reworded by llama3.2" in ran.stdout


def test_the_command_shows_a_download_on_standard_error(env):
    ran = benefits(env, "--json")
    assert (ran.returncode, ran.stdout[0]) == (0, "{")
    assert ran.stderr.splitlines()[-1] == f"Downloading {MINILM_ONNX.repo}: 100%"


def test_the_first_releases_download_serves_while_the_hub_cannot_be_reached(env, tmp_path):
    online = benefits({"PAYAN_HOME": env["PAYAN_HOME"]})
    repo = ModelFiles(MINILM).folder().parents[1]
    shutil.copytree(repo, tmp_path / "models" / repo.name)
    offline = benefits(env | {"HF_HUB_OFFLINE": "1"})
    assert (offline.returncode, offline.stdout) == (0, online.stdout)


def test_without_torch_only_questions_about_a_guide_are_refused(hub, env, tmp_path):
    knowledge = tmp_path / "home" / "knowledge"
    knowledge.mkdir()
    (knowledge / "fees.md").write_text("The processing fee for a home loan is Rs 4,200.")
    with payan_server(WITHOUT_TORCH, **env) as server:
        assert degraded(server) == {"guides"}
        server.post("/benefits", json=BY_MEANING).raise_for_status()
        assert say(server, "What is the processing fee for a home loan?").json()["success"]
        assert refusal(ask_guide(server)) == str(errors.TorchMissingError.text)
        assert "knowledge folder is not searched" in server.log.read_text()
    assert "model.safetensors" not in hub.downloaded


@pytest.mark.skipif(sys.platform != "linux", reason="It looks where Linux keeps the id")
def test_onnx_runtime_keeps_no_id_for_telemetry(tmp_path):
    embed = f"from vectorstore.embedder import *; SentenceEmbedder({MINILM!r}).embed_query('a')"
    cache = ModelFiles(MINILM_ONNX.repo).folder().parents[2]
    env = {"HOME": str(tmp_path), "HF_HUB_CACHE": str(cache)}
    subprocess.run([sys.executable, "-c", embed], cwd=ROOT, env=env, check=True)
    assert [path for path in tmp_path.rglob("*") if path.is_file()] == []
