"""The store's tables. A change to them raises `VERSION` and adds a step to `MIGRATIONS`."""

from collections.abc import Callable

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    Connection,
    Double,
    ForeignKey,
    Integer,
    MetaData,
    Table,
    Text,
    UniqueConstraint,
)

VERSION = 2

metadata = MetaData()

meta = Table("pmgames_meta", metadata, Column("key", Text, primary_key=True), Column("value", Text, nullable=False))

# Ids are never used twice, or a page left open on a deleted class would wake up in a new one.
classes = Table(
    "classes",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("title", Text, nullable=False),
    Column("code", Text, nullable=False, unique=True),
    Column("projector_secret", Text, nullable=False, unique=True),
    Column("created", Double, nullable=False),
    Column("own_names", Boolean, nullable=False, default=False),
    Column("locked", Boolean, nullable=False, default=False),
    Column("paused", Boolean, nullable=False, default=False),
    Column("turn_seconds", Integer, nullable=False, default=0),
    Column("round", Integer, nullable=False, default=0),
    Column("revision", Integer, nullable=False, default=0),  # raised when students' pages must look again
    sqlite_autoincrement=True,
)

rounds = Table(
    "rounds",
    metadata,
    Column("class_id", ForeignKey("classes.id", ondelete="CASCADE"), primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("game", Text, nullable=False),
    Column("table_size", Integer, nullable=False),
    Column("settings", JSON, nullable=False),
    Column("content", JSON, nullable=False),
    Column("seed", BigInteger),  # set when every table gets the same dice
)

students = Table(
    "students",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("class_id", ForeignKey("classes.id", ondelete="CASCADE"), nullable=False, index=True),
    Column("name", Text, nullable=False),
    Column("secret", Text, nullable=False, unique=True),
    Column("seen", Double, nullable=False),
    sqlite_autoincrement=True,
)

tables = Table(
    "game_tables",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("class_id", ForeignKey("classes.id", ondelete="CASCADE")),  # none for a game on one device
    Column("round", Integer),
    Column("number", Integer),
    Column("secret", Text, unique=True),  # of a game on one device
    Column("finished", Boolean, nullable=False),
    Column("asked", JSON, nullable=False),  # [seat, question, since when] for each open question
    Column("due", Double, index=True),  # when a bot next moves, for itself or for someone out of time
    Column("revision", Integer, nullable=False, default=0),
    UniqueConstraint("class_id", "round", "number"),
    sqlite_autoincrement=True,
)

# Apart from `tables`, whose rows are rewritten at every move.
openings = Table(
    "openings",
    metadata,
    Column("table_id", ForeignKey("game_tables.id", ondelete="CASCADE"), primary_key=True),
    Column("record", Text, nullable=False),
)

seats = Table(
    "seats",
    metadata,
    Column("table_id", ForeignKey("game_tables.id", ondelete="CASCADE"), primary_key=True),
    Column("seat", Integer, primary_key=True),
    Column("name", Text, nullable=False),
    Column("student_id", ForeignKey("students.id", ondelete="SET NULL"), index=True),
    Column("bot", Text),  # with a student too, the bot is standing in
)

# Append-only. A row holds the steps of one move, with the luck that followed it.
moves = Table(
    "moves",
    metadata,
    Column("table_id", ForeignKey("game_tables.id", ondelete="CASCADE"), primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("seat", Integer, nullable=False),
    Column("by_bot", Boolean, nullable=False),
    Column("steps", Text, nullable=False),
)

surveys = Table(
    "surveys",
    metadata,
    Column("class_id", ForeignKey("classes.id", ondelete="CASCADE"), primary_key=True),
    Column("questionnaire", Text, nullable=False),
    Column("short", Boolean, nullable=False, default=False),
    Column("open", Text),  # "start" or "end", while students can answer
    Column("deletions", Integer, nullable=False, server_default="0"),  # how often every answer has been deleted
)

# One row for a whole form, never one for a student: rows would keep the order in which they answered.
survey_forms = Table(
    "survey_forms",
    metadata,
    Column("class_id", ForeignKey("classes.id", ondelete="CASCADE"), primary_key=True),
    Column("form", Text, primary_key=True),
    Column("responses", Integer, nullable=False, default=0),
    Column("sealed", Boolean, nullable=False, default=False),
    Column("answers", Text, nullable=False, default="{}"),  # JSON: by pairing code, one answer for each question
)

wrong_codes = Table("wrong_codes", metadata, Column("at", Double, nullable=False))


def _to_version_2(db: Connection) -> None:
    db.exec_driver_sql("ALTER TABLE surveys ADD COLUMN deletions INTEGER NOT NULL DEFAULT 0")


MIGRATIONS: dict[int, Callable[[Connection], None]] = {2: _to_version_2}
"""For each version, what brings the one before it up to date."""
