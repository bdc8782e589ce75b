import subprocess

import pytest

from services import bounds
from tests.support.guides import FUEL, guide_pdf, load_html, load_text, wordless_pdf
from vectorstore.document_errors import DocumentError, SlowDocumentError
from vectorstore.documents import load_document, unlocked


def test_a_pdf_under_any_name_gives_numbered_pages_with_the_specimen_number_hidden():
    progress = []
    pages = load_document("download.txt", guide_pdf(), lambda *told: progress.append(told))
    assert [page.number for page in pages] == [1, 2, 3]
    assert "[card number]" in pages[0].text and "1111" not in pages[0].text
    assert FUEL in pages[2].text
    assert progress == [(1, 3), (2, 3), (3, 3)]


def test_a_pdf_that_only_restricts_editing_is_read():
    assert FUEL in load_document("terms.pdf", guide_pdf(password=""))[2].text


@pytest.mark.parametrize(
    ("password", "typed"),
    [("ASHA0412", "ASHA0412"), ("ASHA0412", "ASHA0412 "), ("clé", "cle\u0301")],
)
def test_a_locked_pdf_opens_with_its_password(password, typed):
    assert FUEL in load_document("a.pdf", guide_pdf(password), password=typed)[2].text


@pytest.mark.parametrize("typed", ["Secret", "\ud800", "a\nb"])
def test_a_wrong_password_has_its_own_error(typed):
    with pytest.raises(DocumentError) as caught:
        load_document("a.pdf", guide_pdf(password="secret"), password=typed)
    assert (caught.value.status, caught.value.code) == (422, "DOCUMENT_WRONG_PASSWORD")


@pytest.mark.parametrize("make", [guide_pdf, lambda: guide_pdf(password=""), FUEL.encode])
def test_a_file_that_needs_no_password_ignores_one(make):
    content = make()
    assert unlocked("a", content, "secret") == content


def test_the_password_is_in_no_argument_or_variable_of_the_worker(monkeypatch):
    started, start = [], subprocess.Popen
    monkeypatch.setattr(
        subprocess, "Popen", lambda *args, **how: started.append((args, how)) or start(*args, **how)
    )
    copy = unlocked("a.pdf", guide_pdf(password="MEEN1207"), "MEEN1207")
    assert started and "MEEN1207" not in repr(started)
    assert b"/Encrypt" not in copy and b"/Filter/Standard" not in copy


def test_form_feeds_part_the_pages_of_a_text_from_any_directory(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    pages = load_document("terms.txt", b"One\f\fThree\f")
    assert [(page.number, page.text) for page in pages] == [(1, "One"), (2, ""), (3, "Three")]


def test_a_web_page_saved_as_a_pdf_is_read_as_html():
    assert load_document("a.pdf", b"<!DOCTYPE html><h2>Fees</h2>")[0].text == "## Fees"


@pytest.mark.parametrize(
    ("name", "make", "code"),
    [
        ("a.pdf", bytes, "DOCUMENT_EMPTY"),
        ("a.pdf", wordless_pdf, "DOCUMENT_EMPTY"),
        ("a.html", lambda: b"<script>draw()</script>", "DOCUMENT_EMPTY"),
        ("a.pdf", lambda: wordless_pdf(scanned=True), "DOCUMENT_SCANNED"),
        ("a.pdf", lambda: guide_pdf(password="secret"), "DOCUMENT_ENCRYPTED"),
        ("a.pdf", lambda: guide_pdf()[:400], "DOCUMENT_DAMAGED"),
        ("a.docx", lambda: b"PK\x03\x04word", "DOCUMENT_UNSUPPORTED"),
        ("a.txt", lambda: bytes(range(256)) * 9, "DOCUMENT_UNSUPPORTED"),
        ("a.pdf", lambda: wordless_pdf(bounds.GUIDE_PAGES + 1), "DOCUMENT_TOO_MANY_PAGES"),
        ("a.txt", lambda: b"a" * (bounds.GUIDE_CHARS + 1), "DOCUMENT_TOO_LONG"),
        ("a.txt", lambda: b"a" * (bounds.GUIDE_BYTES + 1), "TOO_LARGE"),
    ],
)
def test_a_file_that_cannot_be_read_names_the_cause(name, make, code):
    with pytest.raises(DocumentError) as caught:
        load_document(name, make())
    assert caught.value.code == code


def test_parsing_is_stopped_at_the_time_limit(monkeypatch):
    monkeypatch.setattr(bounds, "GUIDE_PARSE_SECONDS", 0)
    with pytest.raises(SlowDocumentError):
        load_document("a.txt", b"word " * 100_000)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
def test_text_is_read_in_the_encoding_it_was_saved_in(encoding):
    text = "The card’s fee is £25 a year.\nIt is waived in the first year."
    assert load_text(text.replace("\n", "\r\n").encode(encoding)) == text


def test_html_keeps_its_structure_and_loses_what_is_not_read():
    page = """<html><head><meta charset="windows-1252"><title>Bank</title><style>p {}</style></head>
        <nav>Home</nav><h2>Card <em>fees</em></h2><p>Pay <b>₹500</b>
        a year.<!-- draft --></p><script>track()</script>
        <table><tr><th>Item</th><th>Fee</th></tr><tr><td><p>Cash</p></td><td>2%</td></tr></table>
        <ul><li>One</li><li>Two</li></ul>"""
    assert load_html(page.encode()) == (
        "## Card fees\n\nPay ₹500 a year.\n\n"
        "| Item | Fee |\n|---|---|\n| Cash | 2% |\n\n- One\n\n- Two"
    )


@pytest.mark.parametrize("tag", ['<script src="a.js"/>', "<title/>", '<IFRAME src="a" />'])
def test_an_xhtml_element_that_closes_itself_hides_nothing(tag):
    assert load_html(f"<html>{tag}<p>The fee is $95.</p></html>".encode()) == "The fee is $95."


def test_table_cells_need_no_end_tags():
    assert load_html(b"<table><tr><td>Cash<td>2%<tr><td>Fuel<td>1%</table>") == (
        "|  |  |\n|---|---|\n| Cash | 2% |\n| Fuel | 1% |"
    )


def test_a_page_of_very_many_paragraphs_is_read():
    (page,) = load_document("a.html", b"<p>A fee.</p>" * 40_000)
    assert page.text == "\n\n".join(["A fee."] * 40_000)


def test_a_table_that_lays_out_the_page_is_no_row_of_data():
    page = b"<table><tr><td><h2>Fees</h2><td><table><tr><td>Cash<td>2%</table><pre>a\nb</pre>"
    assert load_html(page) == "## Fees\n\n|  |  |\n|---|---|\n| Cash | 2% |\n\na\nb"


def test_text_that_is_cut_within_a_letter_names_the_line():
    with pytest.raises(DocumentError, match="Line 2 is not valid utf-8") as caught:
        load_document("a.txt", "கடை\nகடை".encode()[:-1])
    assert caught.value.code == "DOCUMENT_DAMAGED"
