"""A picture of a PDF's page, with an answer marked on it."""

from base64 import b64decode
from collections.abc import Sequence

from vectorstore.worker_replies import worker_replies


def page_picture(pdf: bytes, page: int, marked: Sequence[str]) -> bytes:
    """A PNG of the page, numbered from 1, with card numbers blanked.

    Args:
        marked: A sentence, or the cells of a row, as `load_document` wrote them. What is not
            found on the page is not marked.

    Raises:
        DocumentError: If the page cannot be drawn.
    """
    with worker_replies("picture", pdf, page=page, marked=list(marked)) as replies:
        return b"".join(b64decode(reply["png"]) for reply in replies)
