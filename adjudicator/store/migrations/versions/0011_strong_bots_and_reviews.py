"""Note which games wait for a strong bot or for a review, and keep the reviews."""

import sqlalchemy as sa
from alembic import op

revision = "0011"
down_revision = "0010"


def upgrade() -> None:
    game = sa.ForeignKey("game.id", name="fk_review_game_id")
    op.create_table(
        "review",
        sa.Column("id", sa.Integer, nullable=False),
        sa.Column("game_id", sa.Integer, game, nullable=False),
        sa.Column("head_id", sa.Integer),
        sa.Column("content", sa.JSON, server_default="{}", nullable=False),
        sa.Column("asked_by", sa.JSON, server_default="[]", nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_review"),
        sa.UniqueConstraint("game_id", name="uq_review_game_id"),
    )
    for name in ("is_thinking", "needs_review"):
        op.add_column(
            "game", sa.Column(name, sa.Boolean, server_default=sa.false(), nullable=False)
        )
        op.create_index(f"ix_game_{name}", "game", [name])
