"""Alembic's scripts, numbered in sequence. One that has been released never changes."""

from typing import Any

from alembic import command
from alembic.config import Config
from sqlalchemy import Connection

from adjudicator.progress import progress

MIGRATION_LOCK = 0x61646A01


def alembic_config(connection: Connection) -> Config:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", "adjudicator.store:migrations")
    return config


@progress("Bringing the database up to date")
def upgrade(connection: Connection) -> None:
    """All migrations that are due, in one transaction."""
    if connection.dialect.name == "postgresql":
        with connection.begin():
            # Of workers that start together, one migrates and the others then find nothing to do.
            connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({MIGRATION_LOCK})")
            command.upgrade(alembic_config(connection), "head")
        return
    # Rebuilding a table would trip foreign keys. The pragma works only outside a transaction.
    driver: Any = connection.connection.driver_connection
    driver.execute("PRAGMA foreign_keys=OFF")
    try:
        with connection.begin():
            command.upgrade(alembic_config(connection), "head")
    finally:
        driver.execute("PRAGMA foreign_keys=ON")
