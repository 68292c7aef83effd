"""The first tables."""

import sqlalchemy as sa
import sqlmodel
from alembic import op

revision = "0001"
down_revision = None

_LONG_NUMBER = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.create_table(
        "block",
        sa.Column("address", sqlmodel.AutoString(), nullable=False),
        sa.Column("blocked_at", sqlmodel.UTCDateTime(), nullable=False),
        sa.PrimaryKeyConstraint("address", name="pk_block"),
    )

    op.create_table(
        "cursor",
        sa.Column("folder", sqlmodel.AutoString(), nullable=False),
        sa.Column("uid_validity", sa.BigInteger(), nullable=False),
        sa.Column("uid", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("folder", name="pk_cursor"),
    )

    op.create_table(
        "game",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("rules", sqlmodel.AutoString(), nullable=False),
        sa.Column("rules_version", sa.Integer(), nullable=False),
        sa.Column("options", sa.JSON(), nullable=False),
        sa.Column("pace_seconds", sa.Integer(), nullable=True),
        sa.Column("timeout", sqlmodel.AutoString(), nullable=False),
        sa.Column("seed", sqlmodel.AutoString(), nullable=False),
        sa.Column("chance_chosen", sa.Boolean(), nullable=False),
        sa.Column("seats", sa.Integer(), nullable=False),
        sa.Column("state", sqlmodel.AutoString(), nullable=False),
        sa.Column("steps", sa.Integer(), nullable=False),
        sa.Column("turn", sa.Integer(), nullable=False),
        sa.Column("resigned", sa.JSON(), nullable=False),
        sa.Column("timed_out", sa.JSON(), nullable=False),
        sa.Column("status", sqlmodel.AutoString(), nullable=False),
        sa.Column("is_open", sa.Boolean(), nullable=False),
        sa.Column("expires_at", sqlmodel.UTCDateTime(), nullable=True),
        sa.Column("rematch_of", sa.Integer(), nullable=True),
        sa.Column("is_rated", sa.Boolean(), nullable=False),
        sa.Column("is_public", sa.Boolean(), nullable=False),
        sa.Column("draw_agreed", sa.Boolean(), nullable=False),
        sa.Column("cancelled_by", sqlmodel.AutoString(), nullable=True),
        sa.Column("idle_at", sqlmodel.UTCDateTime(), nullable=True),
        sa.Column("is_idle", sa.Boolean(), nullable=False),
        sa.Column("winners", sa.JSON(), nullable=False),
        sa.Column("created_at", sqlmodel.UTCDateTime(), nullable=False),
        sa.Column("started_at", sqlmodel.UTCDateTime(), nullable=True),
        sa.Column("ended_at", sqlmodel.UTCDateTime(), nullable=True),
        sa.PrimaryKeyConstraint("id", name="pk_game"),
    )
    _index_where_set("game", "expires_at")
    _index_where_set("game", "idle_at")
    op.create_index("ix_game_open", "game", ["status", "is_open", "id"])
    op.create_index("ix_game_public", "game", ["status", "is_public", "id"])
    _index_where_set("game", "rematch_of")

    op.create_table(
        "installation",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("created_at", sqlmodel.UTCDateTime(), nullable=False),
        sa.Column("ticked_at", sqlmodel.UTCDateTime(), nullable=True),
        sa.Column("collected_at", sqlmodel.UTCDateTime(), nullable=True),
        sa.Column("disturbed_at", sqlmodel.UTCDateTime(), nullable=True),
        sa.Column("behind_until", sqlmodel.UTCDateTime(), nullable=True),
        sa.Column("pruned_at", sqlmodel.UTCDateTime(), nullable=True),
        sa.Column("restored_at", sqlmodel.UTCDateTime(), nullable=True),
        sa.PrimaryKeyConstraint("id", name="pk_installation"),
    )

    op.create_table(
        "message",
        sa.Column("id", _LONG_NUMBER, nullable=False),
        sa.Column("fingerprint", sqlmodel.AutoString(), nullable=False),
        sa.Column("sender", sqlmodel.AutoString(), nullable=True),
        sa.Column("subject", sqlmodel.AutoString(), nullable=False),
        sa.Column("size", sa.Integer(), nullable=False),
        sa.Column("arrived_at", sqlmodel.UTCDateTime(), nullable=False),
        sa.Column("status", sqlmodel.AutoString(), nullable=False),
        sa.Column("reason", sqlmodel.AutoString(), nullable=False),
        sa.Column("trace", sqlmodel.AutoString(), nullable=False),
        sa.Column("started_at", sqlmodel.UTCDateTime(), nullable=True),
        sa.Column("deaths", sa.Integer(), nullable=False),
        sa.Column("died_at", sqlmodel.UTCDateTime(), nullable=True),
        sa.Column("player_id", sa.Integer(), nullable=True),
        sa.Column("game_id", sa.Integer(), nullable=True),
        sa.Column("finished_at", sqlmodel.UTCDateTime(), nullable=True),
        sa.PrimaryKeyConstraint("id", name="pk_message"),
        sa.UniqueConstraint("fingerprint", name="uq_message_fingerprint"),
    )
    op.create_index("ix_message_player_id", "message", ["player_id"])
    op.create_index("ix_message_queue", "message", ["status", "arrived_at", "id"])
    op.create_index("ix_message_sender", "message", ["sender"])

    op.create_table(
        "player",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("name", sqlmodel.AutoString(), nullable=False),
        sa.Column("name_key", sqlmodel.AutoString(), nullable=False),
        sa.Column("unsubscribe_code", sqlmodel.AutoString(), nullable=False),
        sa.Column("created_at", sqlmodel.UTCDateTime(), nullable=False),
        sa.Column("membership", sqlmodel.AutoString(), nullable=False),
        sa.Column("stopped_at", sqlmodel.UTCDateTime(), nullable=True),
        sa.Column("autoclaim", sa.Boolean(), nullable=False),
        sa.Column("text_only", sa.Boolean(), nullable=False),
        sa.Column("receipts", sa.Boolean(), nullable=False),
        sa.Column("reminders", sa.Boolean(), nullable=False),
        sa.Column("timezone", sqlmodel.AutoString(), nullable=True),
        sa.Column("mail_zone", sqlmodel.AutoString(), nullable=True),
        sa.Column("quiet", sqlmodel.AutoString(), nullable=True),
        sa.Column("heard_at", sqlmodel.UTCDateTime(), nullable=True),
        sa.Column("away_until", sqlmodel.UTCDateTime(), nullable=True),
        sa.Column("was_away_until", sqlmodel.UTCDateTime(), nullable=True),
        sa.Column("vacation_year", sa.Integer(), nullable=True),
        sa.Column("vacation_seconds", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_player"),
        sa.UniqueConstraint("name_key", name="uq_player_name_key"),
        sa.UniqueConstraint("unsubscribe_code", name="uq_player_unsubscribe_code"),
    )
    _index_where_set("player", "away_until")
    op.create_index("ix_player_roll", "player", ["membership", "name_key"])

    op.create_table(
        "tally",
        sa.Column("cap", sqlmodel.AutoString(), nullable=False),
        sa.Column("times", sa.JSON(), nullable=False),
        sa.Column("counted_at", sqlmodel.UTCDateTime(), nullable=False),
        sa.PrimaryKeyConstraint("cap", name="pk_tally"),
    )
    op.create_index("ix_tally_counted_at", "tally", ["counted_at"])

    op.create_table(
        "address",
        sa.Column("address", sqlmodel.AutoString(), nullable=False),
        sa.Column("player_id", sa.Integer(), nullable=False),
        sa.Column("registered", sa.Boolean(), nullable=False),
        sa.Column("is_proven", sa.Boolean(), nullable=False),
        sa.Column("bouncing_since", sqlmodel.UTCDateTime(), nullable=True),
        sa.ForeignKeyConstraint(["player_id"], ["player.id"], name="fk_address_player_id"),
        sa.PrimaryKeyConstraint("address", name="pk_address"),
        sqlite_with_rowid=False,
    )
    op.create_index("ix_address_player_id", "address", ["player_id"])

    op.create_table(
        "confirmation",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("player_id", sa.Integer(), nullable=False),
        sa.Column("orders", sa.JSON(), nullable=False),
        sa.Column("game_id", sa.Integer(), nullable=True),
        sa.Column("prompt", sa.Integer(), nullable=True),
        sa.Column("held_ticket", sqlmodel.AutoString(), nullable=True),
        sa.Column("sender", sqlmodel.AutoString(), nullable=True),
        sa.Column("new_address", sqlmodel.AutoString(), nullable=True),
        sa.Column("answered", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(["game_id"], ["game.id"], name="fk_confirmation_game_id"),
        sa.ForeignKeyConstraint(["player_id"], ["player.id"], name="fk_confirmation_player_id"),
        sa.PrimaryKeyConstraint("id", name="pk_confirmation"),
    )
    op.create_index("ix_confirmation_player_id", "confirmation", ["player_id"])

    op.create_table(
        "entrant",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("game_id", sa.Integer(), nullable=False),
        sa.Column("player_id", sa.Integer(), nullable=True),
        sa.Column("bot", sqlmodel.AutoString(), nullable=True),
        sa.Column("has_joined", sa.Boolean(), nullable=False),
        sa.Column("by_address", sqlmodel.AutoString(), nullable=True),
        sa.Column("remind_at", sqlmodel.UTCDateTime(), nullable=True),
        sa.ForeignKeyConstraint(["game_id"], ["game.id"], name="fk_entrant_game_id"),
        sa.ForeignKeyConstraint(["player_id"], ["player.id"], name="fk_entrant_player_id"),
        sa.PrimaryKeyConstraint("id", name="pk_entrant"),
    )
    op.create_index("ix_entrant_game_id", "entrant", ["game_id"])
    op.create_index("ix_entrant_player_id", "entrant", ["player_id"])
    _index_where_set("entrant", "remind_at")

    op.create_table(
        "logentry",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("game_id", sa.Integer(), nullable=False),
        sa.Column("kind", sqlmodel.AutoString(), nullable=False),
        sa.Column("seat", sa.Integer(), nullable=True),
        sa.Column("after", sa.Integer(), nullable=False),
        sa.Column("detail", sa.JSON(), nullable=False),
        sa.Column("logged_at", sqlmodel.UTCDateTime(), nullable=False),
        sa.ForeignKeyConstraint(["game_id"], ["game.id"], name="fk_logentry_game_id"),
        sa.PrimaryKeyConstraint("id", name="pk_logentry"),
    )
    op.create_index("ix_logentry_game_id", "logentry", ["game_id"])

    op.create_table(
        "news",
        sa.Column("id", _LONG_NUMBER, nullable=False),
        sa.Column("player_id", sa.Integer(), nullable=True),
        sa.Column("address", sqlmodel.AutoString(), nullable=True),
        sa.Column("game_id", sa.Integer(), nullable=True),
        sa.Column("item", sa.JSON(), nullable=False),
        sa.Column("in_reply_to", sqlmodel.AutoString(), nullable=True),
        sa.Column("message_id", _LONG_NUMBER, nullable=True),
        sa.Column("is_last_answer", sa.Boolean(), nullable=False),
        sa.Column("due_at", sqlmodel.UTCDateTime(), nullable=False),
        sa.ForeignKeyConstraint(["game_id"], ["game.id"], name="fk_news_game_id"),
        sa.ForeignKeyConstraint(["player_id"], ["player.id"], name="fk_news_player_id"),
        sa.PrimaryKeyConstraint("id", name="pk_news"),
    )
    op.create_index("ix_news_due_at", "news", ["due_at"])
    op.create_index("ix_news_player_id", "news", ["player_id"])

    op.create_table(
        "offer",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("game_id", sa.Integer(), nullable=False),
        sa.Column("kind", sqlmodel.AutoString(), nullable=False),
        sa.Column("seat", sa.Integer(), nullable=False),
        sa.Column("after", sa.Integer(), nullable=False),
        sa.Column("back_to", sa.Integer(), nullable=True),
        sa.Column("accepted", sa.JSON(), nullable=False),
        sa.Column("ended_as", sqlmodel.AutoString(), nullable=True),
        sa.ForeignKeyConstraint(["game_id"], ["game.id"], name="fk_offer_game_id"),
        sa.PrimaryKeyConstraint("id", name="pk_offer"),
    )
    op.create_index("ix_offer_game_id", "offer", ["game_id"])

    op.create_table(
        "outbox",
        sa.Column("id", _LONG_NUMBER, nullable=False),
        sa.Column("code", sqlmodel.AutoString(), nullable=False),
        sa.Column("player_id", sa.Integer(), nullable=True),
        sa.Column("game_id", sa.Integer(), nullable=True),
        sa.Column("notice", sqlmodel.AutoString(), nullable=False),
        sa.Column("urgency", sa.Integer(), nullable=False),
        sa.Column("message_ids", sa.JSON(), nullable=False),
        sa.Column("sealed_at", sqlmodel.UTCDateTime(), nullable=False),
        sa.Column("waiting_since", sqlmodel.UTCDateTime(), nullable=False),
        sa.Column("status", sqlmodel.AutoString(), nullable=False),
        sa.Column("due_at", sqlmodel.UTCDateTime(), nullable=False),
        sa.Column("attempts", sa.Integer(), nullable=False),
        sa.Column("reason", sqlmodel.AutoString(), nullable=False),
        sa.Column("sent_at", sqlmodel.UTCDateTime(), nullable=True),
        sa.Column("started_clock", sa.Boolean(), nullable=False),
        sa.Column("wording", sqlmodel.AutoString(), nullable=False),
        sa.ForeignKeyConstraint(["game_id"], ["game.id"], name="fk_outbox_game_id"),
        sa.ForeignKeyConstraint(["player_id"], ["player.id"], name="fk_outbox_player_id"),
        sa.PrimaryKeyConstraint("id", name="pk_outbox"),
        sa.UniqueConstraint("code", name="uq_outbox_code"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_outbox_queue", "outbox", ["status", "urgency", "due_at", "id"])
    op.create_index("ix_outbox_sealed_at", "outbox", ["sealed_at"])
    op.create_index("ix_outbox_sent", "outbox", ["status", "sent_at"])
    op.create_index("ix_outbox_unsent", "outbox", ["player_id", "game_id", "status"])

    op.create_table(
        "rating",
        sa.Column("rules", sqlmodel.AutoString(), nullable=False),
        sa.Column("player_id", sa.Integer(), nullable=False),
        sa.Column("mu", sa.Float(), nullable=False),
        sa.Column("sigma", sa.Float(), nullable=False),
        sa.Column("games", sa.Integer(), nullable=False),
        sa.Column("wins", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(["player_id"], ["player.id"], name="fk_rating_player_id"),
        sa.PrimaryKeyConstraint("rules", "player_id", name="pk_rating"),
        sqlite_with_rowid=False,
    )
    op.create_index("ix_rating_standings", "rating", ["rules", "mu"])

    op.create_table(
        "rawmessage",
        sa.Column("message_id", _LONG_NUMBER, nullable=False),
        sa.Column("stored_at", sqlmodel.UTCDateTime(), nullable=False),
        sa.Column("raw", sa.LargeBinary(), nullable=False),
        sa.ForeignKeyConstraint(["message_id"], ["message.id"], name="fk_rawmessage_message_id"),
        sa.PrimaryKeyConstraint("message_id", name="pk_rawmessage"),
    )
    op.create_index("ix_rawmessage_stored_at", "rawmessage", ["stored_at"])

    op.create_table(
        "seat",
        sa.Column("game_id", sa.Integer(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("player_id", sa.Integer(), nullable=True),
        sa.Column("bot", sqlmodel.AutoString(), nullable=True),
        sa.Column("auto", sqlmodel.AutoString(), nullable=True),
        sa.Column("to_move", sa.Boolean(), nullable=False),
        sa.Column("prompt", sa.Integer(), nullable=False),
        sa.Column("steps_shown", sa.Integer(), nullable=False),
        sa.Column("news_from", sa.Integer(), nullable=True),
        sa.Column("bot_due_at", sqlmodel.UTCDateTime(), nullable=True),
        sa.Column("notes", sa.JSON(), nullable=False),
        sa.Column("conditionals", sa.JSON(), nullable=False),
        sa.Column("rating_before", sa.Integer(), nullable=True),
        sa.Column("rating_after", sa.Integer(), nullable=True),
        sa.Column("seconds_left", sa.Integer(), nullable=True),
        sa.Column("deadline", sqlmodel.UTCDateTime(), nullable=True),
        sa.Column("turn_prompt", sa.Integer(), nullable=False),
        sa.Column("wound_at", sqlmodel.UTCDateTime(), nullable=True),
        sa.Column("allowed_seconds", sa.Integer(), nullable=True),
        sa.Column("reserve_seconds", sa.Integer(), nullable=False),
        sa.Column("warned_at", sqlmodel.UTCDateTime(), nullable=True),
        sa.Column("warned_again", sa.Boolean(), nullable=False),
        sa.Column("overtime_seconds", sa.Integer(), nullable=False),
        sa.Column("timeout_at", sqlmodel.UTCDateTime(), nullable=True),
        sa.Column("turns_missed", sa.Integer(), nullable=False),
        sa.Column("reminders_passed", sa.Integer(), nullable=False),
        sa.Column("remind_at", sqlmodel.UTCDateTime(), nullable=True),
        sa.Column("grace_used", sa.Boolean(), nullable=False),
        sa.Column("bounced_at", sqlmodel.UTCDateTime(), nullable=True),
        sa.Column("held_by", _LONG_NUMBER, nullable=True),
        sa.ForeignKeyConstraint(["game_id"], ["game.id"], name="fk_seat_game_id"),
        sa.ForeignKeyConstraint(["held_by"], ["message.id"], name="fk_seat_held_by"),
        sa.ForeignKeyConstraint(["player_id"], ["player.id"], name="fk_seat_player_id"),
        sa.PrimaryKeyConstraint("game_id", "number", name="pk_seat"),
        sqlite_with_rowid=False,
    )
    _index_where_set("seat", "bot_due_at")
    _index_where_set("seat", "held_by")
    op.create_index("ix_seat_player_id", "seat", ["player_id"])
    _index_where_set("seat", "remind_at")
    _index_where_set("seat", "timeout_at")

    op.create_table(
        "step",
        sa.Column("game_id", sa.Integer(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("seat", sa.Integer(), nullable=False),
        sa.Column("turn", sa.Integer(), nullable=False),
        sa.Column("prompt", sa.Integer(), nullable=False),
        sa.Column("step", sqlmodel.AutoString(), nullable=False),
        sa.Column("secret", sa.Boolean(), nullable=False),
        sa.Column("reveal", sa.Boolean(), nullable=False),
        sa.Column("ends_turn", sa.Boolean(), nullable=False),
        sa.Column("by_bot", sa.Boolean(), nullable=False),
        sa.Column("events", sa.JSON(), nullable=False),
        sa.Column("played_at", sqlmodel.UTCDateTime(), nullable=False),
        sa.ForeignKeyConstraint(["game_id"], ["game.id"], name="fk_step_game_id"),
        sa.PrimaryKeyConstraint("game_id", "number", name="pk_step"),
    )

    op.create_table(
        "watcher",
        sa.Column("game_id", sa.Integer(), nullable=False),
        sa.Column("player_id", sa.Integer(), nullable=False),
        sa.Column("steps_shown", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(["game_id"], ["game.id"], name="fk_watcher_game_id"),
        sa.ForeignKeyConstraint(["player_id"], ["player.id"], name="fk_watcher_player_id"),
        sa.PrimaryKeyConstraint("game_id", "player_id", name="pk_watcher"),
        sqlite_with_rowid=False,
    )
    op.create_index("ix_watcher_player_id", "watcher", ["player_id"])

    op.create_table(
        "ticket",
        sa.Column("code", sqlmodel.AutoString(), nullable=False),
        sa.Column("player_id", sa.Integer(), nullable=False),
        sa.Column("game_id", sa.Integer(), nullable=True),
        sa.Column("prompt", sa.Integer(), nullable=True),
        sa.Column("confirmation_id", sa.Integer(), nullable=True),
        sa.Column("offer_id", sa.Integer(), nullable=True),
        sa.Column("is_invitation", sa.Boolean(), nullable=False),
        sa.Column("issued_at", sqlmodel.UTCDateTime(), nullable=False),
        sa.Column("retired", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(["confirmation_id"], ["confirmation.id"], name="fk_ticket_confirmation_id"),
        sa.ForeignKeyConstraint(["game_id"], ["game.id"], name="fk_ticket_game_id"),
        sa.ForeignKeyConstraint(["offer_id"], ["offer.id"], name="fk_ticket_offer_id"),
        sa.ForeignKeyConstraint(["player_id"], ["player.id"], name="fk_ticket_player_id"),
        sa.PrimaryKeyConstraint("code", name="pk_ticket"),
        sqlite_with_rowid=False,
    )
    _index_where_set("ticket", "confirmation_id")
    op.create_index("ix_ticket_issued_at", "ticket", ["issued_at"])
    op.create_index("ix_ticket_player_id", "ticket", ["player_id"])


def _index_where_set(table: str, column: str) -> None:
    is_set = sa.text(f"{column} IS NOT NULL")
    op.create_index(f"ix_{table}_{column}", table, [column], sqlite_where=is_set, postgresql_where=is_set)
