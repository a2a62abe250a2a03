"""A game's cards and numbers, read from TOML and checked against the game's own types."""

import re
import tomllib
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from pmgames.core.files import File, read_text
from pmgames.core.protocol import AnyGame
from pmgames.errors import InputError
from pmgames.tables import Source

FORMAT_VERSION = 1
SHEETS = (".csv", ".tsv", ".xlsx", ".xls", ".ods")

Title = Annotated[str, Meta(pattern=r"\S", max_length=60)]
Text = Annotated[str, Meta(max_length=300)]


class Data(Struct, frozen=True, forbid_unknown_fields=True):
    """Base for content. A misspelt field is a fault, and so is a `ValueError` from `__post_init__`."""


class Scenario(Data, frozen=True, kw_only=True):
    """What heads every content file."""

    format_version: int = FORMAT_VERSION
    game: str
    title: Title


def load_content(game: AnyGame, source: File | None = None) -> Any:
    """Load a shipped scenario by its name (the default with None), or a file of your own."""
    if source is None or (isinstance(source, str) and source in game.scenarios):
        return _shipped(game, source or next(iter(game.scenarios)))
    if isinstance(source, str) and not Path(source).suffix and not Path(source).exists():
        raise InputError(f"{game.title} has no scenario {source!r}. It has: {', '.join(game.scenarios)}.")
    source = source if isinstance(source, Source) else Source.open(source)
    if source.suffix in SHEETS:
        if not game.read_sheet:
            raise InputError(f"{source.name} is a spreadsheet, and {game.title} takes its content as TOML.")
        return check_content(game, game.read_sheet(source), source.name)
    name, text = read_text(source, "a game's content")
    try:
        raw = tomllib.loads(text)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise InputError(f'{name} is not valid TOML: {error}. Text needs straight "quotes" around it.') from None
    return check_content(game, raw, name)


@cache
def _shipped(game: AnyGame, scenario: str) -> Any:
    return load_content(game, game.scenarios[scenario])


def export_content(game: AnyGame, scenario: str | None = None, suffix: str = ".toml") -> bytes:
    """A shipped scenario as a file to edit: its own TOML, comments and all, or a spreadsheet."""
    scenario = scenario or next(iter(game.scenarios))
    if scenario not in game.scenarios:
        raise InputError(f"{game.title} has no scenario {scenario!r}. It has: {', '.join(game.scenarios)}.")
    if suffix.lower() not in SHEETS:
        return game.scenarios[scenario].read_bytes()
    if game.write_sheet and suffix.lower() in (".csv", ".xlsx"):
        return game.write_sheet(load_content(game, scenario), suffix.lower())
    kinds = ".toml, .csv or .xlsx" if game.write_sheet else ".toml"
    raise InputError(f"The content of {game.title} can be written as {kinds}, not as {suffix}.")


def table_faults(game: AnyGame, content: Any) -> dict[int, str]:
    """The table sizes at which a game with the usual settings cannot start, and why."""
    faults = {}
    for size in game.table_sizes:
        try:
            game.start(content, size, game.settle({}))
        except InputError as error:
            faults[size] = str(error)
    return faults


def check_content(game: AnyGame, raw: Mapping[str, Any], name: str) -> Any:
    """Turn plain data into a game's content, or say which card and field are at fault."""
    version = raw.get("format_version", FORMAT_VERSION)
    if isinstance(version, int) and version > FORMAT_VERSION:
        raise InputError(f"{name} was made for a newer pmgames (format {version}). Upgrade pmgames to use it.")
    if raw.get("game", game.name) != game.name:
        raise InputError(f"{name} is content for {raw['game']!r}, not for {game.name!r}.")
    try:
        return msgspec.convert(raw, game.content_type)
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
