"""What a game's record teaches. The work is done in each game's own folder."""

from pkgutil import resolve_name

from pmgames.core import Match
from pmgames.display import Result
from pmgames.errors import InputError
from pmgames.games import replay
from pmgames.tables.files import File

__all__ = ["debrief"]


def debrief(game: Match | File) -> Result:
    """Debrief a match, or the record saved in a file."""
    match = game if isinstance(game, Match) else replay(game)
    if not match.game.debrief:
        raise InputError(f"{match.game.title} has no debrief.")
    result: Result = resolve_name(match.game.debrief)(match)
    return result
