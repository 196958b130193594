"""Index the columns by which a large club's mail, tables and questions are looked up."""

from alembic import op

revision = "0013"
down_revision = "0012"


def upgrade() -> None:
    for table, column in (
        ("game", "created_at"),
        ("inbound", "sender"),
        ("pending", "created_at"),
        ("pending", "on_behalf"),
    ):
        op.create_index(f"ix_{table}_{column}", table, [column])
    op.create_index("ix_pending_about", "pending", ["game_name", "address"])
