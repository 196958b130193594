"""Opens a database, bringing its tables up to date."""

import os
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Connection, Engine, Insert, create_engine, event, inspect, make_url
from sqlmodel import Session

BUSY_SECONDS = 30
READER_SECONDS = 10  # that a compaction waits for readers
_ONLY_READS = "adjudicator_only_reads"
# A worker that dies without a word must not keep its games locked for long.
_POSTGRES = {
    "connect_timeout": BUSY_SECONDS,
    "keepalives_idle": BUSY_SECONDS,
    "options": "-c timezone=UTC -c idle_in_transaction_session_timeout=10min",
}


class StoreError(OSError):
    """The database cannot be used, for a reason that the operator can put right."""


class Database:
    """`path` is an SQLite database's file, and None for PostgreSQL. `name` has no password."""

    def __init__(self, url: str) -> None:
        self.path: Path | None = None
        if url.startswith(("postgresql://", "postgres://", "postgresql+psycopg://")):
            self.engine = _postgres(url)
        elif url.startswith("sqlite:///") and url not in ("sqlite:///", "sqlite:///:memory:"):
            self.path = Path(url.removeprefix("sqlite:///"))
            self.engine = _sqlite(self.path)
        else:
            raise StoreError("The database is written sqlite:///FILE or postgresql://HOST/NAME.")
        self.name = str(self.path or self.engine.url.set(query={}))
        self._migrate()

    def _migrate(self) -> None:
        scripts = (Path(__file__).parent / "migrations/versions").glob("[0-9]*.py")
        known = sorted(script.name.partition("_")[0] for script in scripts)
        with self.engine.connect() as connection:
            with connection.begin():
                found = None
                if inspect(connection).has_table("alembic_version"):
                    found = connection.exec_driver_sql("SELECT * FROM alembic_version").scalar()
            if found not in (None, *known):
                raise StoreError(f"{self.name} was written by a newer version of adjudicator.")
            if found != known[-1]:
                # Importing Alembic would slow down every command, so it waits until it is needed.
                from adjudicator.store.migrations import upgrade

                upgrade(connection)

    @contextmanager
    def transaction(self) -> Iterator[Session]:
        """Yield a session that commits at the end, or rolls back on an exception."""
        with Session(self.engine, expire_on_commit=False) as session, session.begin():
            yield session

    @contextmanager
    def reading(self) -> Iterator[Session]:
        """Yield a session that sees the database at one instant, and holds up no writer."""
        options = {_ONLY_READS: True} if self.path else {"isolation_level": "REPEATABLE READ"}
        with Session(self.engine) as session:
            session.connection(execution_options=options)
            yield session

    def compact(self) -> None:
        """Rewrite the database's files, so that nothing which was deleted is left in them.

        Raise `StoreError` if a reader that began earlier still keeps the old state alive.
        """
        connection = self.engine.raw_connection()
        try:
            driver: Any = connection.driver_connection
            is_clean = _compact_sqlite(driver) if self.path else _compact_postgres(driver)
        finally:
            connection.invalidate()
        if not is_clean:
            raise StoreError(
                f"Another program is reading {self.name}, so its files still have what was deleted."
            )

    def close(self) -> None:
        self.engine.dispose()


def _compact_sqlite(driver: Any) -> bool:
    driver.execute("VACUUM")
    driver.execute(f"PRAGMA busy_timeout={READER_SECONDS * 1000}")
    is_busy, *_ = driver.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
    return not is_busy


def _compact_postgres(driver: Any) -> bool:
    """Drop the planner's statistics too, since they hold samples of each column's values."""
    driver.autocommit = True
    driver.execute(f"SET lock_timeout = '{READER_SECONDS}s'")
    columns = driver.execute(
        "SELECT attrelid::regclass::text, quote_ident(attname), format_type(atttypid, atttypmod) "
        "FROM pg_attribute JOIN pg_class ON pg_class.oid = attrelid WHERE relkind = 'r' "
        "AND relnamespace = current_schema()::regnamespace AND pg_has_role(relowner, 'USAGE') "
        "AND atttypid IN ('varchar'::regtype, 'bytea'::regtype)"
    )
    try:
        for table, column, kind in columns.fetchall():
            # ANALYZE would keep the old samples of a table that is now empty.
            driver.execute(f"ALTER TABLE {table} ALTER {column} TYPE {kind}")
        older = (
            "SELECT 1 FROM pg_stat_activity WHERE datname = current_database() "
            "AND pid <> pg_backend_pid() AND age(backend_xmin) > age(%s::text::xid)"
        )
        since = driver.execute("SELECT txid_current() % 4294967296").fetchone()
        for _ in range(READER_SECONDS * 10):
            if not driver.execute(older, since).fetchone():
                driver.execute("VACUUM (FULL, ANALYZE)")
                return True
            time.sleep(0.1)
    except driver.OperationalError:
        pass  # a reader holds a table's lock
    return False


def add_row(session: Session, insert: Insert, values: dict[str, Any]) -> int:
    """Insert a row and return its id, without RETURNING, which SQLite has only from 3.35."""
    key = session.connection().execute(insert, values).inserted_primary_key
    assert key
    return int(key[0])


def _postgres(url: str) -> Engine:
    try:
        parts = make_url(url).set(drivername="postgresql+psycopg")
        return create_engine(parts, hide_parameters=True, connect_args=_POSTGRES)
    except ImportError:
        raise StoreError("PostgreSQL needs an extra: pip install '.[postgresql]'.") from None
    except ValueError:
        raise StoreError("The database's URL cannot be read. Its port must be a number.") from None


def _sqlite(path: Path) -> Engine:
    """Open a SQLite file with real transactions.

    By default the driver loses concurrent updates, and savepoints survive a rollback.
    """
    path.parent.mkdir(parents=True, exist_ok=True)
    if not path.exists():
        path.touch(mode=0o600)  # it holds every hand and key
    for needed in (path, path.parent):
        if not os.access(needed, os.R_OK | os.W_OK):
            raise StoreError(
                f"The database needs {needed}, which this user cannot write. It belongs to user "
                f"number {needed.stat().st_uid}: run as that user, or chown it."
            )
    # Parameters are mails and seeds, which must stay out of error messages.
    url = URL.create("sqlite", database=str(path))
    engine = create_engine(url, hide_parameters=True, connect_args={"timeout": BUSY_SECONDS})

    @event.listens_for(engine, "connect")
    def configure(driver: Any, _: object) -> None:
        driver.isolation_level = None
        for pragma in ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON"):
            driver.execute(f"PRAGMA {pragma}")

    @event.listens_for(engine, "begin")
    def begin(connection: Connection) -> None:
        only_reads = connection.get_execution_options().get(_ONLY_READS)
        connection.exec_driver_sql("BEGIN" if only_reads else "BEGIN IMMEDIATE")

    return engine
