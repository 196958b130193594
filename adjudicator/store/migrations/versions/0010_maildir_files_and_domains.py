"""Know a Maildir's files by name, and spell the domain of every address in ASCII."""

import sqlalchemy as sa
import sqlmodel.sql.sqltypes
from alembic import op

from adjudicator.mail.addresses import normal

revision = "0010"
down_revision = "0009"

ADDRESSES = {
    "alias": ["address", "owner"],
    "correction": ["address"],
    "explained": ["address"],
    "game": ["master"],
    "inbound": ["sender"],
    "league": ["master"],
    "outbound": ["recipient"],
    "pending": ["address", "on_behalf", "asked_by", "alias"],
    "person": ["address"],
    "seat": ["address", "offered_to"],
    "watcher": ["address"],
}


def upgrade() -> None:
    op.create_table(
        "maildir_file",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("name", sqlmodel.sql.sqltypes.AutoString(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_maildir_file")),
    )
    for table, columns in ADDRESSES.items():
        for column in columns:
            _respell(sa.table(table, sa.column(column)), column)


def _respell(table: sa.TableClause, name: str) -> None:
    """Respell one column. Someone who is a member under both spellings keeps both rows."""
    connection, column = op.get_bind(), table.c[name]
    stored = set(connection.scalars(sa.select(column).where(column.is_not(None)).distinct()))
    for old in stored:
        new = old if old.isascii() else normal(old)
        if new != old and not (table.name == "person" and new in stored):
            connection.execute(table.update().where(column == old).values({name: new}))
