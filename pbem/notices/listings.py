"""Declare the lists that a mail can show: games, the lobby, standings and the reader's own account."""

from datetime import datetime
from typing import Literal

from pbem.games import Frozen


class Waiting(Frozen):
    """This is a game that has not begun."""

    game: int
    rules: str
    seats: int
    joined: tuple[str, ...]
    """The host comes first."""
    invited: tuple[str, ...]
    """A name is blank if the reader may not know it."""
    reader: Literal["invited", "joined", "outside"]
    is_open: bool
    is_rematch: bool
    expires_at: datetime | None
    """This is None once the game is called off."""
    pace_seconds: int | None
    reserve_seconds: int
    timeout: str
    is_rated: bool
    is_public: bool
    options: tuple[str, ...]
    """These are the options of the game's rules."""
    host_address: str = ""
    """Only those whom the host has challenged are told it."""
    reopens_until: datetime | None = None
    """Whoever has called the game off by declining may still accept until then."""


class Listed(Frozen):
    """This is one entry in a list of running games."""

    game: int
    title: str
    opponents: tuple[str, ...]
    waiting_for: tuple[str, ...]
    my_turn: bool
    deadline: datetime | None
    is_paused: bool = False
    ticket: str | None = None
    """This ticket goes into a link that starts a reply for that game."""


class Overview(Frozen):
    """This lists the games that anybody can join or watch, or those that one player waits for or watches."""

    waiting: tuple[Waiting, ...]
    running: tuple[Listed, ...]
    vacant: tuple[Listed, ...] = ()
    """The reader may take over a seat in these."""


class Ranked(Frozen):
    place: int
    name: str
    rating: int
    games: int
    wins: int
    is_provisional: bool


class Standings(Frozen):
    rules: str
    rows: tuple[Ranked, ...]
    players: int


class Account(Frozen):
    addresses: tuple[str, ...]
    settings: tuple[tuple[str, str], ...]
