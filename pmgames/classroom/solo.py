"""Games on one device, alone or passed around. They are stored so that a reload loses nothing."""

import secrets

from sqlalchemy import bindparam, delete, func, insert, select

from pmgames.classroom.openings import Occupant, add_openings
from pmgames.classroom.schema import tables
from pmgames.classroom.store import Store
from pmgames.classroom.table import StoredTable
from pmgames.core import Match

_BY_SECRET = select(tables.c.id).where(tables.c.secret == bindparam("secret"))


def keep(store: Store, match: Match) -> str:
    """Store a game, and return the secret that finds it again."""
    secret = secrets.token_urlsafe(12)
    with store.writing() as db:
        db.execute(insert(tables), {"secret": secret, "finished": match.over, "asked": []})
        table_id = db.execute(_BY_SECRET, {"secret": secret}).scalar_one()
        add_openings(db, [(table_id, match, [Occupant(player.name, bot=player.bot) for player in match.players])])
    return secret


def find(store: Store, secret: str) -> StoredTable | None:
    if not secret.isascii() or not secret.isprintable():
        return None
    with store.reading() as db:
        table_id = db.scalar(_BY_SECRET, {"secret": secret})
    return None if table_id is None else StoredTable(store, table_id)


def count(store: Store) -> int:
    with store.reading() as db:
        return db.execute(select(func.count()).select_from(tables).where(tables.c.class_id.is_(None))).scalar_one()


def delete_all(store: Store) -> None:
    with store.writing() as db:
        db.execute(delete(tables).where(tables.c.class_id.is_(None)))
    store.scrub()
