"""Add each player's hour for a digest, what news waits for one, and tickets that stand for several games."""

import sqlalchemy as sa
import sqlmodel
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    op.add_column("player", sa.Column("digest", sqlmodel.AutoString(), nullable=True))
    op.add_column("news", sa.Column("mailing", sqlmodel.AutoString(), nullable=True))
    op.add_column("news", sa.Column("held_at", sqlmodel.UTCDateTime(), nullable=True))
    op.add_column("ticket", sa.Column("parts", sa.JSON(), nullable=True))
    op.add_column("ticket", sa.Column("listed", sa.JSON(), nullable=True))
