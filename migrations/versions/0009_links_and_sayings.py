"""Add the links to board pages, and the talk that those pages show."""

import sqlalchemy as sa
import sqlmodel
from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    op.create_table(
        "pagelink",
        sa.Column("token", sqlmodel.AutoString(), primary_key=True),
        sa.Column("ticket_code", sqlmodel.AutoString(), nullable=False, index=True),
        sa.Column("game_id", sa.Integer(), sa.ForeignKey("game.id"), nullable=False),
        sa.Column("has_moved", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(["ticket_code"], ["ticket.code"], ondelete="CASCADE"),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "saying",
        sa.Column("id", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), primary_key=True),
        sa.Column("game_id", sa.Integer(), sa.ForeignKey("game.id"), nullable=False, index=True),
        sa.Column("player_id", sa.Integer(), sa.ForeignKey("player.id"), nullable=False, index=True),
        sa.Column("text", sqlmodel.AutoString(), nullable=False),
        sa.Column("heard_by", sa.JSON(), nullable=False),
        sa.Column("said_at", sqlmodel.UTCDateTime(), nullable=False, index=True),
    )
