"""Delimiters, dates alone and damaged bytes have their properties in tests/services/tables."""

import csv
import gzip
import io
import json
import zipfile
from datetime import datetime, timedelta, timezone
from decimal import Decimal

import openpyxl
from babel.numbers import format_currency, format_decimal
from hypothesis import example, given, settings
from hypothesis import strategies as st

from services.bounds import MB
from services.tables import (
    Amounts,
    CellError,
    Columns,
    Dates,
    Row,
    Table,
    TableError,
    heading_key,
    write_csv,
)
from tests.support.strategies import damaged, jumbles

HEADER = ["name", "note"]
CELLS = st.text(st.characters(categories=["L", "M", "N", "P", "S"], exclude_characters="\ufffd"))
ROWS = st.lists(st.tuples(CELLS.map("a{}".format), CELLS).map(list), min_size=1, max_size=4)
MONEY = st.decimals(-(10**9), 10**9, places=2)
LOCALES = ["en_IN", "en_US", "de_DE", "fr_FR"]


def cells_in(content):
    table = Table(io.BytesIO(content), Columns(HEADER), max_bytes=MB, max_rows=100)
    return [[table.named(row)[name] for name in HEADER] for row in table if isinstance(row, Row)]


def as_csv(rows):
    csv.writer(text := io.StringIO()).writerows([HEADER, *rows])
    return text.getvalue()


def as_workbook(rows):
    book = openpyxl.Workbook()
    for row in [HEADER, *rows]:
        book.active.append(row)
    book.save(file := io.BytesIO())
    return file.getvalue()


@given(ROWS, st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-32"]), st.booleans())
def test_any_script_survives_any_unicode_encoding(rows, encoding, zipped):
    content = as_csv(rows).encode(encoding)
    assert cells_in(gzip.compress(content) if zipped else content) == rows


@given(st.lists(st.sampled_from(["Café", "Müller", "€5", "£9", "“Zoë”", "São"]), min_size=1))
def test_western_text_survives_the_windows_code_page(words):
    rows = [[" ".join(words), "x"]]
    assert cells_in(as_csv(rows).encode("cp1252")) == rows


@given(ROWS, st.sampled_from(["list", "wrapped", "lines"]), st.booleans(), st.booleans())
def test_objects_survive_any_json_layout(rows, layout, indented, escaped):
    objects = [dict(zip(HEADER, row, strict=True)) | {"more": {"a": ["]"]}} for row in rows]
    values = {"list": [objects], "wrapped": [{"n": 1, "rows": objects}], "lines": objects}[layout]
    text = "\n".join(json.dumps(v, indent=indented or None, ensure_ascii=escaped) for v in values)
    assert cells_in(text.encode()) == rows


@example('"\\ud800"')
@given(jumbles('[|]|{|}|,|:|"name"|"note"|"\\ud800"|1e999|-0|null|NaN|//|"|{"name":1,"note":2}'))
def test_any_json_gives_storable_text_or_a_table_error(text):
    try:
        rows = cells_in(f'[{{"note": "", "name": {text}}}]'.encode())
    except TableError:
        return
    assert all(cell.encode(errors="replace").decode() == cell for row in rows for cell in row)


@settings(max_examples=25)
@given(st.lists(st.tuples(CELLS.map("a{}".format), MONEY), min_size=1, max_size=4))
def test_text_and_numbers_survive_a_workbook(rows):
    read = cells_in(as_workbook([[name, float(number)] for name, number in rows]))
    assert [(name, Amounts(",").parse(cell).number) for name, cell in read] == rows


BOOK = zipfile.ZipFile(io.BytesIO(as_workbook([["Shop", 5], ["Café", datetime(2026, 1, 2)]])))
PARTS = ["xl/worksheets/sheet1.xml", "xl/workbook.xml", "xl/styles.xml", "[Content_Types].xml"]


@settings(max_examples=60)
@given(st.sampled_from(PARTS), st.data())
def test_a_sound_zip_of_damaged_parts_gives_rows_or_a_table_error(part, data):
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        for name in BOOK.namelist():
            content = BOOK.read(name)
            archive.writestr(name, data.draw(damaged(content)) if name == part else content)
    try:
        assert len(cells_in(file.getvalue())) <= 2
    except TableError as error:
        assert str(error).endswith(".")


@given(st.lists(jumbles('=|+|-|@|＝|"|,|;|1', most=4), min_size=2, max_size=2))
def test_what_is_written_reads_back_and_starts_no_formula(row):
    text = write_csv(HEADER, [row]).decode("utf-8-sig")
    _header, written = csv.reader(io.StringIO(text, newline=""))
    for before, after in zip(row, written, strict=True):
        assert after in (before, f"'{before}")
        assert after.strip()[:1] not in set("=+-@＝")


@given(st.lists(st.sampled_from(["valid", "until", "2", "தலைப்பு"]), min_size=1), st.data())
def test_case_and_punctuation_never_change_a_heading(words, data):
    gap = data.draw(st.sampled_from([" ", "_", "-", ". ", "\n"]))
    assert heading_key(f" {gap.join(words).upper()} (required) *") == "".join(words)


@given(MONEY, st.sampled_from(LOCALES), st.sampled_from(["EUR", "USD", "INR"]))
def test_money_survives_any_locale(number, locale, currency):
    cell = format_currency(number, currency, locale=locale).replace("$US", "USD")
    assert Amounts().parse(cell) == (number, currency)


@given(st.decimals(0, 10**7, places=3), st.sampled_from([*LOCALES, "de_CH"]))
def test_one_plain_cell_settles_a_files_decimal_mark(number, locale):
    amounts = Amounts()
    amounts.observe(format_decimal(Decimal("1234567.5"), locale=locale))
    assert amounts.parse(format_decimal(number, locale=locale)).number == number


@given(jumbles("1|000|9e99|.|,|-|(|)|₹|Rs.|lakh|k|/-|%|'|USD|only", most=6))
def test_any_amount_is_finite_or_a_cell_error(cell):
    try:
        assert Amounts().parse(cell).number.is_finite()
    except CellError as error:
        assert str(error).endswith(".")


@given(
    st.datetimes(datetime(1970, 1, 1), datetime(2068, 1, 1)),
    st.integers(-48, 56),
    st.sampled_from(["%d/%m/%Y %H:%M:%S%z", "%d %b %Y, %I:%M:%S %p %z", "%Y-%m-%dT%H:%M:%S%z"]),
)
def test_a_moment_survives_any_layout_and_zone(moment, quarters, layout):
    moment = moment.replace(microsecond=0, tzinfo=timezone(timedelta(minutes=15 * quarters)))
    assert Dates("dmy").parse_datetime(moment.strftime(layout)).isoformat() == moment.isoformat()
