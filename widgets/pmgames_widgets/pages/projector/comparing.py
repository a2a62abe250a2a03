"""One round of a class, compared for the projector. It reads the store, and never writes to it."""

from markupsafe import Markup

from pmgames.classroom.table import StoredTable
from pmgames.core import Match, chance
from pmgames.debrief.classes import compare
from pmgames_widgets.pages.paging import Paged
from pmgames_widgets.pages.watch import Watch
from pmgames_widgets.screen import Context, render

GAMES_A_PAGE = 40


class Comparison:
    """The round's games as they stood when it was made."""

    def __init__(self, watch: Watch, round_number: int, context: Context) -> None:
        room, self.round = watch.room, round_number
        self.more, self.page = False, 0  # whether the second screenful is on show, and which of its games
        # Students know each other's table numbers, so the games are shuffled, the same way on every visit.
        secret = room.details().projector_secret
        order = sorted(room.table_ids(round_number), key=lambda table_id: chance.number(0, secret, table_id))
        live = {table.stored.id: table.stored for table in watch.tables}
        tables = [live.get(table_id) or StoredTable(room.store, table_id) for table_id in order]
        self.revisions = {table.id: table.revision for table in tables}
        self.matches = [table.match for table in tables if not table.opening_lost]
        self.work = context.start(compare, self.matches)

    def is_behind(self, live: list[Match]) -> bool:
        """Whether the tables, given as they are now, have moved on."""
        return _size(live) != _size(self.matches)

    def draw(self, rounds: int, behind: bool) -> Markup:
        debrief = self.work.result
        figures = [figure._replace(svg=Markup(figure.svg)) for figure in debrief.figures] if debrief else []
        games = Paged(debrief.games[1] if debrief else [], GAMES_A_PAGE, self.page)
        context = {"comparison": self, "debrief": debrief, "figures": figures, "rounds": rounds, "behind": behind}
        return Markup(render("pages/projector/comparison.html", games=games, **context))


def _size(matches: list[Match]) -> tuple[int, int]:
    return len(matches), sum(len(match.steps) for match in matches)
