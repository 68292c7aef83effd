"""Declare what mails say of competitions, which players know as events, and of a player's record."""

from typing import Literal

from pbem.games import Frozen

Milestone = Literal[
    "entered", "begun", "bye", "sunk", "withdrawn", "reinstated", "finished", "corrected", "cancelled"
]
Leaving = Literal["own", "operator", "vanished", "stopped"]


class Heading(Frozen):
    name: str
    title: str
    """This is the title of its kind of game."""
    format: str
    status: str


class Placed(Frozen):
    player: str
    rank: int
    points: float
    played: int
    opponents_points: float
    withdrawn: bool


class Table(Frozen):
    heading: Heading
    rows: tuple[Placed, ...]
    """These are the first rows, and the reader's own."""
    players: int
    own_row: int | None
    champions: tuple[str, ...]
    within_reach: tuple[str, ...]
    """The reader may challenge these players on a ladder."""


class InCompetition(Frozen):
    """This is a game's part in a competition."""

    heading: Heading
    round: int | None
    rounds: int | None
    table: Table | None
    """This is given once the game is over."""


class CompetitionNews(Frozen):
    item: Literal["competition_news"] = "competition_news"
    what: Milestone
    heading: Heading
    table: Table | None = None
    round: int = 0
    why: Leaving = "own"


class CompetitionTable(Frozen):
    item: Literal["competition_table"] = "competition_table"
    table: Table


class CompetitionList(Frozen):
    item: Literal["competition_list"] = "competition_list"
    headings: tuple[Heading, ...]
    entered: tuple[str, ...]
    open: tuple[str, ...]
    """The reader may enter the competitions of these names."""


class Career(Frozen):
    """These are a player's finished games of one kind."""

    title: str
    games: int
    wins: int
    rating: int | None


class Stats(Frozen):
    item: Literal["stats"] = "stats"
    name: str
    careers: tuple[Career, ...]
    turns: int
    turns_on_time: int
    head_to_head: tuple[int, int, int] | None
    """The reader came ahead of the player, level and behind so many times. It is None for their own stats."""
