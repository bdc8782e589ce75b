"""Opens list files, and tells them apart by their content."""

from collections.abc import Sequence
from datetime import date
from pathlib import Path

from agents.sentinel.sanctions import ofac, united_nations
from agents.sentinel.sanctions.entries import SanctionsFileError, SanctionsList
from services import bounds
from services.tables import TableError
from services.tables.encoding import detect_encoding

_HEAD_BYTES = 4 * bounds.KB


def read_lists(paths: Sequence[Path]) -> list[SanctionsList]:
    """Any fault refuses them all, since screening against part of a list would clear people."""
    lists = []
    ofac_files = []
    for position, path in enumerate(paths, start=1):
        try:
            content = _content(path)
            text = decode(content)
            if text is None:
                raise SanctionsFileError.because("It is not text. Unpack it if it is an archive.")
            if text.lstrip().startswith("<"):
                if (found := united_nations.read_list(content)) not in lists:
                    lists.append(found)
            else:
                ofac_files.append(ofac.read_file(text, date.fromtimestamp(path.stat().st_mtime)))
        except SanctionsFileError as error:
            raise SanctionsFileError.because(
                f"Sanctions file {position} of {len(paths)} cannot be used. {error}"
            ) from None
    return [ofac.combine(ofac_files), *lists] if ofac_files else lists


def decode(content: bytes) -> str | None:
    """Text in any common encoding. None for what is not text."""
    try:
        encoding = detect_encoding(content[:_HEAD_BYTES], [content])
    except TableError:
        return None
    return content.decode(encoding.name, errors="replace").removeprefix("\ufeff")


def _content(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            content = file.read(bounds.SANCTIONS_BYTES + 1)
    except OSError as error:
        raise SanctionsFileError.because(f"It cannot be opened: {error.strerror}.") from None
    if len(content) > bounds.SANCTIONS_BYTES:
        megabytes = bounds.SANCTIONS_BYTES // bounds.MB
        raise SanctionsFileError.because(f"It is larger than {megabytes} MB.")
    if not content.strip():
        raise SanctionsFileError.because("It is empty.")
    return content
