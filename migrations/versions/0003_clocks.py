"""Clocks."""

from datetime import UTC, datetime, timedelta

import sqlalchemy as sa
import sqlmodel
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    with op.batch_alter_table("game", recreate="never") as batch_op:
        batch_op.add_column(
            sa.Column("timeout", sqlmodel.AutoString(), server_default="wait", nullable=False)
        )
        batch_op.add_column(sa.Column("timed_out", sa.JSON(), server_default="[]", nullable=False))
        batch_op.add_column(sa.Column("cancelled_by", sqlmodel.AutoString(), nullable=True))
        batch_op.add_column(sa.Column("idle_at", sqlmodel.UTCDateTime(), nullable=True))
        batch_op.add_column(sa.Column("is_idle", sa.Boolean(), server_default=sa.false(), nullable=False))
        batch_op.create_index(batch_op.f("ix_game_idle_at"), ["idle_at"], unique=False)

    with op.batch_alter_table("installation", recreate="never") as batch_op:
        batch_op.add_column(sa.Column("ticked_at", sqlmodel.UTCDateTime(), nullable=True))
        batch_op.add_column(sa.Column("collected_at", sqlmodel.UTCDateTime(), nullable=True))
        batch_op.add_column(sa.Column("disturbed_at", sqlmodel.UTCDateTime(), nullable=True))
        batch_op.add_column(sa.Column("behind_until", sqlmodel.UTCDateTime(), nullable=True))

    with op.batch_alter_table("logentry") as batch_op:
        batch_op.add_column(sa.Column("detail", sa.JSON(), server_default="{}", nullable=False))
        batch_op.alter_column("seat", existing_type=sa.INTEGER(), nullable=True)

    with op.batch_alter_table("player", recreate="never") as batch_op:
        batch_op.add_column(sa.Column("timezone", sqlmodel.AutoString(), nullable=True))
        batch_op.add_column(sa.Column("mail_zone", sqlmodel.AutoString(), nullable=True))
        batch_op.add_column(sa.Column("quiet", sqlmodel.AutoString(), nullable=True))
        batch_op.add_column(sa.Column("heard_at", sqlmodel.UTCDateTime(), nullable=True))
        batch_op.add_column(sa.Column("away_until", sqlmodel.UTCDateTime(), nullable=True))
        batch_op.add_column(sa.Column("was_away_until", sqlmodel.UTCDateTime(), nullable=True))
        batch_op.add_column(sa.Column("vacation_year", sa.Integer(), nullable=True))
        batch_op.add_column(sa.Column("vacation_seconds", sa.Integer(), server_default="0", nullable=False))
        batch_op.create_index(batch_op.f("ix_player_away_until"), ["away_until"], unique=False)

    with op.batch_alter_table("seat", recreate="never") as batch_op:
        batch_op.add_column(sa.Column("turn_prompt", sa.Integer(), server_default="0", nullable=False))
        batch_op.add_column(sa.Column("wound_at", sqlmodel.UTCDateTime(), nullable=True))
        batch_op.add_column(sa.Column("allowed_seconds", sa.Integer(), nullable=True))
        batch_op.add_column(sa.Column("reserve_seconds", sa.Integer(), server_default="0", nullable=False))
        batch_op.add_column(sa.Column("warned_at", sqlmodel.UTCDateTime(), nullable=True))
        batch_op.add_column(
            sa.Column("warned_again", sa.Boolean(), server_default=sa.false(), nullable=False)
        )
        batch_op.add_column(sa.Column("overtime_seconds", sa.Integer(), server_default="0", nullable=False))
        batch_op.add_column(sa.Column("timeout_at", sqlmodel.UTCDateTime(), nullable=True))
        batch_op.add_column(sa.Column("bounced_at", sqlmodel.UTCDateTime(), nullable=True))
        batch_op.add_column(sa.Column("missed", sa.Integer(), server_default="0", nullable=False))
        batch_op.create_index(batch_op.f("ix_seat_timeout_at"), ["timeout_at"], unique=False)

    # Running games were started without timeouts, and keep waiting; their 90 days count from today.
    pace = "(SELECT pace_seconds FROM game WHERE game.id = seat.game_id)"
    op.execute(f"UPDATE seat SET turn_prompt = prompt, allowed_seconds = {pace}")
    game = sa.table("game", sa.column("status"), sa.column("idle_at", sqlmodel.UTCDateTime()))
    op.execute(
        game.update().where(game.c.status == "active").values(idle_at=datetime.now(UTC) + timedelta(days=83))
    )
