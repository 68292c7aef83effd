"""The club as one player may know it: games to come, the lobby, standings and their own account."""

from datetime import datetime
from typing import Literal

from pbem.games import Frozen


class Waiting(Frozen):
    """A game that has not begun."""

    game: int
    rules: str
    seats: int
    joined: tuple[str, ...]
    """The host first."""
    invited: tuple[str, ...]
    """Blank for one whom the reader may not know."""
    reader: Literal["invited", "joined", "outside"]
    is_open: bool
    is_rematch: bool
    expires_at: datetime | None
    """None once it is called off."""
    pace_seconds: int | None
    reserve_seconds: int
    timeout: str
    is_rated: bool
    is_public: bool
    options: tuple[str, ...]
    """The game's own."""


class Listed(Frozen):
    """A line in the answer to `games`."""

    game: int
    title: str
    opponents: tuple[str, ...]
    waiting_for: tuple[str, ...]
    my_turn: bool
    deadline: datetime | None
    is_paused: bool = False
    ticket: str | None = None
    """For a link that starts the reply."""


class Overview(Frozen):
    """The games that somebody can join or watch, or that a player waits for and watches."""

    waiting: tuple[Waiting, ...]
    running: tuple[Listed, ...]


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
