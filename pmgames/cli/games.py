"""`pmgames replay` and `pmgames content`, and the options that every `pmgames simulate` shares."""

from pathlib import Path
from typing import Annotated

import typer

from pmgames.cli.output import AsJson, print_json, print_table
from pmgames.errors import InputError

Games = Annotated[int, typer.Option(help="How many games to play.")]
Seed = Annotated[int, typer.Option(help="The same seed gives the same games.")]
RecordIn = Annotated[Path | None, typer.Option(metavar="DIR", help="Save each game's record in this folder.")]
Content = Annotated[
    str | None, typer.Option("--content", "--scenario", metavar="NAME|FILE", help="A scenario, or your own file.")
]


def replay(
    record: Annotated[Path, typer.Argument(help="A saved game, or a record from `simulate --record`.")],
    as_json: AsJson = False,
) -> None:
    """Play a record through again, checking every step, and tell its story.

    Example: pmgames replay float-game.json
    """
    from pmgames import games

    match = games.replay(record)
    standings = match.standings()
    if as_json:
        return print_json(
            {
                "game": match.game.name,
                "players": [player.name for player in match.players],
                "steps": len(match.steps),
                "over": match.over,
                "winners": match.winners,
                "standings": standings,
                "story": match.story(),
            }
        )
    print(*match.story(), "", sep="\n")
    print_table(list(standings[0]), (list(row.values()) for row in standings), f"{match.game.title}: {match.status()}")
    return None


content = typer.Typer(
    help="Export a game's cards and numbers, or check your own.",
    epilog="Example: pmgames content export float mine.toml",
    no_args_is_help=True,
)


@content.command()
def export(
    game: str,
    file: Path,
    scenario: Annotated[str | None, typer.Option(help="Which of the game's scenarios to start from.")] = None,
    as_json: AsJson = False,
) -> None:
    """Write a game's cards and numbers to a new file, for you to edit.

    Example: pmgames content export float mine.toml
    """
    from pmgames.core.content import export_content
    from pmgames.games import get_game
    from pmgames.tables.files import write_whole

    if file.exists():
        raise InputError(f"{file} already exists. Choose another name.")
    write_whole(file, export_content(get_game(game), scenario, file.suffix))
    if as_json:
        return print_json({"game": game, "file": str(file)})
    print(f"Wrote {file}. Edit it, then try: pmgames content check {game} {file}")
    return None


@content.command()
def check(game: str, file: Path, as_json: AsJson = False) -> None:
    """Check your own cards and numbers, and say which table sizes they serve.

    Example: pmgames content check float mine.toml
    """
    from pmgames.core.content import load_content, table_faults
    from pmgames.games import get_game

    rules = get_game(game)
    loaded = load_content(rules, file)
    faults = table_faults(rules, loaded)
    sizes = [size for size in rules.table_sizes if size not in faults]
    if not sizes:
        raise InputError(f"{file}: {next(iter(faults.values()))}")
    if as_json:
        return print_json({"game": game, "title": loaded.title, "players": sizes, "warnings": list(faults.values())})
    print(f'"{loaded.title}" is sound. Players: {", ".join(map(str, sizes))}.', *faults.values(), sep="\n")
    return None
