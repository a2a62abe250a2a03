"""Tell what kind of file a source is, by its content, and read it."""

from pmgames.errors import InputError
from pmgames.tables.delimited import read_delimited
from pmgames.tables.sheet import Sheet
from pmgames.tables.source import Source

OLD_OFFICE, ZIP = b"\xd0\xcf\x11\xe0", b"PK\x03\x04"  # how such files begin


def read_sheets(source: Source, *, spaces: bool = False) -> list[Sheet]:
    """Every visible sheet that holds anything: at least one, and exactly one for a text file.

    With `spaces`, text that has no other separator is split at spaces, rather than read as one column.
    """
    if source.data.startswith(OLD_OFFICE):
        raise InputError(
            f"{source.name} is an old Office file (such as .xls) or has a password. "
            "Open it and save it as XLSX or CSV, without a password."
        )
    if source.data.startswith(ZIP):
        from pmgames.tables.workbook import read_workbook  # openpyxl is slow to import

        sheets = read_workbook(source)
    else:
        text = source.text()
        if text.lstrip()[:15].lower().startswith(("<!doctype html", "<html", "<?xml", "<table")):
            raise InputError(f"{source.name} is a web page or XML, not a table. Save it as CSV or XLSX.")
        sheets = [read_delimited(text, source.name, spaces=spaces)]
    if filled := [sheet for sheet in sheets if sheet.rows]:
        return filled
    raise InputError(f"{source.name} is empty.")
