"""Turn a user's file into a project. The kind of file is told by its content, not its name."""

import os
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

_OLD_OFFICE = b"\xd0\xcf\x11\xe0"


def read(path: str | os.PathLike[str] | Source, project: str | None = None) -> Project:
    """Read a table (CSV, TSV, text, XLSX), MS Project XML, Primavera XER or PSPLIB file.

    `project` chooses among the projects of an XER file, or the sheets of a workbook.
    """
    source = path if isinstance(path, Source) else Source.open(path)
    result = _read(source, project)
    return result if result.name else replace(result, name=PurePath(source.name).stem)


def parse(text: str) -> Project:
    """Read a table that was typed or pasted."""
    return _read(Source.pasted(text, "The table"), None)


def _read(source: Source, choice: str | None) -> Project:
    binary = source.data.startswith((_OLD_OFFICE, b"PK\x03\x04"))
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
