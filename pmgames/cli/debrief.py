"""`pmgames debrief`."""

from pathlib import Path
from typing import Annotated

import typer

from pmgames.cli.output import AsJson, print_json, print_table


def debrief(
    record: Annotated[Path, typer.Argument(help="A saved game, or a record from `simulate --record`.")],
    as_json: AsJson = False,
) -> None:
    """Say what a game teaches: what was judgement, and what was luck.

    Example: pmgames debrief mawc-game.json
    """
    import pmgames.debrief

    result = pmgames.debrief.debrief(record)
    if as_json:
        return print_json(result.to_json())
    print(*result.summary(), sep="\n")
    for header, rows in result.tables():
        print_table(header, rows)
    return None
