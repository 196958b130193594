"""Drafts the migration for a change to the tables.

python -m adjudicator.store.migrations.draft 0002 "Add deadlines"
"""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from alembic import command

from adjudicator.store.database import Database
from adjudicator.store.migrations import alembic_config

if __name__ == "__main__":
    revision, message = sys.argv[1:]
    with TemporaryDirectory() as folder:
        database = Database(f"sqlite:///{Path(folder) / 'draft.db'}")
        with database.engine.begin() as connection:
            command.revision(alembic_config(connection), message, True, rev_id=revision)
