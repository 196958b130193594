"""The workers of one judge. All of them judge; the one that leads also fetches and sends.

Two that sent would send each mail twice. The lead is a lock that ends with its process.
"""

import asyncio
import fcntl
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from typing import TYPE_CHECKING, Any

from sqlalchemy import text
from sqlmodel import Session

from adjudicator.store.database import BUSY_SECONDS, Database, StoreError

if TYPE_CHECKING:
    from psycopg import AsyncConnection

LEAD_LOCK = 0x61646A02
CHANNEL = "adjudicator"


def is_shared(session: Session) -> bool:
    return session.get_bind().dialect.name == "postgresql"


def tell_others(session: Session) -> None:
    """Wake the other workers, once the transaction is committed."""
    if is_shared(session):
        session.connection().execute(text(f"NOTIFY {CHANNEL}"))


class Workers:
    """On SQLite there is only one worker, and it leads."""

    async def take_lead(self) -> bool:
        return True

    async def listen(self, on_news: Callable[[], None], seconds: float) -> None:
        """Call `on_news` for each `tell_others`."""
        await asyncio.sleep(seconds)


class _PostgresWorkers(Workers):
    def __init__(self, connection: "AsyncConnection[Any]") -> None:
        self._connection = connection

    async def take_lead(self) -> bool:
        async with asyncio.timeout(BUSY_SECONDS):
            found = await self._connection.execute(f"SELECT pg_try_advisory_lock({LEAD_LOCK})")
            return await found.fetchone() == (True,)

    async def listen(self, on_news: Callable[[], None], seconds: float) -> None:
        async for _ in self._connection.notifies(timeout=seconds):
            on_news()


@asynccontextmanager
async def join(database: Database) -> AsyncIterator[Workers]:
    if path := database.path:
        with path.with_name(f"{path.name}.lock").open("w") as lock:
            try:
                fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                raise StoreError(f"Another worker is already running on {path}.") from None
            yield Workers()
        return
    import psycopg

    url = database.engine.url.set(drivername="postgresql").render_as_string(hide_password=False)
    try:
        async with await psycopg.AsyncConnection.connect(
            url, autocommit=True, connect_timeout=BUSY_SECONDS, keepalives_idle=BUSY_SECONDS
        ) as connection:
            await connection.execute(f"SET tcp_keepalives_idle = {BUSY_SECONDS}; LISTEN {CHANNEL}")
            yield _PostgresWorkers(connection)
            # The server notices a closed connection only later, when the next run may have begun.
            await connection.execute("SELECT pg_advisory_unlock_all()")
    except (psycopg.OperationalError, TimeoutError) as error:
        raise Lost(f"The database cannot be reached: {error or 'no answer'}") from error


class Lost(StoreError):
    """The connection has ended, and any lead with it."""
