import pytest

from services.language import Language
from services.text.decoding import DecodingError, NotTextError, decode

HEADER = "name,amount\r\n"
ENGLISH = "Asha Rao,500\r\n"
UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
CODE_PAGES = {
    "Windows-1250": "Łukasz Wałęsa, Kraków Główny",
    "Windows-1251": "Иван Петров",
    "Windows-1252": "François Lefèvre, São Paulo",
    "Windows-1256": "شركة النور للتجارة",
}
early_or_late = pytest.mark.parametrize("rows_above", [0, 100_000])


@early_or_late
@pytest.mark.parametrize("encoding", UNICODE)
@pytest.mark.parametrize("name", ["Shop", "Café", "₹", "£", "ஓய்வறை", "दुकान"])
def test_unicode_is_read_without_a_notice(name, encoding, rows_above):
    text = f"{HEADER}{ENGLISH * rows_above}{name},5\r\n"
    decoded = decode(text.encode(encoding))
    assert (decoded.text, decoded.encoding.notices) == (text, [])


@early_or_late
@pytest.mark.parametrize(("encoding", "name"), CODE_PAGES.items())
def test_a_code_page_is_read_and_named(encoding, name, rows_above):
    text = f"{HEADER}{ENGLISH * rows_above}{name},5\r\n"
    decoded = decode(text.encode(encoding))
    (notice,) = decoded.encoding.notices
    assert decoded.text == text
    assert all(encoding in notice.render(language) for language in Language)


@pytest.mark.parametrize("text", ["", "1,a\r\n\x1a", '<meta charset="windows-1252"><p>Fees'])
def test_ascii_needs_no_notice_whatever_it_declares_or_ends_with(text):
    decoded = decode(text.encode())
    assert (decoded.text, decoded.encoding.notices) == (text, [])


def test_western_capitals_are_not_taken_for_chinese():
    text = '7,"MUÑOZ PAZ, Adriana",individual,"SDNT",-0- ,-0- \r\n' * 10
    assert decode(text.encode("cp1252")).text == text


@pytest.mark.parametrize(
    "names",
    [
        "José Muñoz|João Gonçalves",
        "Søren Møller|André Côté|Michèle Noël",
        "JOSÉ",
        "£10 at Café Nero",
        "Niccolò Ferrà|Inês Araújo|Jürgen Weiß|Société Générale",
    ],
)
def test_western_names_are_not_taken_for_another_code_page(names):
    text = HEADER + "".join(f"{name},5\r\n" for name in names.split("|"))
    assert decode(text.encode("cp1252")).text == text


def test_an_old_mac_file_is_read():
    text = "title,description\rDining,Réduction de 10 € au Café Crème\r"
    assert decode(text.encode("mac_roman")).text == text


def test_a_page_is_read_in_the_encoding_that_it_declares():
    page = f'<title>{"Bank " * 100}</title><meta charset="windows-1257"><p>Šiauliai, ą'
    assert decode(page.encode("cp1257"), is_markup=True).text == page


@pytest.mark.parametrize(
    ("content", "line"),
    [
        ("கடை\r\n".encode() * 5000 + "Café\r\nShop".encode("cp1252"), 5001),
        ("கடை\nகடை".encode()[:-1], 2),
        ("a\rb\rc".encode("utf-16")[:-1], 3),
    ],
    ids=["mixed", "cut short", "half a unit"],
)
def test_bytes_that_do_not_fit_are_refused_with_their_line(content, line):
    with pytest.raises(DecodingError, match=f"Line {line} is not valid"):
        decode(content)


def test_a_picture_is_not_text():
    with pytest.raises(NotTextError):
        decode(b"\x89PNG\r\n\x1a\n" + bytes(range(256)))
