"""`pmgames simulate mawc`."""

from collections import Counter
from typing import Annotated

import typer

from pmgames.cli.games import Content, Games, RecordIn, Seed
from pmgames.cli.output import AsJson, print_json, print_table, progress


def simulate_mawc(
    team: Annotated[
        str | None,
        typer.Option(
            metavar="A,B,C,D",
            help="budget, standard or premium for shipping, inventory, IT and website. [default: the bot hires]",
        ),
    ] = None,
    bot: Annotated[str, typer.Option(help="investor, thrifty or analyst.")] = "investor",
    games: Games = 1000,
    seed: Seed = 0,
    content: Content = None,
    record: RecordIn = None,
    as_json: AsJson = False,
) -> None:
    """Let a bot play MAWC many times.

    Example: pmgames simulate mawc --team budget,budget,standard,premium --bot thrifty
    """
    from pmgames.games.mawc import simulate

    with progress("Playing MAWC", games) as done:
        result = simulate(team=team, bot=bot, games=games, seed=seed, content=content, record=record, progress=done)
    if as_json:
        return print_json(
            {
                "games": games,
                "bot": result.bot,
                "team": result.team,
                "win_rate": result.win_rate,
                "win_rate_margin": result.margin,
                "mean_weeks": result.mean_weeks,
                "endings": Counter(result.endings),
            }
        )
    for header, rows in result.tables():
        print_table(header, rows)
    return None
