import datetime
import io
import subprocess
import sys
import zipfile

import openpyxl
import pytest

from pmgames.errors import InputError
from pmgames.tables import MAX_BYTES, Source, csv_bytes, read_sheets, xlsx_bytes


def cells(data, **options):
    source = Source.pasted(data) if isinstance(data, str) else Source("file", data)
    return [list(row.cells) for row in read_sheets(source, **options)[0].rows]


def zipped(members):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return out.getvalue()


@pytest.mark.parametrize(
    ("word", "encoding"),
    [
        *[("Café crème", name) for name in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be")],
        ("Café crème", "utf-32"),
        *[("Réception des travaux", name) for name in ("cp1252", "mac_roman", "cp850")],
        ("BÉTON COULÉ", "cp1252"),
        ("Losa Nº 2 y excavación", "cp1252"),
        ("Çatı işleri", "cp1254"),
        ("Pamatų įrengimas", "cp1257"),
        ("ขุดฐานราก", "cp874"),
        ("Größe – it’s 5 €", "cp1252"),
        ("Położyć płytę", "cp1250"),
        ("Заливка фундамента и монтаж стен", "cp1251"),
        ("基礎のコンクリートを打設する", "cp932"),
    ],
)
def test_usual_encodings(word, encoding):
    assert cells(f"id,name\r\nA,{word}\r\n".encode(encoding)) == [["id", "name"], ["A", word]]


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_an_accent_that_comes_late(encoding):
    assert cells(("id,name\n" + "A,Pour the slab\n" * 20_000 + "B,Façade\n").encode(encoding))[-1] == ["B", "Façade"]


def test_pasted_text_is_never_taken_for_something_else():
    assert cells("BMW plant,b\n1,é") == [["BMW plant", "b"], ["1", "é"]]  # a bitmap begins with BM


def test_a_file_is_decoded_once():
    source = Source("plan.csv", "id,name\r\nA,Façade".encode())
    assert source.text() is source.text()


@pytest.mark.parametrize(
    ("text", "last"),
    [
        ("a,b,c\n1,2,x;y\n3,4,x;y", ["3", "4", "x;y"]),
        ("1;2,5;x,y\n3;4,5;x,y", ["3", "4,5", "x,y"]),
        ("Plan, second draft\n\na\tb\n1\tx,y,z\n2\tx,y,z", ["2", "x,y,z"]),
        ("sep=;\na,b,c;d\n1,2,3;4", ["1,2,3", "4"]),
        ("| a | b |\n|---|---|\n| 1 | 2 |", ["1", "2"]),
        ("```csv\na,b\n1,2\n```", ["1", "2"]),
        ("a,b\n" * 80 + "\x1b[32m1\x1b[0m,2\0 ", ["1", "2"]),
        ('a, b\r1, "x, y"', ["1", "x, y"]),
        ('a,b\n1,"two\nlines"', ["1", "two\nlines"]),
        ('a,b\n1,6" pipe', ["1", '6" pipe']),
        ("One card\nAnother card\nYes, a third", ["Yes, a third"]),
    ],
)
def test_separators(text, last):
    assert cells(text)[-1] == last


def test_spaces_separate_only_on_request():
    assert cells("A 2\nB 3\nC 1 A, B", spaces=True)[-1] == ["C", "1", "A, B"]
    assert cells("Dig hole   2\nPour slab  3", spaces=True)[-1] == ["Pour slab", "3"]


def test_commas_in_lists_do_not_make_a_spaced_table_a_csv():
    assert cells("id days after\nA 1\nB 2 A\nC 1 A,B\nD 1 B,C\nE 1 C,D", spaces=True)[-1] == ["E", "1", "C,D"]
    assert cells("My plan\nTask name,days\nPhase 1,2\nPhase 2,3", spaces=True)[-1] == ["Phase 2", "3"]


def test_a_gap_in_lined_up_columns_is_an_empty_cell():
    text = "name       after   days\nDig hole           3\nPour slab  1       2\nCure       2"
    assert cells(text, spaces=True)[1:] == [["Dig hole", "", "3"], ["Pour slab", "1", "2"], ["Cure", "2"]]
    assert cells("id  days  after\nA  3\nB  2  A", spaces=True)[1:] == [["A", "3"], ["B", "2", "A"]]


def test_rows_may_be_of_uneven_length():
    assert cells("a;b;c\n1\n1;2,5\n1;2,5;x;y;;") == [["a", "b", "c"], ["1"], ["1", "2,5"], ["1", "2,5", "x", "y"]]


def test_rows_keep_their_numbers_past_empty_rows():
    (sheet,) = read_sheets(Source.pasted("Title,,\n\n,,\na,b,c\n1,\u00a02 ,"))
    assert [row[:2] for row in sheet.rows] == [(1, ("Title",)), (4, ("a", "b", "c")), (5, ("1", "2"))]
    assert sheet.rows[2].cell(2) == ""


def test_a_workbook_reads_as_it_shows():
    book = openpyxl.Workbook()
    book.active.append([])
    book.active.append([0.1 + 0.2, 3.0, 0.25, 7, datetime.datetime(2030, 1, 2), True, "=1+1"])
    book.active["C2"].number_format = "0%"
    book.active["D2"].number_format = "000"
    book.create_sheet("Empty")
    hidden = book.create_sheet("Hidden")
    hidden.append(["x"])
    hidden.sheet_state = "hidden"
    out = io.BytesIO()
    book.save(out)
    (sheet,) = read_sheets(Source("misnamed.csv", out.getvalue()))
    assert [row[:2] for row in sheet.rows] == [(2, ("0.3", "3", "25%", "007", "2030-01-02", "TRUE", "=1+1"))]


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b" \n,,\n", "is empty"),
        (b'a,b\n1,"open\n2,x\n', "row 2: a quotation mark"),
        (b'a,b\n1,"open\n2,"x"\n', "row 2: a quotation mark"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", r"\.xls"),
        (zipped({"content.xml": ""}), r"\.ods"),
        (zipped({"xl/workbook.xml": "<"}), "damaged"),
        (b"PK\x03\x04 cut short", "damaged"),
        (b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "not a table"),
        (b"<!DOCTYPE html><p>Sign in", "web page"),
        (b"%PDF-1.7 and so on", "not a table"),
        (b"a,b\n" * 250_001, "250,000 rows"),
        (b"a,b" + b"\n" * 1_100_001, "1,100,000 lines"),
        (b"a,b\n" + b"," * 1_000_001, "1,000,000 characters in a line"),
        (b"a,b\n" + b"1," * 16_385, "row 2, is too big: the limit is 16,384 columns"),
        (b"a,b\n1," + b"x" * 32_768, "row 2, is too big: the limit is 32,767 characters"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_cannot_be_read_says_why(data, message):
    with pytest.raises(InputError, match=message):
        cells(data)


def test_size_limits(tmp_path):
    with pytest.raises(InputError, match="50 MB"):
        Source("big.csv", bytes(MAX_BYTES + 1))
    with pytest.raises(InputError, match="200 MB once unpacked"):
        cells(zipped({"xl/workbook.xml": bytes(200_000_001)}))
    with pytest.raises(InputError, match=r"missing\.csv cannot be read"):
        Source.open(tmp_path / "missing.csv")


RISKY = ["=1+1", "+x", "-x", "@x", "'=x", "a;=1", "é", "007"]


def test_written_text_stays_text():
    data = csv_bytes([RISKY, [-1, 2.5]])
    assert data.decode("utf-8-sig").startswith('''"'=1+1","'+x","'-x","'@x","''=x","a;=1"''')
    assert cells(data) == [RISKY, ["-1", "2.5"]]
    data = xlsx_bytes({"a/b": [RISKY, [-1, 2.5, "\x07"]]})
    assert {cell.data_type for cell in openpyxl.load_workbook(io.BytesIO(data)).active[1]} == {"s"}
    assert cells(data) == [RISKY, ["-1", "2.5", "\ufffd"]]


def test_importing_loads_nothing_heavy():
    code = "import sys, pmgames.tables; sys.exit(bool({'openpyxl', 'numpy'} & set(sys.modules)))"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_indents_real_numbers_and_hidden_rows_are_kept():
    book = openpyxl.Workbook()
    book.active.append(["Dig", 1.125, "1.125"])
    book.active.append(["  Pour"])
    book.active["A1"].alignment = openpyxl.styles.Alignment(indent=3)
    book.active.row_dimensions[2].hidden = True
    out = io.BytesIO()
    book.save(out)
    (sheet,) = read_sheets(Source("a.xlsx", out.getvalue()))
    assert [(row.indent(0), row.numbers) for row in sheet.rows] == [(3, (1,)), (2, ())]
    assert sheet.hidden == {2}
    (sheet,) = read_sheets(Source.pasted("1,Base,2\n2,   Dig,4"))
    assert [(row.cell(1), row.indent(1)) for row in sheet.rows] == [("Base", 0), ("Dig", 3)]
