"""A whole class as the console and the projector see it: every table, from its public side."""

from dataclasses import dataclass

from pmgames.classroom import Classroom
from pmgames.classroom.table import StoredTable
from pmgames_widgets.games.face import Face, face_of


@dataclass(frozen=True)
class Watched:
    stored: StoredTable
    face: Face
    figures: list[dict[str, int | str]]
    """By seat, without the name."""

    def ranking(self) -> list[int]:
        return self.face.game.ranking(self.figures, self.face.sight.winners)


class Watch:
    def __init__(self, room: Classroom) -> None:
        self.room = room
        self.tables: list[Watched] = []
        self._seen: object = None
        self.look()

    def look(self) -> bool:
        """Read the class again. Return whether anything that is shown has changed."""
        self.details, self.students = self.room.details(), self.room.students()
        revisions = self.room.table_ids(self.details.round)
        known = {table.stored.id: table for table in self.tables}
        self.tables = [self._watch(table_id, revision, known.get(table_id)) for table_id, revision in revisions.items()]
        before, self._seen = self._seen, (self.details, revisions, [(s.id, s.away) for s in self.students])
        return before != self._seen

    def _watch(self, table_id: int, revision: int, known: Watched | None) -> Watched:
        if known and known.stored.revision == revision:
            return known
        stored = known.stored if known else StoredTable(self.room.store, table_id)
        stored.catch_up()
        game, sight = stored.match.game, stored.match.sight(None)
        return Watched(stored, face_of(game.name)(sight), [dict(row) for row in game.standings(sight.view)])

    def table(self, number: int | None) -> Watched | None:
        return next((table for table in self.tables if table.stored.number == number), None)
