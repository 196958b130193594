"""Alembic's scripts, numbered in sequence. One that has been released never changes."""

from typing import Any

from alembic import command
from alembic.config import Config
from sqlalchemy import Connection


def alembic_config(connection: Connection) -> Config:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", "adjudicator.store:migrations")
    return config


def upgrade(connection: Connection) -> None:
    """All migrations that are due, in one transaction."""
    # Rebuilding a table would trip foreign keys. The pragma works only outside a transaction.
    driver: Any = connection.connection.driver_connection
    driver.execute("PRAGMA foreign_keys=OFF")
    try:
        with connection.begin():
            command.upgrade(alembic_config(connection), "head")
    finally:
        driver.execute("PRAGMA foreign_keys=ON")
