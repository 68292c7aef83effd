"""Record that a club has moved out, and find the games whose rules are missing."""

import sqlalchemy as sa
import sqlmodel
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.add_column("installation", sa.Column("moved_to", sqlmodel.AutoString(), nullable=True))
    op.create_index("ix_game_rules", "game", ["status", "rules", "rules_version"])
    op.add_column("game", sa.Column("rules_missed_at", sqlmodel.UTCDateTime(), nullable=True))
    is_set = sa.text("rules_missed_at IS NOT NULL")
    op.create_index(
        "ix_game_rules_missed_at", "game", ["rules_missed_at"], sqlite_where=is_set, postgresql_where=is_set
    )
