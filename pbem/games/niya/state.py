"""This module defines Niya's options, state and view."""

from typing import Self

from pydantic import Field, field_validator, model_validator

from pbem.games import Frozen
from pbem.games.niya.garden import TILES
from pbem.i18n import N_
from pbem.wording import one_of, worded

MOST_GAMES = 50  # Without a limit, perfect players could draw for ever.


class Options(Frozen):
    points: int | None = None
    wins: int = Field(default=1, ge=1, le=MOST_GAMES)
    full: str = "draw"
    garden: str | None = None

    @field_validator("points", mode="before")
    @classmethod
    def _read_points(cls, value: object) -> int | None:
        text = str(value).lower()
        if text not in ("none", "10", "15", "20"):
            raise ValueError(N_("A match goes to 10, 15 or 20 points."))
        return None if text == "none" else int(text)

    @field_validator("full")
    @classmethod
    def _read_full(cls, value: str) -> str:
        if value.lower() not in ("draw", "block"):
            raise ValueError(
                worded(N_("A full garden counts as %(values)s."), values=one_of(["draw", "block"]))
            )
        return value.lower()

    @field_validator("garden")
    @classmethod
    def _read_garden(cls, value: str | None) -> str | None:
        if value is None:
            return None
        tiles = [tile.capitalize() for tile in value.replace(",", " ").replace("-", " ").split()]
        if sorted(tiles) != sorted(TILES):
            raise ValueError(
                worded(
                    N_("Give each of the 16 tiles once, row by row, like %(tiles)s."), tiles="-".join(TILES)
                )
            )
        return "-".join(tiles)

    @model_validator(mode="after")
    def _one_kind_of_match(self) -> Self:
        if self.points and self.wins > 1:
            raise ValueError(N_("A match goes to points or to wins, not both."))
        return self

    @property
    def is_match(self) -> bool:
        return self.points is not None or self.wins > 1

    @property
    def target(self) -> int:
        return self.points or self.wins


class State(Frozen):
    options: Options
    tiles: tuple[str, ...]
    """These are all the tiles as they were laid out, including those taken since."""
    taken: tuple[int, ...] = ()
    """These places have been taken, in this order. The seats alternate, so this also gives the tokens."""
    starter: int = 0
    number: int = 1
    """The games of a match are numbered from 1."""
    scores: tuple[int, int] = (0, 0)
    shape: tuple[int, ...] = ()
    """These places form the shape that won the last game."""
    over: bool = False

    @property
    def mover(self) -> int:
        return (self.starter + len(self.taken)) % 2

    def owner(self, place: int) -> int | None:
        return (self.starter + self.taken.index(place)) % 2 if place in self.taken else None


class Cell(Frozen):
    name: str
    plant: str
    symbol: str
    token: int | None
    """This seat's token has replaced the tile."""
    winning: bool


class View(Frozen):
    """The view is the same for everybody. Only future gardens are hidden, and those come from the seed."""

    rows: tuple[tuple[Cell, ...], ...]
    last: Cell | None
    taken: tuple[str, ...] = ()
    """These cells have been taken, in this order."""
    number: int
    scores: tuple[int, int]
    points: int | None
    wins: int
    full: str
