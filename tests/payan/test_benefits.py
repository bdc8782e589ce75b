import io
import json

import pytest

from tests.support.answers import DEMO_CLASSIC, DEMO_INFINITE


def test_the_answer_reads_from_the_recommendation_to_the_disclaimers(payan, finder):
    request = {"card_number": DEMO_CLASSIC, "user_context": "student", "location": "Madras"}
    top = finder.ask(request).answer.recommended_benefit
    run = payan("benefits", DEMO_CLASSIC, "--context", "student", "--city", "Madras")
    assert run.status == 0
    assert run.out.startswith(f"{top.title}\n{top.explanation}\n")
    for part in ("How the benefits ranked", "Left out, and why", "Needs Signature.", "fictional"):
        assert part in run.out
    assert run.out.endswith("No card data is stored or logged.\n")


def test_every_option_reaches_the_graph(payan):
    options = {
        "--context": ("user_context", "traveler"),
        "--language": ("preferred_language", "hi"),
        "--city": ("location", "Boston"),
        "--tier": ("card_tier", "Infinite"),
        "--issuer": ("issuer", "Capital One"),
        "--card-type": ("card_type", "credit"),
        "--card-name": ("card_name", "Venture X"),
        "--market": ("market", "US"),
        "--need": ("need", "my bag was lost"),
        "--as-of": ("as_of", "2026-12-01"),
    }
    run = payan("benefits", "--json", *(f"{flag}={value}" for flag, (_, value) in options.items()))
    answer = json.loads(run.out)
    assert answer["trace"][0]["output"] == dict(options.values())
    assert answer["recommended_benefit"]["id"] == "capital-one-venture-x-lost-luggage"


def test_a_number_typed_with_spaces_needs_no_quotes(payan):
    run = payan("benefits", "4222", "xxxx", "xxxx", "2222", "--json")
    assert json.loads(run.out)["card_tier"] == "Infinite"


def test_finding_nothing_is_a_job_that_ran(payan):
    run = payan("benefits", "--tier", "Gold", "--issuer", "Canara", "--card-type", "debit")
    assert run.status == 0
    assert "How the benefits ranked" not in run.out and "Good to know" in run.out


@pytest.mark.parametrize(
    ("arguments", "code"),
    [
        ([], "INVALID_CARD_FORMAT"),
        (["4539", "1488", "0343", "6467"], "INVALID_CARD_FORMAT"),
        (["--tier", "Gold", "--need", "4539148803436467"], "INVALID_CARD_FORMAT"),
        (["4539-xxxx-xxxx-6467"], "UNSUPPORTED_BIN"),
        (["--tier", "Diamond"], "INVALID_REQUEST"),
    ],
)
def test_a_refusal_is_one_line_with_no_digits(payan, arguments, code):
    plain, as_json = payan("benefits", *arguments), payan("benefits", *arguments, "--json")
    assert (plain.status, plain.out, as_json.status) == (1, "", 1)
    assert plain.err.startswith(f"{code}: ") and plain.err.count("\n") == 1
    assert json.loads(as_json.out)["error_code"] == code
    assert "6467" not in plain.err + as_json.out + as_json.err


def test_tamil_survives_a_pipe_that_is_not_unicode(payan, monkeypatch):
    pipe = io.TextIOWrapper(io.BytesIO(), encoding="cp1252", write_through=True)
    with monkeypatch.context() as patch:
        patch.setattr("sys.stdout", pipe)
        assert payan("benefits", DEMO_INFINITE, "--language", "ta", "--json").status == 0
    assert json.loads(pipe.buffer.getvalue())["language"] == "ta"


@pytest.mark.parametrize("card", [["sbi", "cashback"], ["--card-id", "sbi-cashback"]])
def test_a_named_card_needs_no_tier(payan, card):
    top = json.loads(payan("benefits", *card, "--json").out)["recommended_benefit"]
    run = payan("benefits", *card)
    lead = run.out.partition("How the benefits ranked")[0]
    assert run.status == 0 and lead.startswith("CASHBACK SBI Card\n")
    assert "5%" in top["title"] and lead.count(top["title"]) == 1
    assert lead.count(top["worth"]) == 1 and top["source_note"] in lead


def test_a_weak_source_is_flagged(payan):
    top = json.loads(payan("benefits", "canara gold credit", "--json").out)["recommended_benefit"]
    assert top["flags"][0]["reason"] in payan("benefits", "canara gold credit").out


def test_the_spend_is_a_total_or_given_by_category(payan):
    def answer(*spends):
        options = (f"--monthly-spend={spend}" for spend in spends)
        return json.loads(payan("benefits", "sbi cashback", "--json", *options).out)

    assert (
        float(answer("online=20000", "fuel=1000")["recommended_benefit"]["yearly_value"]) == 12000
    )
    spend = answer("50,000")["metadata"]["monthly_spend"]
    assert sum(map(float, spend.values())) == pytest.approx(50_000, rel=0.02)


@pytest.mark.parametrize(
    ("spends", "status"), [(["1", "2"], 2), (["1", "fuel=2"], 2), (["cheese=2"], 1), (["lots"], 1)]
)
def test_a_faulty_spend_is_one_line(payan, spends, status):
    run = payan("benefits", "sbi cashback", *(f"--monthly-spend={spend}" for spend in spends))
    assert (run.status, run.out, run.err.count("\n")) == (status, "", 1)


@pytest.mark.parametrize(
    ("name", "code", "listed"),
    [
        ("icici coral", "AMBIGUOUS_CARD", "icici-coral-debit"),
        ("regalia first", "UNKNOWN_CARD", "hdfc-regalia-gold"),
    ],
)
def test_a_name_that_settles_no_card_lists_ids_to_choose_from(payan, name, code, listed):
    run = payan("benefits", name)
    assert (run.status, run.out) == (1, "")
    assert run.err.startswith(f"{code}: ") and f"\n{listed} " in run.err
