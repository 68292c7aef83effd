"""Add competitions with their competitors and fixtures, and count each seat's late turns."""

import sqlalchemy as sa
import sqlmodel
from alembic import op

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    op.create_table(
        "competition",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("name", sqlmodel.AutoString(), nullable=False),
        sa.Column("name_key", sqlmodel.AutoString(), nullable=False),
        sa.Column("rules", sqlmodel.AutoString(), nullable=False),
        sa.Column("format", sqlmodel.AutoString(), nullable=False),
        sa.Column("seats", sa.Integer(), nullable=False),
        sa.Column("rounds", sa.Integer(), nullable=True),
        sa.Column("at_once", sa.Integer(), nullable=False),
        sa.Column("options", sa.JSON(), nullable=False),
        sa.Column("status", sqlmodel.AutoString(), nullable=False),
        sa.Column("due_at", sqlmodel.UTCDateTime(), nullable=True),
        sa.Column("reviewed_at", sqlmodel.UTCDateTime(), nullable=True),
        sa.Column("overtakings", sa.JSON(), nullable=False),
        sa.Column("announced", sa.JSON(), nullable=True),
        sa.Column("created_at", sqlmodel.UTCDateTime(), nullable=False),
        sa.Column("started_at", sqlmodel.UTCDateTime(), nullable=True),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_competition")),
        sa.UniqueConstraint("name_key", name=op.f("uq_competition_name_key")),
    )
    op.create_table(
        "competitor",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("competition_id", sa.Integer(), nullable=False),
        sa.Column("player_id", sa.Integer(), nullable=False),
        sa.Column("entered_at", sqlmodel.UTCDateTime(), nullable=False),
        sa.Column("withdrawn_at", sqlmodel.UTCDateTime(), nullable=True),
        _refers("competitor", "competition"),
        _refers("competitor", "player"),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_competitor")),
    )
    op.create_table(
        "fixture",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("competition_id", sa.Integer(), nullable=False),
        sa.Column("round", sa.Integer(), nullable=True),
        sa.Column("competitors", sa.JSON(), nullable=False),
        sa.Column("game_id", sa.Integer(), nullable=True),
        sa.Column("walkover_for", sa.JSON(), nullable=True),
        _refers("fixture", "competition"),
        _refers("fixture", "game"),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_fixture")),
    )
    op.add_column("game", sa.Column("competition_id", sa.Integer(), nullable=True))
    op.add_column("seat", sa.Column("late_turns", sa.Integer(), nullable=False, server_default="0"))
    for table, column in (
        ("competition", "status"),
        ("competitor", "competition_id"),
        ("competitor", "player_id"),
        ("fixture", "competition_id"),
    ):
        op.create_index(op.f(f"ix_{table}_{column}"), table, [column])
    for table, column in (("competition", "due_at"), ("fixture", "game_id")):
        is_set = sa.text(f"{column} IS NOT NULL")
        name = op.f(f"ix_{table}_{column}")
        op.create_index(name, table, [column], sqlite_where=is_set, postgresql_where=is_set)


def _refers(table: str, other: str) -> sa.ForeignKeyConstraint:
    return sa.ForeignKeyConstraint([f"{other}_id"], [f"{other}.id"], name=op.f(f"fk_{table}_{other}_id"))
