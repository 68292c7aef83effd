"""Add seats on offer, granted vacations, retired players, and what a withdrawal needs to be taken back."""

import sqlalchemy as sa
import sqlmodel
from alembic import op

revision = "0012"
down_revision = "0011"


def upgrade() -> None:
    op.create_table(
        "vacancy",
        sa.Column("game_id", sa.Integer(), nullable=False),
        sa.Column("seat", sa.Integer(), nullable=False),
        sa.Column("player_id", sa.Integer(), nullable=True),
        sa.Column("expires_at", sqlmodel.UTCDateTime(), nullable=True),
        sa.ForeignKeyConstraint(["game_id"], ["game.id"], name=op.f("fk_vacancy_game_id")),
        sa.ForeignKeyConstraint(["player_id"], ["player.id"], name=op.f("fk_vacancy_player_id")),
        sa.PrimaryKeyConstraint("game_id", "seat", name=op.f("pk_vacancy")),
    )
    op.create_index(op.f("ix_vacancy_player_id"), "vacancy", ["player_id"])
    for table, name in (("player", "vacation_granted"), ("competitor", "has_vanished")):
        op.add_column(table, sa.Column(name, sa.Boolean(), nullable=False, server_default=sa.false()))
    for table, name in (("player", "retired_at"), ("competitor", "reinstated_at")):
        op.add_column(table, sa.Column(name, sqlmodel.UTCDateTime(), nullable=True))
