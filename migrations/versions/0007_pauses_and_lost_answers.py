"""Record a provider's refusals, the mails whose answer is missing, and what a table has been told."""

import sqlalchemy as sa
import sqlmodel
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.create_table(
        "accountpause",
        sa.Column("setting", sqlmodel.AutoString(), nullable=False),
        sa.Column("login_hash", sqlmodel.AutoString(), nullable=False),
        sa.Column("trouble", sqlmodel.AutoString(), nullable=False),
        sa.Column("reason", sqlmodel.AutoString(), nullable=False),
        sa.Column("refusals", sa.Integer(), nullable=False),
        sa.Column("until", sqlmodel.UTCDateTime(), nullable=False),
        sa.Column("reported_at", sqlmodel.UTCDateTime(), nullable=True),
        sa.PrimaryKeyConstraint("setting", name=op.f("pk_accountpause")),
    )
    op.add_column("installation", sa.Column("bounced_at", sqlmodel.UTCDateTime(), nullable=True))
    op.add_column("address", sa.Column("unreached_since", sqlmodel.UTCDateTime(), nullable=True))
    op.add_column("outbox", sa.Column("unanswered", sa.Integer(), nullable=False, server_default="0"))
    op.add_column("outbox", sa.Column("is_refused", sa.Boolean(), nullable=False, server_default=sa.false()))
    op.add_column("outbox", sa.Column("awaited_until", sqlmodel.UTCDateTime(), nullable=True))
    op.add_column(
        "message", sa.Column("quotes_deleted", sa.Boolean(), nullable=False, server_default=sa.false())
    )
    op.add_column("seat", sa.Column("delay_told", sa.Boolean(), nullable=False, server_default=sa.false()))
    for table, column in (
        ("outbox", "awaited_until"),
        ("outbox", "game_id"),
        ("seat", "deadline"),
        ("seat", "bounced_at"),
    ):
        is_set = sa.text(f"{column} IS NOT NULL")
        op.create_index(f"ix_{table}_{column}", table, [column], sqlite_where=is_set, postgresql_where=is_set)
