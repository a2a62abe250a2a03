"""One round of a class, compared for the projector. It reads the store, and never writes to it."""

from markupsafe import Markup

from pmgames.classroom import Classroom
from pmgames.classroom.table import StoredTable
from pmgames.core import Match, chance
from pmgames.debrief.classes import compare
from pmgames.debrief.rewind import moves_made
from pmgames_widgets.screen import Context, render


class Comparison:
    """The round's games as they stood when it was made."""

    def __init__(self, room: Classroom, round_number: int, context: Context) -> None:
        self.round = round_number
        self.revisions = room.table_ids(round_number)
        # Students know each other's table numbers, so the games are shuffled, the same way on every visit.
        secret = room.details().projector_secret
        order = sorted(self.revisions, key=lambda table_id: chance.number(0, secret, table_id))
        self.matches = [StoredTable(room.store, table_id).match for table_id in order]
        self.work = context.start(compare, self.matches)

    def is_behind(self, live: list[Match]) -> bool:
        """Whether the tables, given as they are now, have moved on."""
        return (len(live), sum(map(moves_made, live))) != (len(self.matches), sum(map(moves_made, self.matches)))

    def draw(self, rounds: int, behind: bool) -> Markup:
        debrief = self.work.result
        figures = [figure._replace(svg=Markup(figure.svg)) for figure in debrief.figures] if debrief else []
        context = {"comparison": self, "debrief": debrief, "figures": figures, "rounds": rounds, "behind": behind}
        return Markup(render("pages/projector/comparison.html", **context))
