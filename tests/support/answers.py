"""Ways of reading the finder's answers."""

DEMO_CLASSIC = "4111-****-****-1111"
DEMO_SIGNATURE = "4000-****-****-0000"
DEMO_INFINITE = "4222-****-****-2222"


def ids(benefits):
    return [benefit.id for benefit in benefits]


def reasons(benefits):
    return {benefit.id: benefit.reason for benefit in benefits}


def path(answer):
    return [step.agent for step in answer.trace]


def step(answer, agent):
    return answer.trace[path(answer).index(agent)]


def noticed(answer, words):
    return any(words in notice for notice in answer.notices)


def shown(answer):
    """Every field as JSON, less the timings, whose digits could be any."""
    return answer.model_dump_json(exclude={"trace": {"__all__": {"duration_ms"}}})
