"""Paints a game's `Picture` as a palette PNG.

Blending a mark into a picture and finding the nearest colours again costs several times as much as copying
pixels. So only a backdrop is blended. Every other mark is blended once with each plain colour that it comes
to lie on, and from then on copied.
"""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

from PIL import Image

from pbem.games.pictures import Mark, Picture, Sprite
from pbem.render import artwork, png

_IS_COVERED = [255 * (opacity >= 64) for opacity in range(256)]
_PROBES = 5


@lru_cache(maxsize=256)
def paint(picture: Picture) -> bytes:
    """The palette holds the colours that `sprites.j2` writes as #rrggbb, so sprites should be flat."""
    canvas = _backdrop(picture._replace(marks=())).copy() if picture.backdrop else _blank(picture)
    pixels: Any = canvas.load()
    width, height = canvas.size
    for mark in picture.marks:
        kind: type = type(mark)
        stamp = _stamp(picture.rules, kind, mark[0], mark[3:])
        left, top = mark.x + stamp.left, mark.y + stamp.top
        beneath = [
            pixels[left + x, top + y]
            for x, y in stamp.probes
            if 0 <= left + x < width and 0 <= top + y < height
        ]
        canvas.paste(stamp.on(max(beneath, key=beneath.count, default=0)), (left, top), stamp.mask)
    return png.encode(canvas, artwork.palette(picture.rules))


class _Stamp:
    """A sprite or a label, cut to the pixels that it covers."""

    def __init__(self, rules: str, mark: Mark) -> None:
        image = artwork.image_of(rules, mark)
        mask = image.getchannel("A").point(_IS_COVERED, "1")
        box = mask.getbbox() or (0, 0, 1, 1)
        self._rules, self._image, self.mask = rules, image.crop(box), mask.crop(box)
        self.left, self.top = box[0] - image.width // 2, box[1] - image.height // 2
        self.probes = _on_the_outline(self.mask)
        self._blends: dict[int, Image.Image] = {}

    def on(self, ground: int) -> Image.Image:
        """With its soft edge blended into this colour of the palette."""
        if ground not in self._blends:
            colour = tuple(artwork.palette(self._rules)[3 * ground : 3 * ground + 3])
            blend = Image.new("RGB", self._image.size, colour)
            blend.paste(self._image, mask=self._image)
            self._blends[ground] = artwork.in_palette(self._rules, blend)
        return self._blends[ground]


@lru_cache(maxsize=1024)
def _stamp(rules: str, kind: Callable[..., Mark], name: str, look: tuple[object, ...]) -> _Stamp:
    """Of a mark without its place."""
    return _Stamp(rules, kind(name, 0, 0, *look))


def _on_the_outline(mask: Image.Image) -> list[tuple[int, int]]:
    """Where to look for the colour under a stamp's edge: from top to bottom, on alternate sides."""
    points = []
    for number in range(_PROBES):
        y = (2 * number + 1) * mask.height // (2 * _PROBES)
        if row := mask.crop((0, y, mask.width, y + 1)).getbbox():
            points.append((row[2] - 1 if number % 2 else row[0], y))
    return points


def _blank(picture: Picture) -> Image.Image:
    dot = artwork.in_palette(picture.rules, Image.new("RGB", (1, 1), picture.background))
    return Image.new(dot.mode, (picture.width, picture.height), dot.getpixel((0, 0)))


@lru_cache(maxsize=12)
def _backdrop(picture: Picture) -> Image.Image:
    sprites = dict.fromkeys(mark._replace(x=0, y=0) for mark in picture.backdrop if isinstance(mark, Sprite))
    source = repr(
        [artwork.palette(picture.rules), *(artwork.svg_of(picture.rules, each) for each in sprites)]
    )
    return artwork.kept(repr(picture), source, "L", lambda: _blended(picture))


def _blended(picture: Picture) -> Image.Image:
    canvas = Image.new("RGB", (picture.width, picture.height), picture.background)
    for mark in picture.backdrop:
        image = artwork.image_of(picture.rules, mark._replace(x=0, y=0))
        canvas.paste(image, (mark.x - image.width // 2, mark.y - image.height // 2), image)
    return artwork.in_palette(picture.rules, canvas)
