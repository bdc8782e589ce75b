"""Opens a PDF that may need a password."""

from io import BytesIO
from unicodedata import normalize

import pypdfium2
import pypdfium2.raw as pdfium

from vectorstore.document_errors import (
    DamagedDocumentError,
    EncryptedDocumentError,
    ProtectedDocumentError,
    WrongPasswordError,
)


def open_pdf(content: bytes) -> pypdfium2.PdfDocument:
    """Raises `EncryptedDocumentError` if it needs a password."""
    if (pdf := _opened(content, "")) is None:
        raise EncryptedDocumentError
    return pdf


def unlocked_copy(content: bytes, password: str) -> bytes | None:
    """The same document without its password, or None if it opens without one."""
    if _opened(content, "") is not None:
        return None
    # Keyboards spell an accented letter in two ways, and a pasted password brings a space along.
    for spelling in (password, normalize("NFC", password), normalize("NFKC", password).strip()):
        if (pdf := _opened(content, spelling)) is not None:
            # The first copy still holds the password's hash, as an object that nothing refers to.
            return _saved(open_pdf(_saved(pdf)))
    raise WrongPasswordError


def _saved(pdf: pypdfium2.PdfDocument) -> bytes:
    pdf.save(copy := BytesIO(), flags=pdfium.FPDF_REMOVE_SECURITY)
    return copy.getvalue()


def _opened(content: bytes, password: str) -> pypdfium2.PdfDocument | None:
    try:
        return pypdfium2.PdfDocument(content, password)
    except UnicodeEncodeError:
        return None
    except pypdfium2.PdfiumError as error:
        if error.err_code == pdfium.FPDF_ERR_PASSWORD:
            return None
        protected = error.err_code == pdfium.FPDF_ERR_SECURITY
        raise (ProtectedDocumentError if protected else DamagedDocumentError) from None
