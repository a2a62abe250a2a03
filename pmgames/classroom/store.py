"""The database: opening it, transactions, and its failures in plain words."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from os import PathLike
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Connection, create_engine, event, insert, inspect, make_url, select, update
from sqlalchemy.exc import ArgumentError, DatabaseError, IntegrityError, InterfaceError, ProgrammingError

from pmgames.classroom import schema
from pmgames.errors import InputError

FILE_NAME = "pmgames.sqlite"
LOCK_SECONDS = 5
SETTING_UP = 0x706D67  # names PostgreSQL's lock for servers that start together


class StoreError(InputError):
    """The store could not be read or written. Whatever was being saved is not in it, not even in part."""


class Store:
    """Opens the store in a folder (SQLite) or at a `postgresql://` URL, and creates it if it is new."""

    def __init__(self, where: str | PathLike[str]) -> None:
        url = _url(str(where))
        self.sqlite = url.get_backend_name() == "sqlite"
        self.name = str(url.database) if self.sqlite else url.render_as_string(hide_password=True)
        waits = {"timeout": LOCK_SECONDS} if self.sqlite else {"connect_timeout": LOCK_SECONDS}
        try:
            # Reads need no transaction, and `writing` begins its own.
            self._engine = create_engine(
                url, isolation_level="AUTOCOMMIT", connect_args=waits, pool_size=1, hide_parameters=True
            )
        except ImportError:
            raise InputError('PostgreSQL needs its driver. In the pmgames folder: pip install ".[postgres]"') from None
        event.listen(self._engine, "connect", self._prepare)
        try:
            self._bring_up_to_date()
        except StoreError as error:
            self.close()
            cause = f" ({str(getattr(error.__cause__, 'orig', '')).splitlines()[0]})" if error.__cause__ else ""
            raise StoreError(f"{self.name} cannot be used. {error}{cause}") from None

    def _prepare(self, connection: Any, _: object) -> None:
        cursor = connection.cursor()
        if self.sqlite:
            for pragma in ("foreign_keys = ON", "synchronous = FULL", "secure_delete = ON"):
                cursor.execute(f"PRAGMA {pragma}")
        else:
            cursor.execute(f"SET lock_timeout = '{LOCK_SECONDS}s'")
            connection.commit()

    def _bring_up_to_date(self) -> None:
        with self.reading() as db:
            if self._version(db) == schema.VERSION:
                return
            if self.sqlite:
                Path(self.name).chmod(0o600)  # it holds the teacher's link and every seat
                db.exec_driver_sql("PRAGMA journal_mode = WAL")
        with self.writing() as db:
            if not self.sqlite:
                db.exec_driver_sql(f"SELECT pg_advisory_xact_lock({SETTING_UP})")
            version = self._version(db)
            if version is None:
                schema.metadata.create_all(db, checkfirst=False)
                first = {"schema_version": str(schema.VERSION), "teacher_secret": secrets.token_urlsafe(24)}
                db.execute(insert(schema.meta), [{"key": key, "value": value} for key, value in first.items()])
                return
            for step in range(version + 1, schema.VERSION + 1):
                schema.MIGRATIONS[step](db)
            _set(db, "schema_version", str(schema.VERSION))

    def _version(self, db: Connection) -> int | None:
        found = set(inspect(db).get_table_names())
        if schema.meta.name not in found:
            if found and (self.sqlite or found & set(schema.metadata.tables)):
                raise StoreError("It holds another program's tables, and was left untouched.")
            return None
        version = int(_get(db, "schema_version"))
        if version > schema.VERSION:
            raise StoreError(
                f"It was written by a newer pmgames (schema {version}; this one knows {schema.VERSION}), "
                "and was left untouched. Upgrade pmgames, or use another --data folder."
            )
        return version

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        try:
            with self._engine.connect() as db:
                yield db
        except (IntegrityError, ProgrammingError):
            raise  # a fault of ours, not of the disk or the network
        except (DatabaseError, InterfaceError) as error:
            raise StoreError(_explain(error)) from error

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        """One transaction: all of it is stored, or none."""
        with self.reading() as db:
            db.exec_driver_sql("BEGIN IMMEDIATE" if self.sqlite else "BEGIN")
            try:
                yield db
                db.exec_driver_sql("COMMIT")
            except BaseException:
                if not db.invalidated:
                    db.connection.rollback()  # the driver's own, which is harmless if a full disk got there first
                raise

    def scrub(self) -> None:
        """After a deletion, clear SQLite's journal, where the deleted rows could still be read."""
        if self.sqlite:
            with self.reading() as db:
                db.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")

    @property
    def teacher_secret(self) -> str:
        with self.reading() as db:
            return _get(db, "teacher_secret")

    def renew_teacher_secret(self) -> None:
        with self.writing() as db:
            _set(db, "teacher_secret", secrets.token_urlsafe(24))

    def close(self) -> None:
        self._engine.dispose()


def _get(db: Connection, key: str) -> str:
    return str(db.execute(select(schema.meta.c.value).where(schema.meta.c.key == key)).scalar_one())


def _set(db: Connection, key: str, value: str) -> None:
    db.execute(update(schema.meta).where(schema.meta.c.key == key).values(value=value))


def _url(where: str) -> URL:
    if "://" not in where:
        folder = Path(where).expanduser()
        if folder.exists() and not folder.is_dir():
            raise InputError(f"{where} is a file. Name the folder that holds the store.")
        folder.mkdir(parents=True, exist_ok=True)
        return URL.create("sqlite", database=str(folder.resolve() / FILE_NAME))
    try:
        url = make_url(where)
    except (ArgumentError, ValueError):
        url = None
    if url is None or url.get_backend_name() not in ("postgresql", "postgres"):
        raise InputError("A store URL looks like postgresql://user:password@host/database.")
    return url.set(drivername="postgresql+psycopg")


def _explain(error: Exception) -> str:
    cause = str(getattr(error, "orig", error)).lower()
    if "full" in cause or "no space" in cause or "i/o error" in cause:
        return "The server’s disk is full or failing, so that was not saved. Free some space, then try again."
    if "locked" in cause or "lock timeout" in cause or "deadlock" in cause:
        return "The store is locked by another program, so that was not saved. Close that program, then try again."
    if "readonly" in cause or "read-only" in cause:
        return "The store cannot be written to, so that was not saved."
    if "not a database" in cause or "malformed" in cause:
        return "The store’s file is damaged, or is not a store."
    return "The store cannot be reached just now. Try again in a moment."
