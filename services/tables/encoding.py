"""Works out how a text file is encoded, from all of it."""

import codecs
import re
from collections.abc import Iterable
from typing import NamedTuple

from services.bounds import KB
from services.language import _
from services.tables.errors import TableError

# UTF-32's little-endian mark begins with UTF-16's.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8-sig",
}
_CODE_PAGES = [
    *(f"cp{page}" for page in (*range(1250, 1259), 874, 932, 949, 950)),
    "gb18030",
    "mac_roman",
]
_SAMPLE_BYTES = 64 * KB
# Whole words of high bytes, or bytes that Western text has no use for.
_NOT_WESTERN = re.compile(rb"[\xc0-\xff]{4}|[\x81\x8d\x8f\x90\x9d]|[a-z][\x87-\x8e]")


class Encoding(NamedTuple):
    name: str
    damaged: bool = False
    """Whether some bytes do not decode."""


def detect_encoding(head: bytes, chunks: Iterable[bytes]) -> Encoding:
    name = _declared_by(head) or "utf-8"
    decoder = codecs.getincrementaldecoder(name)(errors="replace")
    bad = good = 0
    sample = b""
    for chunk in chunks:
        text = decoder.decode(chunk)
        if text.isascii():
            continue
        lost = text.count("\ufffd")
        bad += lost
        good += len(text) - len(text.encode("ascii", "ignore")) - lost
        if lost and len(sample) < _SAMPLE_BYTES:
            sample += b"\n".join(line for line in chunk.splitlines() if not line.isascii())
    bad += bool(decoder.decode(b"", final=True))
    # A code page seldom forms valid UTF-8 by chance, so mostly valid text is UTF-8 with damage.
    if name != "utf-8" or good >= bad:
        return Encoding(name, damaged=bad > 0)
    return Encoding(_code_page(sample[:_SAMPLE_BYTES]), damaged=True)


def _declared_by(head: bytes) -> str | None:
    for mark, name in _MARKS.items():
        if head.startswith(mark):
            return name
    even, odd = head[::2].count(0), head[1::2].count(0)
    if max(even, odd) > max(len(head) / 16, 8 * min(even, odd)):
        return "utf-16-le" if odd > even else "utf-16-be"
    if len(re.findall(rb"[\x00-\x08\x0e-\x19]", head)) > max(2, len(head) / 50):
        raise TableError(_("The file is not a table. Save it as CSV, xlsx or JSON."))
    return None


def _code_page(sample: bytes) -> str:
    # With only a few accents to go on, statistics pick an exotic page as often as the usual one.
    if not _NOT_WESTERN.search(sample):
        return "cp1252"
    from charset_normalizer import from_bytes

    if best := from_bytes(sample, cp_isolation=_CODE_PAGES).best():
        return best.encoding
    raise TableError(_("The file's encoding cannot be told. Save it as CSV in UTF-8."))
