from concurrent.futures import ThreadPoolExecutor
from itertools import islice

from benchmarks.clients import outcome
from benchmarks.workload import mixed_requests


def facts(answer):
    """Without timings and similarities: a shared pass may move a vector's seventh digit."""
    unsteady = {"trace": {"__all__": {"duration_ms"}}, "recommended_benefit": {"source_chunks"}}
    return answer.model_dump(exclude=unsteady)


def test_answers_made_at_once_are_those_made_one_at_a_time(finder):
    requests = list(islice(mixed_requests(), 48))
    with ThreadPoolExecutor(16) as pool:
        together = list(pool.map(lambda request: facts(finder.ask(request).answer), requests))
    assert together == [facts(finder.ask(request).answer) for request in requests]
    assert {answer["status"] for answer in together} == {"success", "error"}


def test_the_load_generator_counts_only_a_requests_own_answer(finder):
    asked = {"card_number": "4111-****-****-1111", "location": "Chennai"}
    asked |= {"user_context": "student", "preferred_language": "en"}
    body = finder.ask(asked).answer.model_dump_json()
    assert outcome(asked, 200, body) == "found"
    assert outcome(asked | {"location": "Delhi"}, 200, body) == "another request's answer"
    assert outcome(asked, 500, '{"error_code": "INTERNAL"}') == "HTTP 500 INTERNAL"
