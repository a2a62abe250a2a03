"""Games on one device, alone or passed around. They are stored so that a reload loses nothing."""

import secrets

from sqlalchemy import delete, func, select

from pmgames.classroom.schema import tables
from pmgames.classroom.store import Store
from pmgames.classroom.table import Sitter, StoredTable, open_table
from pmgames.core import Match


def keep(store: Store, match: Match) -> str:
    """Store a game, and return the secret that finds it again."""
    secret = secrets.token_urlsafe(12)
    with store.writing() as db:
        open_table(db, match, [Sitter(player.name, bot=player.bot) for player in match.players], secret=secret)
    return secret


def find(store: Store, secret: str) -> StoredTable | None:
    if not secret.isascii() or not secret.isprintable():
        return None
    with store.reading() as db:
        table_id = db.scalar(select(tables.c.id).where(tables.c.secret == secret))
    return None if table_id is None else StoredTable(store, table_id)


def count(store: Store) -> int:
    with store.reading() as db:
        return db.execute(select(func.count()).select_from(tables).where(tables.c.class_id.is_(None))).scalar_one()


def delete_all(store: Store) -> None:
    with store.writing() as db:
        db.execute(delete(tables).where(tables.c.class_id.is_(None)))
    store.scrub()
