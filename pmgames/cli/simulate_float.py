"""`pmgames simulate float`."""

from typing import Annotated

import typer

from pmgames.cli.games import Content, Games, RecordIn, Seed
from pmgames.cli.output import AsJson, print_json, print_table, progress


def simulate_float(
    players: Annotated[int | None, typer.Option(help="3 to 6 companies. [default: 4]")] = None,
    bot: Annotated[str, typer.Option(help="trader, miser or planner; or one a seat, with commas.")] = "trader",
    project: Annotated[str, typer.Option(help="small or big.")] = "small",
    length: Annotated[str, typer.Option(help="full, short (the first phase) or crane (the crane phase).")] = "full",
    takeover_fee: Annotated[str, typer.Option(help="Who pays it: company, or owner (the house rule).")] = "company",
    games: Games = 100,
    seed: Seed = 0,
    content: Content = None,
    record: RecordIn = None,
    as_json: AsJson = False,
) -> None:
    """Let bots play FLOAT! many times.

    Example: pmgames simulate float --players 6 --bot miser --games 200
    """
    from pmgames.games.float_game import simulate
    from pmgames.margins import margin

    bots = [name.strip() for name in bot.split(",")]
    with progress("Playing FLOAT!", games) as done:
        result = simulate(
            players=players,
            bot=bots if len(bots) > 1 else bots[0],
            project=project,
            length=length,
            takeover_fee=takeover_fee,
            games=games,
            seed=seed,
            content=content,
            record=record,
            progress=done,
        )
    if as_json:
        return print_json(
            {
                "games": games,
                "bots": result.bots,
                "mean_days": result.mean_days,
                "mean_days_margin": margin(result.days),
                "mean_days_traded": result.mean_days_traded,
                "mean_takeovers": result.mean_takeovers,
                "mean_capital": result.mean_capital,
                "win_rates": result.win_rates,
            }
        )
    for header, rows in result.tables():
        print_table(header, rows)
    return None
