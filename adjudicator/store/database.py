"""Opens a database, bringing its tables up to date."""

import fcntl
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from sqlalchemy import Connection, Engine, create_engine, event, inspect, make_url
from sqlmodel import Session

BUSY_SECONDS = 30


class StoreError(OSError):
    """The database cannot be used, for a reason that the operator can put right."""


class Database:
    def __init__(self, url: str) -> None:
        parts = make_url(url) if url.startswith("sqlite:///") else None
        if parts is None or parts.database in (None, "", ":memory:"):
            raise StoreError("The database must be an SQLite file, such as sqlite:///judge.db.")
        self.path = Path(str(parts.database))
        self.path.parent.mkdir(parents=True, exist_ok=True)
        if not self.path.exists():
            self.path.touch(mode=0o600)  # it holds every hand and key
        # Parameters are mails and seeds, which must stay out of error messages.
        self.engine = create_engine(
            parts, hide_parameters=True, connect_args={"timeout": BUSY_SECONDS}
        )
        _make_strict(self.engine)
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
                raise StoreError(f"{self.path} was written by a newer version of adjudicator.")
            if found != known[-1]:
                # Importing Alembic would slow down every command, so it waits until it is needed.
                from adjudicator.store.migrations import upgrade

                upgrade(connection)

    @contextmanager
    def transaction(self) -> Iterator[Session]:
        """Commits at the end, or rolls back on an exception."""
        with Session(self.engine, expire_on_commit=False) as session, session.begin():
            yield session

    @contextmanager
    def sole_worker(self) -> Iterator[None]:
        """Two workers would send each mail twice. The lock ends with its process."""
        with self.path.with_name(f"{self.path.name}.lock").open("w") as lock:
            try:
                fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                raise StoreError(f"Another worker is already running on {self.path}.") from None
            yield

    def close(self) -> None:
        self.engine.dispose()


def _make_strict(engine: Engine) -> None:
    """By default, SQLite's driver loses concurrent updates, and savepoints survive a rollback."""

    @event.listens_for(engine, "connect")
    def configure(driver: Any, _: object) -> None:
        driver.isolation_level = None
        for pragma in ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON"):
            driver.execute(f"PRAGMA {pragma}")

    @event.listens_for(engine, "begin")
    def begin(connection: Connection) -> None:
        connection.exec_driver_sql("BEGIN IMMEDIATE")
