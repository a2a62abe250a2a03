"""The database: opening it, transactions, and its failures in plain words."""

import secrets
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from os import PathLike
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Connection, create_engine, event, insert, inspect, make_url, select, update
from sqlalchemy.exc import ArgumentError, DatabaseError, IntegrityError, InterfaceError, ProgrammingError

from pmgames.classroom import schema
from pmgames.errors import InputError

FILE_NAME = "pmgames.sqlite"
LOCK_SECONDS = 5  # for another program's lock
QUEUE_SECONDS = 30  # for this one's other writers
CONNECTIONS = 8  # so that several servers fit within PostgreSQL's usual 100
CLOCK_CHECK_SECONDS = 10
CLOCKS_AGREE_SECONDS = 0.5
SETTING_UP = 0x706D67  # names PostgreSQL's lock for servers that start together


class StoreError(InputError):
    """The store could not be read or written. Whatever was being saved is not in it, not even in part."""


class Store:
    """Opens the store in a folder (SQLite) or at a `postgresql://` URL, and creates it if it is new.

    Any number of threads may share one. A thread must not ask for a connection while it holds one.
    """

    def __init__(self, where: str | PathLike[str]) -> None:
        url = _url(str(where))
        self.sqlite = url.get_backend_name() == "sqlite"
        self.name = str(url.database) if self.sqlite else url.render_as_string(hide_password=True)
        self.token = secrets.token_hex(4)
        """Tells this server from others that share the store."""
        self.clock_offset = 0.0
        """How far the store's clock is ahead of this machine's."""
        self._clock_checked: float | None = None
        self._writer = threading.Lock()
        postgres = {"connect_timeout": LOCK_SECONDS, "client_encoding": "utf8"}
        try:
            self._engine = create_engine(
                url,
                isolation_level="AUTOCOMMIT",  # reads need no transaction, and `writing` begins its own
                connect_args={"timeout": LOCK_SECONDS} if self.sqlite else postgres,
                pool_size=CONNECTIONS,
                max_overflow=0,
                pool_timeout=None,
                pool_use_lifo=True,
                pool_reset_on_return=None,
                hide_parameters=True,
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
            connection.text_factory = _text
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
                with suppress(OSError):  # some drives, such as memory sticks, have no permissions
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
                if not self.sqlite:
                    self._check_clock(db)
                yield db
        except (IntegrityError, ProgrammingError):
            raise  # a fault of ours, not of the disk or the network
        except (DatabaseError, InterfaceError) as error:
            raise StoreError(_explain(error)) from error

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        """One transaction: all of it is stored, or none."""
        with self._turn_to_write(), self.reading() as db:
            db.exec_driver_sql("BEGIN IMMEDIATE" if self.sqlite else "BEGIN")
            try:
                yield db
                db.exec_driver_sql("COMMIT")
            except BaseException:
                if not db.invalidated:
                    db.connection.rollback()  # the driver's own, which is harmless if a full disk got there first
                raise

    @contextmanager
    def _turn_to_write(self) -> Iterator[None]:
        """SQLite takes one writer at a time, and would make the others sleep and try again. Here they queue."""
        if not self.sqlite:
            yield
            return
        if not self._writer.acquire(timeout=QUEUE_SECONDS):
            raise StoreError("The store is too busy, so that was not saved. Try again in a moment.")
        try:
            yield
        finally:
            self._writer.release()

    def now(self) -> float:
        """The time by the store's clock, so that servers whose own clocks differ still agree."""
        return time.time() + self.clock_offset

    def _check_clock(self, db: Connection) -> None:
        if self._clock_checked is not None and time.monotonic() - self._clock_checked < CLOCK_CHECK_SECONDS:
            return
        before = time.time()
        theirs = float(db.exec_driver_sql("SELECT extract(epoch FROM clock_timestamp())").scalar_one())
        after = time.time()
        if after - before < CLOCKS_AGREE_SECONDS:  # a slow answer says little
            offset = theirs - (before + after) / 2
            self.clock_offset = offset if abs(offset) > CLOCKS_AGREE_SECONDS else 0.0
        self._clock_checked = time.monotonic()

    def scrub(self) -> None:
        """After a deletion, clear SQLite's journal, where the deleted rows could still be read."""
        if self.sqlite:
            with self._turn_to_write(), self.reading() as db:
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


def _text(stored: bytes) -> str:
    """A damaged value must not make the rows around it unreadable."""
    return stored.decode(errors="replace")


def _get(db: Connection, key: str) -> str:
    return str(db.execute(select(schema.meta.c.value).where(schema.meta.c.key == key)).scalar_one())


def _set(db: Connection, key: str, value: str) -> None:
    db.execute(update(schema.meta).where(schema.meta.c.key == key).values(value=value))


def _url(where: str) -> URL:
    if "://" not in where:
        folder = Path(where).expanduser()
        try:
            folder.mkdir(parents=True, exist_ok=True)
        except FileExistsError:
            raise InputError(f"{where} is a file. Name the folder that holds the store.") from None
        except OSError as error:
            raise StoreError(
                f"The folder {where} cannot be made ({error.strerror}). Name another with --data."
            ) from None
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
    if "unable to open" in cause:
        return "The store’s file cannot be opened. Check that its folder is there, and that you may write to it."
    if "readonly" in cause or "read-only" in cause or "permission denied" in cause:
        return "The store cannot be written to, so that was not saved. Check that you have permission to change it."
    if "has no equivalent in encoding" in cause:
        return "The database cannot hold one of those letters, so that was not saved. It should be created as UTF8."
    if "not a database" in cause or "malformed" in cause:
        return "The store’s file is damaged, or is not a store."
    return "The store cannot be reached just now. Try again in a moment."
