"""Add the wishes that a player gives for a set-up, and the hints that wait for a bot."""

import sqlalchemy as sa
import sqlmodel
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.add_column("seat", sa.Column("wishes", sa.JSON(), nullable=False, server_default="[]"))
    op.add_column("step", sa.Column("in_advance", sa.Boolean(), nullable=False, server_default=sa.false()))
    op.create_table(
        "hintrequest",
        sa.Column("game_id", sa.Integer(), nullable=False),
        sa.Column("seat", sa.Integer(), nullable=False),
        sa.Column("prompt", sa.Integer(), nullable=False),
        sa.Column("due_at", sqlmodel.UTCDateTime(), nullable=False),
        sa.Column("in_reply_to", sqlmodel.AutoString(), nullable=True),
        sa.ForeignKeyConstraint(["game_id"], ["game.id"], name="fk_hintrequest_game_id"),
        sa.PrimaryKeyConstraint("game_id", "seat", name="pk_hintrequest"),
    )
    op.create_index("ix_hintrequest_due_at", "hintrequest", ["due_at"])
