"""Invitations, offers, ratings and accounts."""

import sqlalchemy as sa
import sqlmodel
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.create_table(
        "block",
        sa.Column("address", sqlmodel.AutoString(), nullable=False),
        sa.Column("blocked_at", sqlmodel.UTCDateTime(), nullable=False),
        sa.PrimaryKeyConstraint("address", name=op.f("pk_block")),
    )
    op.create_table(
        "entrant",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("game_id", sa.Integer(), nullable=False),
        sa.Column("player_id", sa.Integer(), nullable=True),
        sa.Column("bot", sqlmodel.AutoString(), nullable=True),
        sa.Column("has_joined", sa.Boolean(), nullable=False),
        sa.Column("by_address", sqlmodel.AutoString(), nullable=True),
        sa.Column("remind_at", sqlmodel.UTCDateTime(), nullable=True),
        sa.ForeignKeyConstraint(["game_id"], ["game.id"], name=op.f("fk_entrant_game_id")),
        sa.ForeignKeyConstraint(["player_id"], ["player.id"], name=op.f("fk_entrant_player_id")),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_entrant")),
    )
    with op.batch_alter_table("entrant") as batch_op:
        batch_op.create_index(batch_op.f("ix_entrant_game_id"), ["game_id"], unique=False)
        batch_op.create_index(batch_op.f("ix_entrant_player_id"), ["player_id"], unique=False)
        batch_op.create_index(batch_op.f("ix_entrant_remind_at"), ["remind_at"], unique=False)

    op.create_table(
        "offer",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("game_id", sa.Integer(), nullable=False),
        sa.Column("kind", sqlmodel.AutoString(), nullable=False),
        sa.Column("seat", sa.Integer(), nullable=False),
        sa.Column("after", sa.Integer(), nullable=False),
        sa.Column("back_to", sa.Integer(), nullable=True),
        sa.Column("accepted", sa.JSON(), nullable=False),
        sa.Column("ended", sqlmodel.AutoString(), nullable=True),
        sa.ForeignKeyConstraint(["game_id"], ["game.id"], name=op.f("fk_offer_game_id")),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_offer")),
    )
    with op.batch_alter_table("offer") as batch_op:
        batch_op.create_index(batch_op.f("ix_offer_game_id"), ["game_id"], unique=False)

    op.create_table(
        "rating",
        sa.Column("rules", sqlmodel.AutoString(), nullable=False),
        sa.Column("player_id", sa.Integer(), nullable=False),
        sa.Column("mu", sa.Float(), nullable=False),
        sa.Column("sigma", sa.Float(), nullable=False),
        sa.Column("games", sa.Integer(), nullable=False),
        sa.Column("wins", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(["player_id"], ["player.id"], name=op.f("fk_rating_player_id")),
        sa.PrimaryKeyConstraint("rules", "player_id", name=op.f("pk_rating")),
    )
    op.create_table(
        "watcher",
        sa.Column("game_id", sa.Integer(), nullable=False),
        sa.Column("player_id", sa.Integer(), nullable=False),
        sa.Column("steps_shown", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(["game_id"], ["game.id"], name=op.f("fk_watcher_game_id")),
        sa.ForeignKeyConstraint(["player_id"], ["player.id"], name=op.f("fk_watcher_player_id")),
        sa.PrimaryKeyConstraint("game_id", "player_id", name=op.f("pk_watcher")),
    )
    with op.batch_alter_table("watcher") as batch_op:
        batch_op.create_index(batch_op.f("ix_watcher_player_id"), ["player_id"], unique=False)

    with op.batch_alter_table("address") as batch_op:
        batch_op.add_column(sa.Column("is_proven", sa.Boolean(), server_default=sa.false(), nullable=False))

    with op.batch_alter_table("confirmation", recreate="never") as batch_op:
        batch_op.add_column(sa.Column("new_address", sqlmodel.AutoString(), nullable=True))
        batch_op.create_index(batch_op.f("ix_confirmation_player_id"), ["player_id"], unique=False)

    with op.batch_alter_table("game", recreate="never") as batch_op:
        batch_op.add_column(sa.Column("is_open", sa.Boolean(), server_default=sa.false(), nullable=False))
        batch_op.add_column(sa.Column("expires_at", sqlmodel.UTCDateTime(), nullable=True))
        batch_op.add_column(sa.Column("rematch_of", sa.Integer(), nullable=True))
        batch_op.add_column(sa.Column("is_rated", sa.Boolean(), server_default=sa.false(), nullable=False))
        batch_op.add_column(sa.Column("is_public", sa.Boolean(), server_default=sa.false(), nullable=False))
        batch_op.add_column(sa.Column("draw_agreed", sa.Boolean(), server_default=sa.false(), nullable=False))
        batch_op.add_column(sa.Column("started_at", sqlmodel.UTCDateTime(), nullable=True))
        batch_op.create_index(batch_op.f("ix_game_expires_at"), ["expires_at"], unique=False)
        batch_op.create_index("ix_game_lobby", ["status", "is_public"], unique=False)
        batch_op.create_index(batch_op.f("ix_game_rematch_of"), ["rematch_of"], unique=False)

    with op.batch_alter_table("message", recreate="never") as batch_op:
        batch_op.add_column(sa.Column("player_id", sa.Integer(), nullable=True))
        batch_op.create_index(batch_op.f("ix_message_player_id"), ["player_id"], unique=False)
        batch_op.create_index(batch_op.f("ix_message_sender"), ["sender"], unique=False)

    with op.batch_alter_table("player", recreate="never") as batch_op:
        batch_op.add_column(
            sa.Column("membership", sqlmodel.AutoString(), server_default="member", nullable=False)
        )
        batch_op.add_column(sa.Column("text_only", sa.Boolean(), server_default=sa.false(), nullable=False))
        batch_op.add_column(sa.Column("receipts", sa.Boolean(), server_default=sa.true(), nullable=False))
        batch_op.add_column(sa.Column("reminders", sa.Boolean(), server_default=sa.true(), nullable=False))

    with op.batch_alter_table("seat") as batch_op:
        batch_op.add_column(sa.Column("notes", sa.JSON(), server_default="[]", nullable=False))
        batch_op.add_column(sa.Column("lines", sa.JSON(), server_default="[]", nullable=False))
        batch_op.add_column(sa.Column("rating_before", sa.Integer(), nullable=True))
        batch_op.add_column(sa.Column("rating_after", sa.Integer(), nullable=True))

    with op.batch_alter_table("ticket") as batch_op:
        batch_op.add_column(sa.Column("offer_id", sa.Integer(), nullable=True))
        batch_op.add_column(
            sa.Column("is_invitation", sa.Boolean(), server_default=sa.false(), nullable=False)
        )
        batch_op.create_index(batch_op.f("ix_ticket_player_id"), ["player_id"], unique=False)
        batch_op.create_foreign_key(batch_op.f("fk_ticket_offer_id"), "offer", ["offer_id"], ["id"])

    op.execute("UPDATE address SET is_proven = registered")
    op.execute("UPDATE game SET started_at = created_at")
