"""Tables as people save them, turned into rows of text; and tables written so that text stays text.

    sheets = read_sheets(Source.open("plan.xlsx"))  # or Source(name, data), or Source.pasted(text)
    for row in sheets[0].rows:
        print(row.number, row.cells)

Nothing here knows what a table means. Title rows are kept, because only the caller can recognise its header.
"""

from pmgames.tables.reading import read_sheets
from pmgames.tables.sheet import Row, Sheet
from pmgames.tables.source import MAX_BYTES, Source
from pmgames.tables.writing import Cell, csv_bytes, xlsx_bytes

__all__ = ["MAX_BYTES", "Cell", "Row", "Sheet", "Source", "csv_bytes", "read_sheets", "xlsx_bytes"]
