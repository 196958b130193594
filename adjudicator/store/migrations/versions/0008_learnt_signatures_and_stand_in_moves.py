"""Learnt signatures and stand-in moves"""

import sqlalchemy as sa
import sqlmodel.sql.sqltypes
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    with op.batch_alter_table("pending", schema=None) as batch_op:
        batch_op.add_column(sa.Column("shown", sa.JSON(), server_default="[]", nullable=False))
        batch_op.add_column(sa.Column("learnable", sa.JSON(), server_default="[]", nullable=False))
        batch_op.add_column(
            sa.Column("stands_in", sa.Boolean(), server_default=sa.false(), nullable=False)
        )
        batch_op.add_column(
            sa.Column("remind_at", sqlmodel.sql.sqltypes.UTCDateTime(), nullable=True)
        )
        batch_op.create_index(batch_op.f("ix_pending_remind_at"), ["remind_at"], unique=False)

    with op.batch_alter_table("person", schema=None) as batch_op:
        batch_op.add_column(
            sa.Column(
                "chat", sqlmodel.sql.sqltypes.AutoString(), server_default="ask", nullable=False
            )
        )
        batch_op.add_column(sa.Column("signatures", sa.JSON(), server_default="[]", nullable=False))
