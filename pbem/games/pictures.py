"""A picture as a game describes it: sprites and labels at places. `pbem.render` paints it."""

from typing import NamedTuple


class Sprite(NamedTuple):
    """The SVG that the macro `name` of the game's `sprites.j2` makes of `args`, centred on a pixel."""

    name: str
    x: int
    y: int
    args: tuple[str | int | float, ...] = ()


class Label(NamedTuple):
    """A few ASCII characters, centred on a pixel. Never a player's words."""

    text: str
    x: int
    y: int
    size: int
    colour: str


Mark = Sprite | Label


class Picture(NamedTuple):
    """A phone shows it about 336 points wide, so at 720 pixels a label needs a size of 22 or more."""

    rules: str
    """The game whose sprites it uses."""
    width: int
    height: int
    background: str
    marks: tuple[Mark, ...]
    """The marks are painted in order."""
    backdrop: tuple[Mark, ...] = ()
    """What lies under the marks and is the same from mail to mail, so that it is painted only once."""
