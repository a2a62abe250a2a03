"""`pmgames debrief`."""

from pathlib import Path
from typing import Annotated

import typer

from pmgames.cli.output import AsJson, print_json, print_table, working


def debrief(
    record: Annotated[Path, typer.Argument(help="A saved game, or a record from `simulate --record`.")],
    as_json: AsJson = False,
) -> None:
    """Say what a game teaches: what was judgement, and what was luck.

    Example: pmgames debrief mawc-game.json
    """
    import pmgames.debrief

    with working("Going over the game"):
        result = pmgames.debrief.debrief(record)
        summary = result.summary()  # here, since FLOAT! replays its games only when asked
    if as_json:
        return print_json(result.to_json())
    print(*summary, sep="\n")
    for header, rows in result.tables():
        print_table(header, rows)
    return None
