"""Several workers, quotas, pruning and the log."""

import sqlalchemy as sa
import sqlmodel
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.add_column("installation", sa.Column("pruned_at", sqlmodel.UTCDateTime(), nullable=True))
    op.add_column("installation", sa.Column("restored_at", sqlmodel.UTCDateTime(), nullable=True))
    op.add_column("message", sa.Column("game_id", sa.Integer(), nullable=True))
    op.add_column("message", sa.Column("finished_at", sqlmodel.UTCDateTime(), nullable=True))
    op.add_column("rawmessage", sa.Column("stored_at", sqlmodel.UTCDateTime(), nullable=True))
    op.add_column("news", sa.Column("message_id", sa.Integer(), nullable=True))
    op.add_column("outbox", sa.Column("urgency", sa.Integer(), server_default="0", nullable=False))
    op.add_column("outbox", sa.Column("causes", sa.JSON(), server_default="[]", nullable=False))
    op.add_column("outbox", sa.Column("sealed_at", sqlmodel.UTCDateTime(), nullable=True))
    op.add_column("tally", sa.Column("counted_at", sqlmodel.UTCDateTime(), nullable=True))

    op.drop_index("ix_outbox_queue", "outbox")
    op.create_index("ix_outbox_queue", "outbox", ["status", "urgency", "due_at", "id"])
    op.create_index("ix_outbox_sent", "outbox", ["status", "sent_at"])
    for table, column in (
        ("outbox", "sealed_at"),
        ("player", "membership"),
        ("rawmessage", "stored_at"),
        ("tally", "counted_at"),
        ("ticket", "confirmation_id"),
        ("ticket", "issued_at"),
    ):
        op.create_index(f"ix_{table}_{column}", table, [column])

    arrived_at = "(SELECT arrived_at FROM message WHERE message.id = rawmessage.message_id)"
    op.execute(f"UPDATE rawmessage SET stored_at = {arrived_at}")
    op.execute("UPDATE outbox SET sealed_at = waiting_since")
    op.execute("UPDATE tally SET counted_at = (SELECT COALESCE(ticked_at, created_at) FROM installation)")
