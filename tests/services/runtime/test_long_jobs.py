"""Each test runs in a process whose threads keep the interpreter unless a job makes them share."""

import subprocess
import sys
import textwrap

from tests.support.fixed import ROOT

PRELUDE = """
import contextlib, sys, threading, time

sys.setswitchinterval(1000)
from services.runtime.long_jobs import giving_way

def request_is_served_during_work(seconds):
    arrival, served = threading.Lock(), []
    arrival.acquire()
    request = threading.Thread(target=lambda: served.append(arrival.acquire()))
    request.start()
    arrival.release()
    end = time.monotonic() + seconds
    while not served and time.monotonic() < end:
        pass
    in_time = bool(served)
    request.join()
    return in_time

def shares():
    assert request_is_served_during_work(60)

def keeps_its_turn():
    assert not request_is_served_during_work(0.1)
"""


def run(steps):
    subprocess.run([sys.executable, "-c", PRELUDE + textwrap.dedent(steps)], cwd=ROOT, check=True)


def test_requests_are_served_until_the_last_of_two_overlapping_jobs_ends():
    run("""
        keeps_its_turn()
        first = giving_way()
        first.__enter__()
        with giving_way():
            first.__exit__(None, None, None)
            shares()
        keeps_its_turn()
    """)


def test_a_job_that_fails_gives_the_usual_turns_back():
    run("""
        @giving_way()
        def job():
            shares()
            raise ValueError

        for _ in range(2):
            with contextlib.suppress(ValueError):
                job()
        keeps_its_turn()
    """)
