import csv
import gzip
import io
import json
import tracemalloc
import zipfile
from datetime import date

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from services.bounds import MB
from services.tables import (
    Columns,
    MissingColumnsError,
    Row,
    RowFault,
    Table,
    TableError,
    TableTooLargeError,
    write_csv,
)

COLUMNS = Columns(["name", "amount"], ["paid_on"], {"amount": ["sum", "total"]})
CLEAN = "name,amount\nCafé,5\nShop,7\n"
OBJECTS = [{"name": "Café", "amount": 5}, {"Amount": 7, "NAME": "Shop"}]


def table_of(content, **limits):
    content = content.encode() if isinstance(content, str) else content
    return Table(io.BytesIO(content), COLUMNS, **{"max_bytes": 5 * MB} | limits)


def read(content, **limits):
    table = table_of(content, **limits)
    return [table.named(row) if isinstance(row, Row) else row for row in table]


def workbook(*sheets, merge=None):
    book = openpyxl.Workbook()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    if merge:
        sheet.merge_cells(merge)
    book.save(file := io.BytesIO())
    return file.getvalue()


SAVED = {
    **{
        name: CLEAN.encode(name)
        for name in ("utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252")
    },
    "tabs": CLEAN.replace(",", "\t"),
    "semicolons": "sep=;\n" + CLEAN.replace(",", ";"),
    "old line ends": CLEAN.replace("\n", "\r"),
    "title and blanks": "Payments, by name\n\n" + CLEAN.replace("\n", "\n , \n\n"),
    "headings": CLEAN.replace("name,amount", " NAME *,Sum"),
    "padded quotes": 'name,amount\n "Café" , "5" \nShop,7,\n',
    "gzip": gzip.compress(CLEAN.encode("utf-16")),
    "json": json.dumps(OBJECTS),
    "wrapped json": json.dumps({"name": "Payments", "rows": OBJECTS, "count": 2}),
    "pasted json": f"```json\n// Exported today\n{json.dumps(OBJECTS)}\n```",
    "json lines": "\n".join(map(json.dumps, OBJECTS)),
    "xlsx": workbook([["Notes"]], [["Title"], [], ["Name", "Amount"], ["Café", 5.0], ["Shop", 7]]),
}


@pytest.mark.parametrize("form", SAVED)
def test_every_way_of_saving_gives_the_same_rows(form):
    assert read(SAVED[form]) == [{"name": "Café", "amount": "5"}, {"name": "Shop", "amount": "7"}]


def test_a_code_page_that_is_not_western_is_detected():
    name = "Бесплатный доступ в зал ожидания аэропорта для держателей карт"
    assert read(f"name,amount\n{name},5".encode("cp1251"))[0]["name"] == name


def test_the_encoding_is_judged_by_the_whole_file():
    content = "name,amount\n" + f"{'a' * 1000},1\n" * 1200 + "Café,5\n"
    assert read(content.encode("cp1252"))[-1]["name"] == "Café"


def test_a_columns_own_name_beats_an_alias():
    assert read("total,name,amount\n9,a,1") == [{"name": "a", "amount": "1"}]


@pytest.mark.parametrize(
    ("line", "cause"),
    [(b'"Open,1', "quotation"), (b"Shop,1,500", "more cells"), ("Sh\ufffdp,1".encode(), "damaged")],
)
def test_a_broken_row_is_reported_and_takes_no_other_with_it(line, cause):
    content = "Title\nname,amount\nகடை,1\n".encode() + line + b'\nb,2\n"c",3\n'
    first, fault, *rest = table_of(content)
    assert isinstance(fault, RowFault) and fault.row == 4 and cause in str(fault.cause)
    assert [first, *rest] == [Row(3, ["கடை", "1"]), Row(5, ["b", "2"]), Row(6, ["c", "3"])]


@pytest.mark.parametrize(
    "number", ["1.50", "0.00000001", "-12345678901234567890.123456789", "9" * 5000], ids=len
)
def test_a_json_number_keeps_its_digits(number):
    assert read(f'[{{"name": "a", "amount": {number}}}]') == [{"name": "a", "amount": number}]


@pytest.mark.parametrize(
    ("written", "cell"),
    [
        ("NaN", "NaN"),
        ('"two\nlines"', "two\nlines"),
        ('"https://a.example/[1,]"', "https://a.example/[1,]"),
        (r'"a\ud800b \ud83d\ude00"', "ab 😀"),
        ("[1, 2, // and no more ]\n]", "1; 2"),
    ],
)
def test_json_is_read_as_people_and_python_write_it(written, cell):
    assert read(f'[{{"name": {written}, "amount": 1}}]') == [{"name": cell, "amount": "1"}]


def test_a_workbook_keeps_dates_and_merged_cells():
    rows = [["name", "amount", "paid_on"], ["Shop", 0.1 + 0.2, date(2026, 1, 2)], [None, 2]]
    assert read(workbook(rows, merge="A2:A3")) == [
        {"name": "Shop", "amount": "0.3", "paid_on": "2026-01-02"},
        {"name": "Shop", "amount": "2", "paid_on": ""},
    ]


UNUSABLE = {
    "empty": b"\n \n",
    "not a table": b"\x89PNG\r\n\x1a\n" + bytes(range(256)),
    "password": b"\xd0\xcf\x11\xe0" + bytes(100),
    "damaged or": SAVED["xlsx"][:-200],
    "incomplete": SAVED["gzip"][:-9],
    "amount twice": "name,amount,Amount\n",
    "line 2": '[{"name": "a", "amount": 1}\n{"name": "b"}]',
    "line 3": '{"name": "a", "amount": 1}\n{"name": "b", "amount": 2}\n"open',
    "Line 2 is not valid utf-8": "amount,name\n1,கடை".encode()[:-1],
    "Several sheets": workbook([["name", "amount"]], [["name", "amount"]]),
    "cell B2": workbook([["name", "amount"], ["a", "=1+1"]]),
    "too long": "name,amount\n" + "a" * 2 * MB,
}


@pytest.mark.parametrize("cause", UNUSABLE)
def test_an_unusable_file_names_its_cause(cause):
    with pytest.raises(TableError, match=cause):
        read(UNUSABLE[cause])


def test_missing_columns_come_with_the_headings_to_map():
    with pytest.raises(MissingColumnsError) as caught:
        read("Export\nname;betrag\na;1\n")
    assert (caught.value.missing, caught.value.headings) == (["amount"], ["name", "betrag"])


def test_limits_apply_after_unpacking():
    large = CLEAN.encode() + b"\n" * 2 * MB
    with zipfile.ZipFile(packed := io.BytesIO(SAVED["xlsx"]), "a", zipfile.ZIP_DEFLATED) as book:
        book.writestr("xl/padding.xml", large)
    for content in (large, gzip.compress(large), packed.getvalue()):
        with pytest.raises(TableTooLargeError, match="1 MB"):
            read(content, max_bytes=MB)
    assert len(read(CLEAN, max_rows=2)) == 2
    with pytest.raises(TableTooLargeError):
        read(CLEAN, max_rows=1)


@pytest.mark.parametrize(
    ("start", "row", "end"),
    [("name,amount\n", "%s,1\n", ""), ('{"rows": [', '{"name": "%s", "amount": 1},', "]}")],
)
def test_memory_does_not_grow_with_the_file(start, row, end):
    file = io.BytesIO((start + row % ("a" * 10_000) * 3000 + end).encode())
    tracemalloc.start()
    try:
        assert sum(1 for _row in Table(file, COLUMNS, max_bytes=50 * MB)) == 3000
        assert tracemalloc.get_traced_memory()[1] < 10 * MB
    finally:
        tracemalloc.stop()


@given(
    st.lists(st.lists(st.text('ab,;"\n\tக₹'), min_size=2, max_size=2), max_size=5),
    st.sampled_from(",;\t|"),
    st.sampled_from(["utf-8", "utf-16"]),
)
def test_any_cells_survive_any_delimiter(rows, delimiter, encoding):
    csv.writer(text := io.StringIO(), delimiter=delimiter).writerows([["name", "amount"], *rows])
    table = table_of(text.getvalue().encode(encoding))
    assert [row.cells for row in table] == [row for row in rows if "".join(row).strip()]


@given(st.sampled_from(list(SAVED)), st.integers(0, 5000), st.binary(max_size=8))
def test_damage_anywhere_gives_rows_or_a_message(form, position, junk):
    content = SAVED[form] if isinstance(SAVED[form], bytes) else SAVED[form].encode()
    position %= len(content)
    try:
        rows = read(content[:position] + junk + content[position + 1 :])
    except TableError as error:
        assert str(error).endswith(".")
    else:
        assert all(isinstance(row, RowFault) or {"name", "amount"} <= set(row) for row in rows)


def test_written_text_cannot_run_as_a_formula():
    content = write_csv(["=a", "b"], [[" @SUM(1)", -5], ["தமிழ்;=1", None]])
    assert content.decode() == '\ufeff"\'=a","b"\r\n"\' @SUM(1)",-5\r\n"தமிழ்;=1",""\r\n'
