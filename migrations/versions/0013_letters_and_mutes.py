"""Add the players' letters to the organiser, and whom each player has muted."""

import sqlalchemy as sa
import sqlmodel
from alembic import op

revision = "0013"
down_revision = "0012"


def upgrade() -> None:
    op.create_table(
        "letter",
        sa.Column("id", sa.Integer(), primary_key=True),
        sa.Column("player_id", sa.Integer(), sa.ForeignKey("player.id"), nullable=False, index=True),
        sa.Column("game_id", sa.Integer(), sa.ForeignKey("game.id")),
        sa.Column("text", sqlmodel.AutoString(), nullable=False),
        sa.Column("is_cut", sa.Boolean(), nullable=False),
        sa.Column("is_report", sa.Boolean(), nullable=False),
        sa.Column("announcement", sqlmodel.AutoString()),
        sa.Column("written_at", sqlmodel.UTCDateTime(), nullable=False, index=True),
        sa.Column("waiting_since", sqlmodel.UTCDateTime()),
    )
    waits = sa.text("waiting_since IS NOT NULL")
    op.create_index(
        "ix_letter_waiting_since", "letter", ["waiting_since"], sqlite_where=waits, postgresql_where=waits
    )
    op.create_table(
        "mute",
        sa.Column("player_id", sa.Integer(), sa.ForeignKey("player.id"), primary_key=True),
        sa.Column("muted_id", sa.Integer(), sa.ForeignKey("player.id"), primary_key=True, index=True),
        sqlite_with_rowid=False,
    )
