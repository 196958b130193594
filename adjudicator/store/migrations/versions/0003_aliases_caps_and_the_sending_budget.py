"""Aliases, caps and the sending budget"""

import sqlalchemy as sa
import sqlmodel.sql.sqltypes
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.create_table(
        "alias",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("address", sqlmodel.sql.sqltypes.AutoString(), nullable=False),
        sa.Column("owner", sqlmodel.sql.sqltypes.AutoString(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_alias")),
    )
    with op.batch_alter_table("alias", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_alias_address"), ["address"], unique=False)

    with op.batch_alter_table("outbound", schema=None) as batch_op:
        batch_op.add_column(sa.Column("kind", sqlmodel.sql.sqltypes.AutoString(), nullable=True))
        batch_op.add_column(sa.Column("gist", sqlmodel.sql.sqltypes.AutoString(), nullable=True))
        batch_op.add_column(sa.Column("told_from", sa.Integer(), nullable=True))
        batch_op.create_index(
            "ix_outbound_answers", ["recipient", "kind", "queued_at"], unique=False
        )
        batch_op.create_index("ix_outbound_counted", ["kind", "queued_at"], unique=False)
        batch_op.create_index(batch_op.f("ix_outbound_sent_at"), ["sent_at"], unique=False)

    with op.batch_alter_table("pending", schema=None) as batch_op:
        batch_op.add_column(
            sa.Column("asked_by", sqlmodel.sql.sqltypes.AutoString(), nullable=True)
        )
        batch_op.add_column(sa.Column("alias", sqlmodel.sql.sqltypes.AutoString(), nullable=True))

    with op.batch_alter_table("person", schema=None) as batch_op:
        batch_op.add_column(
            sa.Column("unsubscribed", sa.Boolean(), server_default=sa.false(), nullable=False)
        )
