"""The reasons for which a document cannot be read."""

from services import bounds
from services.errors import PayanError
from services.language import _


class DocumentError(PayanError):
    status = 422


class UnsupportedDocumentError(DocumentError):
    code = "DOCUMENT_UNSUPPORTED"
    status = 415
    text = _("This kind of file is not supported. Give a PDF, HTML, Markdown or text file.")


class EmptyDocumentError(DocumentError):
    code = "DOCUMENT_EMPTY"
    text = _("The file is empty: there is no text in it.")


class ScannedDocumentError(DocumentError):
    code = "DOCUMENT_SCANNED"
    text = _(
        "This PDF looks scanned: it holds pictures of pages, and no text to search. "
        "Download the original from your bank's website."
    )


class EncryptedDocumentError(DocumentError):
    code = "DOCUMENT_ENCRYPTED"
    text = _("This PDF is encrypted. Give its password, which is used once and not kept.")


class WrongPasswordError(DocumentError):
    code = "DOCUMENT_WRONG_PASSWORD"
    text = _("That password does not open this PDF. Check its capital letters, and try again.")


class ProtectedDocumentError(DocumentError):
    """Locked by a method that PDFium lacks, so that asking for a password would not help."""

    code = "DOCUMENT_PROTECTED"
    text = _("This PDF is encrypted. Open it with its password, and save a copy without one.")


class NotEnglishError(DocumentError):
    code = "DOCUMENT_NOT_ENGLISH"
    text = _(
        "This document cannot be read: it is not in English, or its text comes out garbled. "
        "Give the English version from your bank's website."
    )


class DamagedDocumentError(DocumentError):
    code = "DOCUMENT_DAMAGED"
    text = _("The file is damaged and could not be read. Try downloading it again.")


class SlowDocumentError(DocumentError):
    code = "DOCUMENT_TOO_SLOW"
    text = _(
        "The file could not be read within the time limit of {seconds} seconds.",
        seconds=bounds.GUIDE_PARSE_SECONDS,
    )


class LargeDocumentError(DocumentError):
    code = "TOO_LARGE"
    status = 413
    text = _("The file is too large. The limit is {size} MB.", size=bounds.GUIDE_BYTES // bounds.MB)


class TooManyPagesError(DocumentError):
    code = "DOCUMENT_TOO_MANY_PAGES"
    status = 413
    text = _("The file has too many pages. The limit is {pages}.", pages=bounds.GUIDE_PAGES)


class TooMuchTextError(DocumentError):
    code = "DOCUMENT_TOO_LONG"
    status = 413
    text = _(
        "The file holds too much text. The limit is {count} characters.",
        count=format(bounds.GUIDE_CHARS, ","),
    )


class DeepDocumentError(DocumentError):
    code = "DOCUMENT_TOO_DEEP"
    status = 413
    text = _("The data is nested more than {limit} levels deep.", limit=bounds.HTML_NESTING)


def error_with_code(code: str) -> DocumentError:
    """Rebuild an error that the parsing process reported."""
    return next(kind() for kind in DocumentError.__subclasses__() if kind.code == code)
