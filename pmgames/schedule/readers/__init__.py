"""Turn a user's file into a project. The kind of file is told by its content, not its name."""

import re
from dataclasses import replace
from pathlib import PurePath

from pmgames.errors import InputError
from pmgames.schedule.project import Project
from pmgames.schedule.readers.common import located
from pmgames.schedule.readers.mspdi import read_mspdi
from pmgames.schedule.readers.psplib import read_psplib
from pmgames.schedule.readers.table import read_table
from pmgames.schedule.readers.xer import read_xer
from pmgames.tables import Source, read_sheets
from pmgames.tables.files import File, as_source
from pmgames.tables.reading import OLD_OFFICE, ZIP


def read(path: File, project: str | None = None) -> Project:
    """Read a table (CSV, TSV, text, XLSX), MS Project XML, Primavera XER or PSPLIB file.

    `project` chooses among the projects of an XER file, or the sheets of a workbook.
    """
    source = as_source(path)
    result = _read(source, project)
    return result if result.name else replace(result, name=PurePath(source.name).stem)


def parse(text: str) -> Project:
    """Read a table that was typed or pasted."""
    return _read(Source.pasted(text, "The table"), None)


def _read(source: Source, choice: str | None) -> Project:
    binary = source.data.startswith((OLD_OFFICE, ZIP))
    if source.suffix in (".mpp", ".mpt") or (binary and b"MSProject" in source.data):
        raise InputError(
            f"{source.name} is in MS Project's binary format. In MS Project, choose File > Save As, "
            'set the type to "XML Format (*.xml)", and open that file instead.'
        )
    text = "" if binary else source.text().lstrip()
    if text.startswith("ERMHDR"):
        with located(source.name):
            return read_xer(text, choice)
    if re.match(r"<(\?xml|!--|!DOCTYPE (?!html)|(\w+:)?Project\b)", text):
        with located(source.name):
            return read_mspdi(text)
    if "PRECEDENCE RELATIONS:" in text:
        with located(source.name):
            return read_psplib(text)
    sheets = read_sheets(source, spaces=True)
    with located(source.name):
        return read_table(sheets, choice)
