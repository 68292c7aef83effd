"""Define the tables that the board pages read: their links, and the talk at each table."""

from datetime import datetime

from sqlalchemy import JSON
from sqlmodel import Field

from pbem.store.tables.rows import WITHOUT_ROWID, Row, RowWithBigId


class PageLink(Row, table=True):
    """The way to one seat's page. It is good for as long as its ticket is, and is deleted with it."""

    __table_args__ = WITHOUT_ROWID

    token: str = Field(primary_key=True)
    ticket_code: str = Field(foreign_key="ticket.code", ondelete="CASCADE", index=True)
    game_id: int = Field(foreign_key="game.id")
    has_moved: bool = False
    """A move was made through it, so it may lead on to the player's next waiting game."""


class Saying(RowWithBigId, table=True):
    """What a player said to a table. It is kept for as long as mail is."""

    game_id: int = Field(foreign_key="game.id", index=True)
    player_id: int = Field(foreign_key="player.id", index=True)
    text: str
    heard_by: list[int] = Field(sa_type=JSON)
    """The players who were told. One who takes a seat later is not among them."""
    said_at: datetime = Field(index=True)
