"""TOML that an instructor edits, checked against our types, with each fault named in plain words."""

import re
import tomllib
from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any, TypeVar

import msgspec
from msgspec import Struct

from pmgames.errors import InputError
from pmgames.tables.files import MOST_BYTES, File, read_text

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
    try:
        try:
            return name, tomllib.loads(text)
        except tomllib.TOMLDecodeError:
            return name, tomllib.loads(text.replace("\xa0", " "))  # word processors put these in
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise InputError(f'{name} is not valid TOML: {error}. Text needs straight "quotes" around it.') from None


def check_version(raw: Mapping[str, Any], newest: int, name: str) -> None:
    version = raw.get("format_version")
    if isinstance(version, int) and version > newest:
        raise InputError(f"{name} was made for a newer pmgames (format {version}). Upgrade pmgames to use it.")


def checked(raw: Mapping[str, Any], kind: type[Checked], name: str) -> Checked:
    """Turn plain data into `kind`, or say which entry and field are at fault."""
    try:
        return msgspec.convert(raw, kind)
    except msgspec.ValidationError as error:
        fault, _, path = str(error).partition(" - at `$")
        place = _place(raw, path)
        raise InputError(f"{name}: {place}{': ' if place else ''}{_plain(fault)}.") from None


def _place(raw: Any, path: str) -> str:
    """Turn `.events[2].days` into `events "Mild Delay", field days`."""
    parts: list[str] = []
    for key, index in re.findall(r"\.(\w+)|\[(\d+)\]", path):
        try:
            raw = raw[key or int(index)]
        except (KeyError, IndexError, TypeError):
            break
        if key:
            parts.append(key if isinstance(raw, list | dict) else f"field {key}")
            continue
        label = (raw.get("name") or raw.get("title") or raw.get("text")) if isinstance(raw, dict) else raw
        named = isinstance(label, str) and label.strip()
        parts[-1] += f' "{str(label)[:60]}"' if named else f" number {int(index) + 1}"
    return ", ".join(parts)


_PLAIN_WORDS = {
    r"Expected `str` matching regex '\\\\S'": "must not be blank",
    "Object missing required field": "needs the field",
    "Object contains unknown field": "there is no such field as",
    "Invalid enum value": "cannot be",
    "`int`": "a whole number",
    "`float`": "a decimal number",
    "`str`": "text",
    "`bool`": "true or false",
    "`array`": "a list",
    "`object`": "a table",
    "Expected": "expected",
    "`": "'",
}


def _plain(fault: str) -> str:
    for jargon, words in _PLAIN_WORDS.items():
        fault = re.sub(jargon, words, fault)
    return fault.rstrip(".")
