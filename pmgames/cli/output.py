"""How every command prints: readable tables, or one JSON object; progress and warnings on standard error."""

import json
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Annotated

import typer
from rich import box
from rich.console import Console
from rich.progress import Progress
from rich.status import Status
from rich.table import Table
from rich.text import Text

AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON object and nothing else.")]


def print_json(result: Mapping[str, object]) -> None:
    print(json.dumps(result, indent=2, allow_nan=False))


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]], title: str = "") -> None:
    """Print a table in which users' text is never read as Rich markup, and never cut short."""
    if title:
        print(title)
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False)
    for name in header:
        table.add_column(Text(name), overflow="fold")
    for row in rows:
        table.add_row(*(Text(str(cell)) for cell in row))
    Console(width=None if sys.stdout.isatty() else 200).print(table)


def warn(message: str) -> None:
    print(f"Warning: {message}", file=sys.stderr)


@contextmanager
def progress(label: str, total: int) -> Iterator[Callable[[int], None]]:
    """Show a bar on a terminal. Call the result with how many are done so far."""
    with Progress(console=Console(stderr=True), transient=True, disable=not sys.stderr.isatty()) as bar:
        task = bar.add_task(label, total=total)
        yield lambda done: bar.update(task, completed=done)


def working(label: str) -> Status:
    """Show a spinner on a terminal, for a few seconds of work that has no count."""
    return Status(label, console=Console(stderr=True, quiet=not sys.stderr.isatty()))
