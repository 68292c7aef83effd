"""A game describes a picture as sprites and labels at given places, and `pbem.render` paints it."""

from typing import NamedTuple


class Sprite(NamedTuple):
    """A sprite is the SVG that the macro `name` in `sprites.j2` makes from `args`, centred on a pixel."""

    name: str
    x: int
    y: int
    args: tuple[str | int | float, ...] = ()


class Label(NamedTuple):
    """A label is a few Latin letters or digits, centred on a pixel. It must never hold a player's words."""

    text: str
    x: int
    y: int
    size: int
    colour: str
    room: int | None = None
    """A text that would be wider than this many pixels is painted smaller."""


Mark = Sprite | Label


class Picture(NamedTuple):
    """A phone shows a picture about 336 points wide, so at 720 pixels a label needs a size of 22 or more."""

    rules: str
    """This names the game whose sprites the picture uses."""
    width: int
    height: int
    background: str
    marks: tuple[Mark, ...]
    """The marks are painted in order."""
    backdrop: tuple[Mark, ...] = ()
    """The backdrop lies under the marks, and must be the same from mail to mail."""


class Tap(NamedTuple):
    """A tap is one choice on the way to a step, on a board page: a button, or a place on the board."""

    name: str
    """This tells it from the other choices beside it. The macro `label` in `page.j2` puts it into words."""
    spot: tuple[int, int, int] | None = None
    """A place has these: its centre on the picture that `Rules.picture` gives, and its radius."""
    picture: Picture | None = None
    """A button shows this above its label."""
