"""The UN Security Council's consolidated list, in its XML form."""

import io
import re
from datetime import date
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring

from agents.sentinel.sanctions.entries import Entry, SanctionsFileError, SanctionsList
from services.errors import TooLargeError
from services.safety import nesting

_NAME_PARTS = ("FIRST_NAME", "SECOND_NAME", "THIRD_NAME", "FOURTH_NAME")
_NOT_AVAILABLE = "na"
_BRACKETS = re.compile(r"\(([^()]*)\)")
_SEPARATOR = re.compile(r";|\s[a-z]\)\s")
_LABEL = re.compile(r"^[^:]*:")
_NOTE = re.compile(r"\b(name|previously|formerly|spelling)\b", re.IGNORECASE)


def read_list(content: bytes) -> SanctionsList:
    try:
        nesting.check_xml(io.BytesIO(content))
        root = fromstring(content)
    except TooLargeError as error:
        raise SanctionsFileError.because(str(error)) from None
    except DefusedXmlException:
        raise SanctionsFileError.because("Its XML declares entities, as no list does.") from None
    except ParseError as error:
        line = error.position[0]
        raise SanctionsFileError.because(f"It is damaged or cut short at line {line}.") from None
    except (LookupError, ValueError):
        raise SanctionsFileError.because("Its XML declares an unknown encoding.") from None
    if root.tag != "CONSOLIDATED_LIST":
        raise SanctionsFileError.because(
            "It is XML, but not the UN's consolidated list. For OFAC, give the CSV files."
        )
    entries = [_entry(record) for tag in ("INDIVIDUAL", "ENTITY") for record in root.iter(tag)]
    if not entries:
        raise SanctionsFileError.because("It lists nobody.")
    return SanctionsList("UN consolidated list", entries, _generated(root))


def _generated(root: Element) -> date | None:
    try:
        return date.fromisoformat(root.get("dateGenerated", "")[:10])
    except ValueError:
        return None


def _entry(record: Element) -> Entry:
    parts = [_text(record, tag) for tag in _NAME_PARTS]
    entry = Entry(
        _text(record, "DATAID"),
        " ".join(part for part in parts if part and part != _NOT_AVAILABLE),
        is_person=record.tag == "INDIVIDUAL",
        reference=_text(record, "REFERENCE_NUMBER") or None,
    )
    if not entry.id or not entry.name:
        raise SanctionsFileError.because("One of its records lacks a DATAID or a name.")
    _add_names(entry, entry.name)
    _add_names(entry, _text(record, "NAME_ORIGINAL_SCRIPT"))
    for alias in record.iter(f"{record.tag}_ALIAS"):
        _add_names(entry, _text(alias, "ALIAS_NAME"), weak=_text(alias, "QUALITY").lower() == "low")
    return entry


def _add_names(entry: Entry, field: str, *, weak: bool = False) -> None:
    """One field may hold several names, and brackets with an acronym, another script or a note."""
    outside = _BRACKETS.sub(" ", field)
    names = entry.weak_aliases if weak else entry.aliases
    names.extend(_split(outside))
    if outside != field and not _NOTE.search(field):
        names.append(field)
    for inside in _BRACKETS.findall(field):
        for name in _split(_LABEL.sub("", inside)):
            if _NOTE.search(name):
                continue
            if name.isascii() != outside.isascii():
                names.append(name)
            elif name.isupper() and field.endswith(f"({name})"):
                entry.weak_aliases.append(name)


def _split(names: str) -> list[str]:
    return [" ".join(name.split()) for name in _SEPARATOR.split(names) if name.strip()]


def _text(element: Element, tag: str) -> str:
    return " ".join(element.findtext(tag, "").split())
