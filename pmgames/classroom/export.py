"""A class's results and records, as files for its teacher."""

import io
import zipfile

from sqlalchemy import func, select

from pmgames.classroom import schema
from pmgames.classroom.classes import Classroom
from pmgames.tables import Cell


def results(room: Classroom) -> list[list[Cell]]:
    """A header, then a row for each seat of each game."""
    moves = schema.moves.c
    counts = select(moves.table_id, moves.seat, moves.by_bot, func.count()).join_from(schema.moves, schema.tables)
    with room.store.reading() as db:
        found = db.execute(counts.where(schema.tables.c.class_id == room.id).group_by(*counts.selected_columns[:3]))
        made = {tuple(row[:3]): row[3] for row in found}
    rows: list[dict[str, Cell]] = []
    for table in room.tables():
        match = table.match
        for seat, (sitter, figures) in enumerate(zip(table.sitters, match.standings(), strict=True)):
            result = "unfinished" if match.winners is None else "won" if seat in match.winners else "lost"
            where = {"Round": table.round, "Game": match.game.title, "Table": table.number, "Seat": seat + 1}
            who = {"Player": sitter.name, "Kind": "bot" if sitter.student_id is None else "student", "Result": result}
            own, bots = (made.get((table.id, seat, by_bot), 0) for by_bot in (False, True))
            rows.append({**where, **who, "Own moves": own, "Moves by a bot": bots, **figures})
    header = list(dict.fromkeys(name for row in rows for name in row))
    return [list(header), *([row.get(name, "") for name in header] for row in rows)]


def records(room: Classroom) -> bytes:
    """A zip file with one record a game, which `pmgames replay` and `pmgames debrief` read."""
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as files:
        for table in room.tables():
            name = f"round-{table.round}-table-{table.number:02}-{table.match.game.name}.json"
            files.writestr(name, table.match.record().to_json())
    return archive.getvalue()
