import io
import zipfile
from datetime import date, time
from decimal import Decimal

import pytest
import xlsxwriter
from hypothesis import given
from hypothesis import strategies as st

from core.tables.columns import Column, Type
from core.tables.layout import find_table
from core.tables.options import ReadOptions, Unreadable
from core.tables.reader import read_table
from core.tables.writer import write_table

COLUMNS = [
    Column("code", required=True, synonyms=("vendor no", "id"), max_length=12),
    Column("name"),
    Column("day", Type.DATE),
    Column("price", Type.NUMBER, minimum=-10_000, places=4),
    Column("rate", Type.PERCENT),
    Column("line", Type.WHOLE),
    Column("at", Type.TIME),
    Column("urgent", Type.FLAG),
    Column("status", Type.CHOICE, choices={"in_house": ("checked in",), "booked": ()}),
    Column("currency", Type.CURRENCY),
    Column("email", Type.EMAIL),
    Column("room", clearable=True),
]


def read(data, **options):
    options = ReadOptions(**options)
    return read_table(find_table(data.encode() if isinstance(data, str) else data, COLUMNS, options), COLUMNS, options)


def column(name, *cells, **options):
    return read(f"code;{name}\n" + "".join(f"A{i};{cell}\n" for i, cell in enumerate(cells)), **options)


def values(name, *cells, **options):
    table = column(name, *cells, **options)
    assert table.faults == []
    return [row.get(name) for row in table.rows]


def workbook(fill):
    output = io.BytesIO()
    with xlsxwriter.Workbook(output, {"in_memory": True}) as book:
        fill(book)
    return output.getvalue()


PLAIN = "code,name,price\n007,Café Müller,1234.5\nB,Kestrel,2\n"


@pytest.mark.parametrize(
    "data",
    [
        PLAIN,
        PLAIN.replace("\n", "\r"),
        PLAIN.replace(",", "\t").encode("utf-16"),
        PLAIN.encode("utf-16-le"),
        PLAIN.encode("utf-8-sig"),
        PLAIN.replace("Kestrel", "\x1b[32mKestrel\x1b[0m"),
        PLAIN.encode("cp1252"),
        PLAIN.replace("é", "e\u0301").replace(" ", "\xa0"),
        PLAIN.replace("007", '"=""007"""'),
        "sep=;\ncode;name;price\n007;Café Müller;1.234,50 €\nB;Kestrel;2\n",
        'Price list, by name\n\n Vendor No. , NAME ,Price (EUR),\n007, Café Müller ,"1,234.50",\n,,,\nB,Kestrel,2\n',
        "price|name|extra|code\n1 234,5|Café Müller|x|007\nprice|name|extra|code\n2|Kestrel||B\n",
        PLAIN + ",Total,1236.5\n",
        PLAIN + "Total,,1236.5\n",
    ],
)
def test_one_table_however_it_is_saved(data):
    table = read(data)
    assert table.faults == []
    assert table.rows == [
        {"code": "007", "name": "Café Müller", "price": Decimal("1234.5")},
        {"code": "B", "name": "Kestrel", "price": 2},
    ]


def test_a_vendor_called_total_is_a_row():
    assert len(read("code,name\nTOTAL,Total Energies\n").rows) == 1


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Işık Gıda Şirketi", "cp1254"),
        ("Łódź Spółka", "cp1250"),
        ("Прачечная Север", "cp1251"),
        ("上海洗衣有限公司", "gbk"),
        ("さくらホテル", "cp932"),
        ("서울 세탁", "cp949"),
        ("Καφές", "cp1253"),
        ("Crème Niño Müller", "cp1252"),
    ],
)
def test_legacy_encodings_are_read_and_noted(text, encoding):
    table = read(f"code,name\nA,{text}\n".encode(encoding))
    assert table.rows[0]["name"] == text
    assert "not UTF-8" in table.notes[0]


def test_a_named_encoding_is_used_without_a_note():
    table = read("code,name\nA,Café Müller\n".encode("mac-roman"), encoding="mac-roman")
    assert (table.rows[0]["name"], table.notes) == ("Café Müller", [])
    with pytest.raises(Unreadable, match="not valid utf-8"):
        read("code,name\nA,Café\n".encode("cp1252"), encoding="utf-8")


def test_the_whole_file_decides_its_encoding():
    assert read("code,name\n" + "A,Plain name of a vendor\n" * 10_000 + "B,Işık\n").rows[-1]["name"] == "Işık"


@pytest.mark.parametrize(
    "cell",
    [
        *("2026-09-15", "2026/9/15", "20260915", "15.09.2026", "9/15/26", "15-Sep-26", "2026-09-15T00:00:00Z", "46280"),
        *("Tue, September 15th, 2026", "15 Eylül 2026", "15 сентября 2026 г.", "2026年9月15日", "9/15/2026 3:00 PM"),
    ],
)
def test_date_spellings(cell):
    assert values("day", cell) == [date(2026, 9, 15)]


def test_one_date_order_holds_for_the_whole_file():
    assert values("day", "12/31/2026", "12/01/2026") == [date(2026, 12, 31), date(2026, 12, 1)]
    assert values("day", "31/12/2026", "12/01/2026") == [date(2026, 12, 31), date(2026, 1, 12)]
    assert values("day", "03.09.2026") == [date(2026, 9, 3)]


@pytest.mark.parametrize(
    ("name", "cells", "option", "answer", "first"),
    [
        ("day", ["03/09/2026", "04/09/2026"], "date_order", "mdy", date(2026, 3, 9)),
        ("day", ["26-09-03", "26-09-15"], "date_order", "ymd", date(2026, 9, 3)),
        ("price", ["1,234", "5"], "decimal", "comma", Decimal("1.234")),
        ("price", ["1.234", "2.345"], "decimal", "comma", 1234),
        ("rate", ["0.08", "0"], "rates", "fraction", 8),
    ],
)
def test_ambiguity_is_asked_about_once_and_settled_by_an_option(name, cells, option, answer, first):
    (fault,) = column(name, *cells).faults
    assert (fault.row, fault.column, fault.option) == (2, name, option)
    assert cells[0] in fault.message
    assert values(name, *cells, **{option: answer})[0] == first


def test_a_file_that_contradicts_itself_is_refused():
    assert column("day", "12/31/2026", "31/12/2026").faults[0].option == "date_order"
    assert column("price", "1,5", "2.5", "1.234").faults[0].row == 4
    assert "day first" in column("day", "12/31/2026", date_order="dmy").faults[0].message


def test_numbers():
    assert values("price", "27,80", "1.234", "(5,00)", "7-", "EUR 3", "12,-") == [Decimal("27.80"), 1234, -5, -7, 3, 12]
    assert values("price", "$1,234.50", "1'000", "2.05E+01", "１２", ".5") == [1234.5, 1000, 20.5, 12, 0.5]
    assert values("rate", "8%", "5,5", "0,5") == [8, Decimal("5.5"), Decimal("0.5")]
    assert read("code,price\nA,3.021\n").rows[0]["price"] == Decimal("3.021")
    assert read('code,price\nA,"3,021"\n').faults[0].option == "decimal"


def test_codes_survive_programs_that_took_them_for_numbers():
    assert values("room", "901.0", "9.02E+02", "９０３", "007") == ["901", "902", "903", "007"]
    assert values("room", "1.0", "1.1") == ["1.0", "1.1"]


def test_other_types():
    assert values("at", "15:00", "3 pm", "1500", "15h", "15.00", "2026-09-15 15:00:00", "0.625") == [time(15)] * 7
    assert values("urgent", "Yes", "0", "TRUE", "hayır", "✓", "") == [True, False, True, False, True, None]
    assert values("status", "In-House", "Checked in.", "BOOKED") == ["in_house", "in_house", "booked"]
    assert values("currency", "usd", "€") == ["USD", "EUR"]
    assert values("line", "12.0", "3") == [12, 3]


@pytest.mark.parametrize(
    ("name", "cell", "cause"),
    [
        *(("price", cell, "not a number") for cell in ("inf", "about 5", "5 kg", "1,2,3", "1-2", "5%", "12 34")),
        ("price", "1e30", "too large"),
        ("price", "-20000", "too small"),
        ("price", "0.00001", "more than 4 decimals"),
        ("line", "1.5", "whole number"),
        ("day", "2026-02-30", "not a date"),
        ("day", "12", "not a date"),
        ("at", "25:00", "not a time"),
        ("urgent", "maybe", "yes, no"),
        ("urgent", "10", "yes, no"),
        ("currency", "$", "currency code"),
        ("email", "nobody", "email address"),
        ("name", "#REF!", "spreadsheet error"),
        ("name", "1.23457E+11", "cut short"),
    ],
)
def test_a_bad_cell_names_its_cause(name, cell, cause):
    (fault,) = column(name, cell).faults
    assert (fault.row, fault.column) == (2, name)
    assert cause in fault.message


def test_every_error_is_listed_under_the_row_number_that_a_spreadsheet_shows():
    table = read('Title\ncode,name,price\nA,"two\nlines",x\n\n,B,1\nC,Smith, Jones,2\nD,Fine,3\nMUCHTOOLONGACODE,,\n')
    assert {(fault.row, fault.column) for fault in table.faults} == {(3, "price"), (5, "code"), (6, None), (8, "code")}
    assert [row.number for row in table.rows] == [7]


def test_empty_cells_are_left_out_unless_the_column_can_be_cleared():
    assert read("code,name,price,room\nA,,n/a,\n").rows == [{"code": "A", "room": ""}]


def test_columns_and_words_can_be_mapped():
    data = "Ref,State\nA,CI\nB,booked\n"
    (fault,) = read(data).faults
    assert (fault.column, fault.option) == ("code", "columns")
    mapped = {"code": "ref", "status": "State"}
    assert read(data, columns=mapped).unknown_values == {"status": ["CI"]}
    assert read(data, columns=mapped, values={"status": {"ci": "in_house"}}).rows[0]["status"] == "in_house"


def test_two_headers_for_one_column_are_asked_about():
    assert '"ID" or "Vendor no"' in read("ID,Vendor no\n1,2\n").faults[0].message
    assert read("code,price,price\nA,1,2\n").faults[0].column == "price"


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"%PDF-1.7", "a PDF"),
        (b"<html><table>", "web page"),
        (b'code,name\nA,"open\nB,x\n', "quotation mark"),
        (b"PK\x03\x04broken", "damaged"),
    ],
)
def test_what_is_no_table_is_refused(data, cause):
    with pytest.raises(Unreadable, match=cause):
        read(data)


def test_a_workbook_is_read_as_it_is_shown():
    def fill(book):
        book.add_worksheet("Notes").write(0, 0, "Fill in the next sheet")
        sheet = book.add_worksheet("Data")
        sheet.write_row("B3", ["code", "name", "day", "price", "rate", "at", "urgent"])
        sheet.write("B4", 7, book.add_format({"num_format": "000"}))
        sheet.merge_range("C4:C5", "Kestrel")
        sheet.write_datetime("D4", date(2026, 9, 3), book.add_format({"num_format": "dd/mm/yy"}))
        sheet.write_formula("E4", "=0.1+0.2", None, 0.1 + 0.2)
        sheet.write("F4", 0.07125, book.add_format({"num_format": "0.000%"}))
        sheet.write_datetime("G4", time(15), book.add_format({"num_format": "hh:mm"}))
        sheet.write("H4", True)
        sheet.write_row("B5", [1204])
        sheet.write("E5", 1.234)
        sheet.write("B6", "C")
        sheet.write_formula("E6", "=1/0", None, "#DIV/0!")

    table = read(workbook(fill))
    first = {"day": date(2026, 9, 3), "price": Decimal("0.3"), "rate": Decimal("7.125"), "at": time(15), "urgent": True}
    assert table.rows == [
        {"code": "007", "name": "Kestrel", **first},
        {"code": "1204", "name": "Kestrel", "price": Decimal("1.234")},
    ]
    assert [(fault.row, fault.column) for fault in table.faults] == [(6, "price")]


def test_two_sheets_that_fit_are_asked_about():
    data = workbook(lambda book: [book.add_worksheet(name).write_column(0, 0, ["code", name]) for name in "AB"])
    with pytest.raises(Unreadable, match='"A" or "B"'):
        read(data)
    assert read(data, sheet="b").rows == [{"code": "B"}]


@pytest.mark.parametrize("corner", ["XFD1048576", "S1048576", "XFD2"])
def test_a_stray_cell_far_away_is_refused(corner):
    data = workbook(lambda book: [(sheet := book.add_worksheet()).write(0, 0, "code"), sheet.write(corner, 1)])
    with pytest.raises(Unreadable, match="outside the table"):
        read(data)


@given(st.binary(max_size=80), st.sampled_from([b"", b"code;day;price;at;rate\n", b"code,price,line\nA,"]))
def test_any_bytes_give_rows_faults_or_a_refusal(noise, start):
    try:
        table = read(start + noise)
    except Unreadable as refusal:
        table = None
        message = refusal.fault.message
    assert all("\x00" not in row["code"] for row in table.rows) if table else message


@pytest.mark.parametrize("file_format", ["csv", "xlsx"])
def test_what_is_written_reads_back(file_format):
    row = {"code": "007", "name": 'Çay; "tea", 茶', "day": date(2026, 9, 3), "price": Decimal("-2.50"), "urgent": False}
    assert read(write_table(list(row), [list(row.values())], file_format)).rows == [row]


def test_written_text_never_runs_as_a_formula():
    rows = [["=1+1"], ["+1"], ["-1"], ["@SUM(A1)"], [" =1"], ["\tx"], ["＝1"], ["{=1}"]]
    lines = write_table(["name"], rows, "csv").decode().splitlines()[1:-1]
    assert [line.lstrip('"')[0] for line in lines] == ["'"] * 7
    sheet = zipfile.ZipFile(io.BytesIO(write_table(["name"], rows, "xlsx"))).read("xl/worksheets/sheet1.xml")
    assert sheet.count(b't="s"') == 9
    assert b"<f" not in sheet
