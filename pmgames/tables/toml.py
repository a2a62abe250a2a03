"""TOML that an instructor edits, checked against our types, with each fault named in plain words."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any, TypeVar

import msgspec
import tomli  # tomllib's original, whose errors say where they are before Python 3.14 too
from msgspec import Struct

from pmgames.errors import InputError
from pmgames.tables.faults import find_fault
from pmgames.tables.files import MOST_BYTES, File, read_text
from pmgames.tables.toml_advice import advise

MOST_MARKS = 200_000
# The parser's time and memory grow with the square of a dotted key's length.
_LONG_KEY = re.compile(r"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+){16}""")
_LONG_NUMBER = re.compile(r"=[ \t]*+[-+]?\d\w{999}")

Checked = TypeVar("Checked")


class Data(Struct, frozen=True, forbid_unknown_fields=True):
    """Base for what is read. A misspelt field is a fault, and so is a `ValueError` from `__post_init__`."""


def check_distinct(things: str, field: str, values: Iterable[str]) -> None:
    for value, copies in Counter(values).items():
        if copies > 1:
            raise ValueError(f'{copies} {things} have "{value}" in the field {field}; each needs its own')


def read_toml(file: File, kind: str, most_bytes: int = MOST_BYTES) -> tuple[str, dict[str, Any]]:
    """The file's name and its plain data."""
    name, text = read_text(file, kind, most_bytes)
    if sum(map(text.count, "=,.[")) > MOST_MARKS:
        raise InputError(f"{name} is too big to be {kind}: the limit is {MOST_MARKS:,} of the marks = , . and [.")
    too_deep = InputError(f"{name} is nested too deeply, or has too long a number, to be {kind}.")
    if _LONG_KEY.search(text) or _LONG_NUMBER.search(text):
        raise too_deep
    try:
        try:
            return name, tomli.loads(text)
        except tomli.TOMLDecodeError:
            return name, tomli.loads(text.replace("\xa0", " "))  # word processors put these in
    except tomli.TOMLDecodeError as error:
        raise InputError(f"{name} is not valid TOML at {advise(error)}") from None
    except (RecursionError, ValueError):
        raise too_deep from None


def check_version(raw: Mapping[str, Any], newest: int, name: str) -> None:
    version = raw.get("format_version")
    if isinstance(version, int) and version > newest:
        raise InputError(f"{name} was made for a newer pmgames (format {version}). Upgrade pmgames to use it.")


def checked(raw: Mapping[str, Any], kind: type[Checked], name: str) -> Checked:
    """Turn plain data into `kind`, or say which entry and field are at fault."""
    try:
        return msgspec.convert(raw, kind)
    except msgspec.ValidationError as error:
        raise InputError(f"{name}: {find_fault(raw, kind) or error}.") from None
