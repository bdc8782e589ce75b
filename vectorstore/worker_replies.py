"""Has the document worker do one job, within the time limit.

The work has a process of its own: PDFium is not thread-safe, and only a process can be stopped
when a file takes too long.
"""

import json
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import Any, Literal

from services import bounds
from services.runtime.workers import start_worker
from vectorstore.document_errors import DamagedDocumentError, SlowDocumentError, error_with_code

Kind = Literal["pdf", "html", "markdown", "text"]
Reply = dict[str, Any]


@contextmanager
def worker_replies(
    job: Kind | Literal["picture", "unlock"], content: bytes, **options: object
) -> Iterator[Iterator[Reply]]:
    """The options go through the pipe, where no other process can see a password.

    Raises:
        DocumentError: That the worker reported, or if it crashed or ran out of time.
    """
    with start_worker("vectorstore.document_worker", job) as process:
        assert process.stdin and process.stdout
        overdue = threading.Event()

        def stop() -> None:
            overdue.set()
            process.kill()

        timer = threading.Timer(bounds.GUIDE_PARSE_SECONDS, stop)
        timer.start()
        try:
            with suppress(OSError), process.stdin:  # A worker that has died is reported below.
                process.stdin.writelines([json.dumps(options).encode(), b"\n", content])
            yield _parsed(process.stdout)
            if process.wait():
                raise SlowDocumentError if overdue.is_set() else DamagedDocumentError
        finally:
            timer.cancel()
            process.kill()


def _parsed(lines: Iterable[bytes]) -> Iterator[Reply]:
    for line in lines:
        if line.endswith(b"\n"):
            reply = json.loads(line)
            if "error" in reply:
                raise error_with_code(reply["error"])
            yield reply
