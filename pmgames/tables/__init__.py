"""Tables as people save them, turned into rows of text; and tables written so that text stays text.

    sheets = read_sheets(Source.open("plan.xlsx"))  # or Source(name, data), or Source.pasted(text)
    for row in sheets[0].rows:
        print(row.number, row.cells)

Nothing here knows what a table means. Title rows are kept, because only the caller can recognise its header.
"""

from pmgames.tables.reading import read_sheets as read_sheets
from pmgames.tables.sheet import Row as Row
from pmgames.tables.sheet import Sheet as Sheet
from pmgames.tables.source import MAX_BYTES as MAX_BYTES
from pmgames.tables.source import Source
from pmgames.tables.writing import Cell as Cell
from pmgames.tables.writing import csv_bytes as csv_bytes
from pmgames.tables.writing import xlsx_bytes as xlsx_bytes

__all__ = ["Source"]
