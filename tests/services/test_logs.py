import json
import subprocess
import sys

from tests.support.fixed import ROOT

LOG = """
import logging
from services.logs import configure_logging, log_event

configure_logging()
configure_logging()
logger = logging.getLogger("agents.chat")
log_event(logger, "turn", intent="greeting", duration_ms=1.5, masked={"pin"}, answered=True,
          pin=2468, payee="Meena", reason="pin 2468", text={"a": "2468"})
logger.error("It broke", exc_info=ValueError("Meena"))
logging.getLogger("httpx").info("a library's line")
"""


def test_logs_are_json_lines_that_keep_labels_and_withhold_the_rest():
    done = subprocess.run([sys.executable, "-c", LOG], cwd=ROOT, capture_output=True, text=True)
    event, fault = map(json.loads, done.stderr.splitlines())
    kept = {"event": "turn", "intent": "greeting", "duration_ms": 1.5, "masked": ["pin"]}
    assert kept.items() <= event.items()
    assert {event[field] for field in ("pin", "payee", "reason", "text")} == {"[withheld]"}
    assert (fault["level"], fault["error"]) == ("error", "ValueError")
    assert "Meena" not in done.stderr
