"""Define the tables of what players write to the organiser, and of whom they do not want to hear."""

from datetime import datetime

from sqlmodel import Field

from pbem.store.tables.rows import WITHOUT_ROWID, Row, RowWithId, sparse_index


class Letter(RowWithId, table=True):
    """A player's words for the organiser, or their report of a game's talk."""

    __table_args__ = (sparse_index("waiting_since"),)

    player_id: int = Field(foreign_key="player.id", index=True)
    game_id: int | None = Field(default=None, foreign_key="game.id")
    text: str
    is_cut: bool = False
    is_report: bool = False
    announcement: str | None = None
    """It answers the announcement with this subject, which may be blank."""
    written_at: datetime = Field(index=True)
    waiting_since: datetime | None = None
    """This is set until it is mailed to the operator. Until then it is never pruned."""


class Mute(Row, table=True):
    """A player hears no talk of the muted one, and gets no challenge from them."""

    __table_args__ = WITHOUT_ROWID

    player_id: int = Field(foreign_key="player.id", primary_key=True)
    muted_id: int = Field(foreign_key="player.id", primary_key=True, index=True)
