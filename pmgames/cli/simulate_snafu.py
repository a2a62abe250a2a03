"""`pmgames simulate snafu`."""

from typing import Annotated

import typer

from pmgames.cli.games import Content, Games, RecordIn, Seed
from pmgames.cli.output import AsJson, print_json, print_table, progress


def simulate_snafu(
    players: Annotated[int, typer.Option(help="3 to 6.")] = 4,
    bot: Annotated[str, typer.Option(help="deadpan or buzzword.")] = "deadpan",
    length: Annotated[str, typer.Option(help="The board: full or short.")] = "full",
    teams: Annotated[str, typer.Option(help="alone, or pairs (4 or 6 players).")] = "alone",
    games: Games = 100,
    seed: Seed = 0,
    content: Content = None,
    record: RecordIn = None,
    as_json: AsJson = False,
) -> None:
    """Let bots play Nearly Done, the party game, many times.

    Example: pmgames simulate snafu --players 5 --length short --games 200
    """
    from pmgames.games.snafu import simulate
    from pmgames.margins import margin

    with progress("Playing Nearly Done", games) as done:
        result = simulate(
            players=players,
            bot=bot,
            length=length,
            teams=teams,
            games=games,
            seed=seed,
            content=content,
            record=record,
            progress=done,
        )
    if as_json:
        turns = {"mean_turns": result.mean_turns, "mean_turns_margin": margin(result.turns)}
        return print_json({"games": games, "wins": result.wins, **turns})
    for header, rows in result.tables():
        print_table(header, rows)
    return None
