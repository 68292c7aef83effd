"""Write a game's `Picture` as SVG within a page, where it stays sharp at any size."""

from functools import lru_cache
from zlib import crc32

from lxml import etree
from markupsafe import Markup, escape

from pbem.games.pictures import Label, Mark, Picture, Sprite
from pbem.i18n import cached_by_language
from pbem.render.painter import fitted, svg_of

_FONT_SCALE = 0.92  # A browser's own bold face is wider than the one that the painter has.
_HALF_DIGIT = 0.32  # This is a share of the font's size.


class Sprites:
    """Draws the pictures of one page, and collects the sprites that they share."""

    def __init__(self) -> None:
        self._definitions: dict[str, str] = {}

    def draw(self, picture: Picture) -> Markup:
        """Return the picture's shapes, without the element around them."""
        shapes = [f'<rect width="100%" height="100%" fill="{escape(picture.background)}"/>']
        shapes += [self._shape(picture.rules, mark) for mark in (*picture.backdrop, *picture.marks)]
        return Markup("".join(shapes))

    def definitions(self) -> Markup:
        return Markup("".join(self._definitions.values()))

    def _shape(self, rules: str, mark: Mark) -> str:
        if isinstance(mark, Label):
            return _text(mark)
        name, definition = _definition(rules, mark.name, mark.args)
        self._definitions[name] = definition
        return f'<use href="#{name}" x="{mark.x}" y="{mark.y}"/>'


@lru_cache(maxsize=4096)
def _text(label: Label) -> str:
    label = fitted(label)
    place = f'x="{label.x}" y="{label.y + round(label.size * _HALF_DIGIT)}"'
    look = f'font-size="{round(label.size * _FONT_SCALE)}" fill="{escape(label.colour)}"'
    return f"<text {place} {look}>{escape(label.text)}</text>"


@cached_by_language(1024)
def _definition(rules: str, name: str, args: tuple[str | int | float, ...]) -> tuple[str, str]:
    """Return an id for the sprite, and its SVG under that id, centred on the origin."""
    svg = etree.fromstring(svg_of(rules, Sprite(name, 0, 0, args)))
    key = f"s{crc32(repr((rules, name, args)).encode()):x}"
    svg.set("x", str(-float(svg.attrib["width"]) / 2))
    svg.set("y", str(-float(svg.attrib["height"]) / 2))
    return key, f'<g id="{key}">{" ".join(etree.tostring(svg, encoding="unicode").split())}</g>'
