import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from agents.sentinel.detection import load_rules
from agents.sentinel.regulatory import Regulations, web
from agents.sentinel.regulatory.corpus import load_corpus
from services.bundled import DATA
from services.settings import Settings
from tests.support.outside_servers import json_service, silent_port
from vectorstore.embedder import shared_embedder
from vectorstore.models import ModelUnavailableError

PLACES = ("IN", "SG", "HK", "CH", "US", "")
FLOWS = ("in-pml-3-1-d", "sg-626-6-19", "hk-guideline-5-1", "ch-amla-6", "us-cfr-1020-320")
FLOWS += ("fatf-r10-note20",)
SANCTIONS = ("fatf-r6", "sg-626-6-39", "fatf-r6", "fatf-r6", "fatf-r6", "fatf-r6")
GREY = "fatf-increased-monitoring"
# For each of PLACES, the start of the id of a provision that must be cited.
FITTING = {
    "large_amount": (
        *("in-pml-3-1-a", "sg-626-6-19", "hk-guideline-5-1", "ch-amlo-14-1"),
        *("us-cfr-1010-311", "fatf-r10-note20"),
    ),
    "structuring": (
        *("in-pml-3-1-b", "sg-626-6-4", "hk-guideline-5-1", "ch-amla-6"),
        *("us-usc-5324", "fatf-r10-note20"),
    ),
    "blacklisted_country": (
        *("fatf-r19", "sg-626-8-6-a", "fatf-r19", "ch-amlo-14-3-b", "fatf-r19", "fatf-r19"),
    ),
    "greylisted_country": (GREY, "sg-626-8-6-b", GREY, "ch-amlo-14-1", GREY, GREY),
    "pep": ("fatf-r12", "sg-626-8-2", "fatf-r12", "fatf-r12", "fatf-r12", "fatf-r12"),
    "kyc_overdue": ("in-rbi-kyc", "sg-626-6-24", "hk-guideline-5-3", *["fatf-r10"] * 3),
    "wire_details": ("fatf-r16", "sg-626-11", "hk-amlo-sch2", "ch-amlo-10", "fatf-r16", "fatf-r16"),
    **dict.fromkeys(["sanctions_match", "sanctions_flag"], SANCTIONS),
    **dict.fromkeys(["velocity", "round_trip", "pass_through", "fan_in", "fan_out"], FLOWS),
}


class Counting:
    """The real model, under any name, noting its use. It is missing while `broken`."""

    def __init__(self, name="counting", broken=False):
        self.name, self.broken, self.calls = name, broken, 0

    def embed(self, texts, progress=None):
        self.calls += 1
        if self.broken:
            raise ModelUnavailableError
        return shared_embedder(Settings().embedding_model).embed(texts)


@pytest.fixture(scope="module", params=["model", "tags"])
def regulations(request, home):
    return Regulations(Settings(), Counting(broken=True) if request.param == "tags" else None)


def of_kind(kind, snippets):
    return [snippet for snippet in snippets if snippet.kind == kind]


def searching(url):
    settings = Settings(tavily_api_key="tvly-secret", tavily_url=url)
    return Regulations(settings, Counting(broken=True))


def test_the_corpus_knows_every_detection_rule():
    assert set(load_corpus().queries) == set(FITTING) == set(load_rules(None).rules)


@pytest.mark.parametrize("rule", FITTING)
def test_each_rule_gets_a_fitting_citation_in_each_jurisdiction(regulations, rule):
    for place, expected in zip(PLACES, FITTING[rule], strict=True):
        snippets = regulations.cite([rule], [place])
        summaries = of_kind("summary", snippets)
        assert any(snippet.id.startswith(expected) for snippet in summaries), place
        assert summaries[0].jurisdiction == ("FATF" if expected.startswith("fatf") else place)
        for snippet in summaries:
            assert snippet.jurisdiction in (place, "FATF")
            assert snippet.text.startswith("Summary")
            assert snippet.source_url.startswith("https://")
        assert len(of_kind("ethos", snippets)) == 2


def test_recommendation_19_is_never_cited_for_the_grey_list(regulations):
    cited = {snippet.id for snippet in regulations.cite(["greylisted_country"], PLACES)}
    assert GREY in cited
    assert not cited & {"fatf-r19", "fatf-call-for-action", "ch-amlo-14-3-b", "sg-626-8-6-a"}


def test_the_ethos_suits_the_rule(regulations):
    def first(rule):
        return of_kind("ethos", regulations.cite([rule], []))[0]

    assert first("sanctions_flag").id == "ethos-confirm-a-sanctions-match-first"
    assert first("wire_details").id == "ethos-mend-gaps-in-the-record"
    assert regulations.ethos_version in first("pep").section


def test_many_rules_and_places_repeat_nothing(regulations):
    snippets = regulations.cite([*FITTING, "pep", "a_rule_of_their_own"], ["US", "GB", "us"])
    assert len(set(snippets)) == len(snippets)
    assert {snippet.rule_id for snippet in of_kind("summary", snippets)} == set(FITTING)
    assert len(of_kind("ethos", snippets)) == 2


def test_a_regulator_stands_for_its_country(regulations):
    assert regulations.cite(["velocity"], ["HKMA/SFC"]) == regulations.cite(["velocity"], [" hk"])


@pytest.mark.parametrize("field", ["id", "text", "section", "source_url", "date", "ethos_version"])
def test_an_altered_citation_does_not_exist(regulations, field):
    snippet = regulations.cite(["pep"], ["SG"])[0]
    assert regulations.exists(snippet)
    assert not regulations.exists(snippet.model_copy(update={field: "invented"}))


def test_the_cache_is_by_rule_and_jurisdiction():
    regulations = Regulations(Settings())
    first = regulations.cite(["pep"], ["SG"])
    regulations.cite(["pep"], ["HK"])
    regulations.cite(["velocity"], ["SG"])
    assert regulations.cache_hits == 0
    assert regulations.cite(["pep"], ["SG"]) == first
    assert regulations.cache_hits == 1


def test_a_later_process_does_not_import_the_model():
    expected = [snippet.id for snippet in Regulations(Settings()).cite(FITTING, ["SG"])]
    script = f"""
import sys
from agents.sentinel.regulatory import Regulations
from services.settings import Settings
print(*(snippet.id for snippet in Regulations(Settings()).cite({list(FITTING)}, ["SG"])))
assert not {{"torch", "sentence_transformers"}} & sys.modules.keys()
"""
    output = subprocess.check_output([sys.executable, "-c", script], cwd=DATA.parent, text=True)
    assert output.split() == expected


def test_vectors_are_made_once_and_again_if_damaged_or_of_another_model(tmp_path):
    settings, model = Settings(home=tmp_path), Counting()
    regulations = Regulations(settings, model)
    with ThreadPoolExecutor() as pool:
        warming = pool.submit(regulations.warm)
        expected = regulations.cite(FITTING, ["CH"])
        warming.result()
    assert Regulations(settings, model).cite(FITTING, ["CH"]) == expected
    assert model.calls == 1

    (path,) = (tmp_path / "indexes").glob("*.npz")
    content = path.read_bytes()
    path.write_bytes(content[:5000] + bytes(100) + content[5100:])
    assert Regulations(settings, model).cite(FITTING, ["CH"]) == expected
    assert model.calls == 2

    other = Counting("other", broken=True)
    Regulations(settings, other).warm()
    assert other.calls == 1


def test_a_missing_model_is_tried_again_by_warming_but_not_by_each_alert(tmp_path):
    model = Counting(broken=True)
    regulations = Regulations(Settings(home=tmp_path), model)
    regulations.cite(["pep"], ["SG"])
    regulations.cite(["velocity"], ["SG"])
    assert model.calls == 1
    regulations.warm()
    assert model.calls == 2


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ("https://eurasiangroup", "ftp://eurasiangroup", "no source with a link"),
        ('source = "rbi"', 'source = "lost"', "no source with a link"),
        ('id = "fatf-r12"', 'id = "fatf-r16"', "share an id"),
        ('rules = ["pep"]', 'rules = ["pepp"]', "no query"),
        ('section = "Recommendation 6"', 'section = ""', "section"),
    ],
)
def test_a_corpus_that_cannot_be_traced_is_refused(tmp_path, old, new, fault):
    shutil.copy(DATA / "sentinel/ethos.md", tmp_path)
    text = (DATA / "sentinel/regulation.toml").read_text("utf-8")
    (tmp_path / "regulation.toml").write_text(text.replace(old, new), "utf-8")
    with pytest.raises(ValueError, match=fault):
        load_corpus(tmp_path)


def test_the_web_fills_a_gap_with_two_web_links():
    links = ["javascript:alert(1)", None, *(f"https://law.example/{n}" for n in range(3))]
    results = [{"url": link, "title": "PEPs", "content": "Long\ntext. " * 200} for link in links]
    with json_service({"results": results}) as tavily:
        regulations = searching(tavily.url)
        snippets = regulations.cite(["pep"], ["GB"])
        assert regulations.cite(["pep"], ["GB"]) == snippets
    assert snippets[0].id == "fatf-r12"
    found = of_kind("web", snippets)
    assert [snippet.source_url for snippet in found] == links[2:4]
    assert all("not checked" in snippet.text and len(snippet.text) < 600 for snippet in found)
    (request,) = tavily.requests
    assert request.headers["Authorization"] == "Bearer tvly-secret"
    subject = load_corpus().queries["pep"]
    assert request.json == {
        "query": f"United Kingdom anti-money laundering regulation: {subject}",
        "max_results": 2,
        "search_depth": "basic",
    }


def test_the_web_is_not_asked_without_a_key_a_gap_or_a_country():
    with json_service({"results": []}) as tavily:
        Regulations(Settings(tavily_url=tavily.url), Counting(broken=True)).cite(["pep"], ["GB"])
        searching(tavily.url).cite(["pep"], ["SG", "", "ZZ", "account 99887766"])
    assert tavily.requests == []


@pytest.mark.parametrize(("reply", "status"), [({}, 401), ("<html>", 200), ({"results": 3}, 200)])
def test_a_failed_search_keeps_the_corpus_and_pauses(reply, status):
    with json_service(reply, status) as tavily:
        snippets = searching(tavily.url).cite(["pep", "wire_details"], ["GB"])
    assert [snippet.id for snippet in snippets[:-2]] == ["fatf-r12", "fatf-r16"]
    assert len(tavily.requests) == 1


def test_a_failed_search_is_not_cached(monkeypatch):
    monkeypatch.setattr(web, "_PAUSE_SECONDS", 0)
    with json_service({"results": [{"url": "https://a.example", "content": "x"}]}, 500) as tavily:
        regulations = searching(tavily.url)
        assert not of_kind("web", regulations.cite(["pep"], ["GB"]))
        tavily.status = 200
        assert of_kind("web", regulations.cite(["pep"], ["GB"]))


def test_a_silent_search_is_given_up_on(monkeypatch):
    monkeypatch.setattr(web, "_TIMEOUT_SECONDS", 0.05)
    with silent_port() as port:
        assert searching(f"http://127.0.0.1:{port}").cite(["pep"], ["GB"])[0].id == "fatf-r12"
