"""Backups. A backup is an SQLite database, whichever kind it was taken from or is restored to."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from sqlalchemy import Connection, select
from sqlalchemy.exc import OperationalError
from sqlmodel import Session

from adjudicator.store import erasures, maildir_files, mails, setbacks, upkeep
from adjudicator.store.database import BUSY_SECONDS, Database, StoreError
from adjudicator.store.tables import Row

BATCH = 50  # rows at a time; some are whole mails
_TABLES = Row.metadata.sorted_tables


def back_up(database: Database, file: Path) -> None:
    """Copy the database at one instant, without holding up a worker or half writing `file`."""
    _check_is_another(database, file)
    if not file.parent.is_dir():
        raise StoreError(f"There is no folder {file.parent}.")
    if file.exists() and not _is_backup(file):
        raise StoreError(f"{file} exists and is not a backup, so I leave it alone.")
    with _writing(file), TemporaryDirectory(dir=file.parent) as folder:
        draft = Path(folder) / "draft.db"
        draft.touch(mode=0o600)
        if database.path:
            with _open(database.path) as source, _open(draft) as target:
                source.backup(target)
        else:
            snapshot = database.engine.execution_options(isolation_level="REPEATABLE READ")
            copy = Database(f"sqlite:///{draft}")
            with closing(copy), snapshot.begin() as reading, copy.engine.begin() as writing:
                _copy(reading, writing)
        with _open(draft) as target:
            target.execute("PRAGMA journal_mode=DELETE")  # so that it is one file
        with draft.open("rb") as written:
            os.fsync(written.fileno())
        draft.replace(file)


def restore(database: Database, file: Path, tells: bool = True) -> Path | None:
    """Replace all that is stored, in one transaction. Returns a backup of what was there.

    If it `tells`, the worker will write to everyone whose game may have gone back. If not, it
    writes only to those who may have taken back an order since.
    """
    _check_is_another(database, file)
    if not _is_backup(file):
        raise StoreError(f"{file} is not a backup of a judge, or is damaged.")
    with _writing(f"a copy of {file}"), TemporaryDirectory() as folder:
        # An older backup is migrated, which must not touch the file itself. SQLite makes the copy,
        # since the file may be a judge's own database, with its latest changes in a log beside it.
        with _open_to_read(file) as original, _open(copy := Path(folder) / "copy.db") as target:
            original.backup(target)
        Database(f"sqlite:///{copy}").close()
        saved = _save_first(database, file)
        with _replacing(database, copy) as session:
            before, tokens = setbacks.standings(session), upkeep.refresh_tokens(session)
            files = maildir_files.known(session)
            erased = erasures.known(session)
            _replace(copy, session.connection())
            forgets_after = erasures.repeat(session, erased)
            maildir_files.note(session, files - maildir_files.known(session))
            upkeep.note_restore(session)
            for name, token in tokens.items():  # the backup's may have lapsed
                mails.move_cursor(session, name, token)
            setbacks.note_restored(session, before, tells, forgets_after)
    return saved


@contextmanager
def _writing(what: object) -> Iterator[None]:
    try:
        yield
    except (sqlite3.OperationalError, OperationalError) as error:
        cause = str(getattr(error, "orig", error)).splitlines()[0]
        raise StoreError(
            f"Writing {what} failed: {cause}. Is the disk full? Nothing has been changed."
        ) from None


def _check_is_another(database: Database, file: Path) -> None:
    if database.path and file.exists() and file.samefile(database.path):
        raise StoreError(f"{file} is the database itself.")


def _save_first(database: Database, beside: Path) -> Path | None:
    with database.engine.begin() as connection:
        if not any(connection.execute(select(table.c.id).limit(1)).first() for table in _TABLES):
            return None
    folder = (database.path or beside).parent
    saved = next(path for n in count(1) if not (path := folder / f"before-restore-{n}.db").exists())
    back_up(database, saved)
    return saved


@contextmanager
def _replacing(database: Database, copy: Path) -> Iterator[Session]:
    """Open the transaction for `_replace`.

    If SQLite checked foreign keys in it, it would search all logs for each entry that it deletes.
    """
    with database.engine.connect() as connection:
        if database.path:
            driver: Any = connection.connection.driver_connection
            connection.detach()  # so that no other work gets this connection
            driver.execute("PRAGMA foreign_keys=OFF")
            driver.execute("ATTACH ? AS copy", [str(copy)])
        with Session(connection) as session, session.begin():
            yield session


def _replace(copy: Path, writing: Connection) -> None:
    run = writing.exec_driver_sql
    if writing.dialect.name == "sqlite":
        for table in _TABLES:
            ours, theirs = (
                ", ".join(f'"{one.name}"' for one in run(f"PRAGMA {db}.table_info({table})"))
                for db in ("main", "copy")
            )
            run(f"DELETE FROM main.{table}")
            # With `*`, SQLite copies the rows and indexes as they are, which is much faster.
            columns = "*" if ours == theirs else ours
            run(f"INSERT INTO main.{table} SELECT {columns} FROM copy.{table}")
        return
    run(f"TRUNCATE {', '.join(table.name for table in _TABLES)}")
    with closing(Database(f"sqlite:///{copy}")) as source, source.engine.begin() as reading:
        _copy(reading, writing)
    for table in _TABLES:
        run(f"SELECT setval(pg_get_serial_sequence('{table}', 'id'), max(id)) FROM {table}")


def _copy(reading: Connection, writing: Connection) -> None:
    for table in _TABLES:
        query = select(table).order_by(table.c.id).execution_options(yield_per=BATCH)
        for rows in reading.execute(query).mappings().partitions():
            writing.execute(table.insert(), [dict(row) for row in rows])


@contextmanager
def _open(path: Path) -> Iterator[sqlite3.Connection]:
    with closing(sqlite3.connect(path, timeout=BUSY_SECONDS, isolation_level=None)) as connection:
        yield connection


def _open_to_read(file: Path) -> closing[sqlite3.Connection]:
    return closing(sqlite3.connect(f"{file.resolve().as_uri()}?mode=ro", uri=True))


def _is_backup(file: Path) -> bool:
    file.open("rb").close()  # so that a missing file is reported as that
    try:
        with _open_to_read(file) as connection:
            connection.execute(
                "SELECT version_num, outbound.key FROM alembic_version, outbound LIMIT 1"
            )
            return bool(connection.execute("PRAGMA quick_check").fetchone() == ("ok",))
    except sqlite3.DatabaseError:
        return False
