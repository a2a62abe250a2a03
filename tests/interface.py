"""What the public interface holds now, in the form in which `released/N/interface.json` records it."""

import inspect
import json

import typer.main
from typer.testing import CliRunner

from pmgames import schedule, survey
from pmgames.cli import app


def arguments(thing):
    """The names that a function or class takes, in order."""
    try:
        return list(inspect.signature(thing).parameters) if callable(thing) else []
    except ValueError:
        return []


def flags(command=None, path=()):
    """Each command's options."""
    command = command or typer.main.get_command(app)
    found = {" ".join(path): [flag for p in command.params for flag in (*p.opts, *p.secondary_opts) if flag[0] == "-"]}
    for name, child in getattr(command, "commands", {}).items():
        found |= flags(child, (*path, name))
    return found


def write_inputs(folder):
    schedule.write(schedule.example("treehouse"), folder / "plan.csv")
    for name, source in zip(("start.csv", "end.csv"), survey.invented_class(), strict=True):
        (folder / name).write_bytes(source.data)


def json_keys(command):
    """Of the command's answer, at every depth: `weeks[].card`."""
    result = CliRunner().invoke(app, [*command.split(), "--json"], catch_exceptions=False)
    return sorted(set(_keys(json.loads(result.stdout), "")))


def _keys(value, path):
    if isinstance(value, list):
        for item in value:
            yield from _keys(item, f"{path}[]")
    elif isinstance(value, dict):
        for key, item in value.items():
            yield (inner := f"{path}.{key}".lstrip("."))
            yield from _keys(item, inner)
