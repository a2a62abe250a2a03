"""Workbooks as other programs write them, and ones that are contrived to be slow."""

import io
import zipfile

import openpyxl
import pytest

from pmgames.errors import InputError
from pmgames.tables import Source, read_sheets


def workbook(rows, before=""):
    plain, packed = io.BytesIO(), io.BytesIO()
    openpyxl.Workbook().save(plain)
    space = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
    sheet = f'{before}<worksheet xmlns="{space}"><sheetData>{rows}</sheetData></worksheet>'
    with zipfile.ZipFile(plain) as archive, zipfile.ZipFile(packed, "w") as copy:
        for name in archive.namelist():
            copy.writestr(name, sheet if name.endswith("sheet1.xml") else archive.read(name))
    return Source("plan.xlsx", packed.getvalue())


def rows(source):
    return [(row.number, *row.cells) for row in read_sheets(source)[0].rows]


def test_formatted_empty_cells_and_rows_far_away_do_not_count():
    far = "".join(f'<row r="{number}"><c r="XFD{number}" s="0"/></row>' for number in range(2, 1000))
    last = '<row r="1048576"><c r="B1048576"><v>2</v></c><c r="XFD1048576" s="0"/></row>'
    assert rows(workbook(f"<row><c><v>1</v></c></row>{far}{last}")) == [(1, "1"), (1048576, "", "2")]


def test_only_a_formula_without_a_result_shows_itself():
    cells = '<c><f>1+1</f><v>2</v></c><c t="str"><f>""</f><v/></c><c><f>A1</f></c><c><f t="shared" si="0"/><v/></c>'
    assert rows(workbook(f"<row>{cells}</row>")) == [(1, "2", "", "=A1", "=…")]


@pytest.mark.parametrize(
    ("source", "message"),
    [
        (workbook("<a/>" * 200_001), "far more formatting"),
        (workbook(f'<row a="{"b" * 2_000_000}"/>'), "far more formatting"),
        (workbook("<row/>", before="<!DOCTYPE a [<!ENTITY b 'c'>]>"), "far more formatting"),
        (workbook("<row/>" * 1_100_001), "1,100,000 rows"),
        (workbook('<row><c r="XFD1"><v>1</v></c></row>' * 306), "5,000,000 cells"),
    ],
    ids=["tags", "long tag", "entities", "empty rows", "far cells"],
)
def test_a_workbook_that_would_be_slow_is_refused(source, message):
    with pytest.raises(InputError, match=message):
        read_sheets(source)
