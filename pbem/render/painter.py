"""Paints a game's `Picture` as a palette PNG. Each sprite is rasterised once, and then only pasted."""

import io
import re
from collections.abc import Iterable
from functools import cache, lru_cache
from importlib.resources import files
from itertools import product

import resvg_py
from PIL import Image, ImageColor, ImageDraw, ImageFont

from pbem.games.pictures import Mark, Picture, Sprite
from pbem.render.environment import environment

FONT = str(files("font_source_sans_pro") / "files" / "SourceSansPro-Bold.ttf")
_PALETTE_SIZE = 256
_SHADES = (0, 64, 128, 192, 255)


@lru_cache(maxsize=16)
def paint(picture: Picture) -> bytes:
    """The palette holds the colours that `sprites.j2` writes as #rrggbb, so sprites should be flat."""
    canvas = _backdrop(picture._replace(marks=())).copy()
    _paste(canvas, picture.rules, picture.marks)
    png = io.BytesIO()
    canvas.quantize(palette=_palette(picture.rules), dither=Image.Dither.NONE).save(
        png, "PNG", compress_level=3
    )
    return png.getvalue()


def svg_of(rules: str, sprite: Sprite) -> str:
    macros = environment("text").get_template(f"games/{rules}/sprites.j2").module
    return str(getattr(macros, sprite.name)(*sprite.args)).strip()


@lru_cache(maxsize=12)
def _backdrop(picture: Picture) -> Image.Image:
    canvas = Image.new("RGB", (picture.width, picture.height), picture.background)
    _paste(canvas, picture.rules, picture.backdrop)
    return canvas


def _paste(canvas: Image.Image, rules: str, marks: Iterable[Mark]) -> None:
    for mark in marks:
        if isinstance(mark, Sprite):
            image = _sprite(rules, mark._replace(x=0, y=0))
            canvas.paste(image, (mark.x - image.width // 2, mark.y - image.height // 2), image)
        else:
            mask = _lettering(mark.text, mark.size)
            canvas.paste(mark.colour, (mark.x - mask.width // 2, mark.y - mask.height // 2), mask)


@lru_cache(maxsize=512)
def _sprite(rules: str, sprite: Sprite) -> Image.Image:
    png = resvg_py.svg_to_bytes(svg_string=svg_of(rules, sprite), skip_system_fonts=True)
    return Image.open(io.BytesIO(png)).convert("RGBA")


@lru_cache(maxsize=1024)
def _lettering(text: str, size: int) -> Image.Image:
    """Centred on the height of a digit, whatever its letters, so that labels in a row share a baseline."""
    font = _font(size)
    mask = Image.new("L", (round(font.getlength(text)) + 4, size * 3 // 2))
    ImageDraw.Draw(mask).text((mask.width / 2, mask.height // 2 + round(size * 0.32)), text, 255, font, "ms")
    return mask


@cache
def _font(size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(FONT, size, layout_engine=ImageFont.Layout.BASIC)


@cache
def _palette(rules: str) -> Image.Image:
    """Fixed, since choosing one costs more than painting. The even shades are for the sprites' edges."""
    templates = environment("text")
    source = (
        templates.loader.get_source(templates, f"games/{rules}/sprites.j2")[0] if templates.loader else ""
    )
    own = [ImageColor.getrgb(colour) for colour in re.findall(r"#[0-9a-fA-F]{6}\b", source)]
    greys = [(level,) * 3 for level in range(32, 256, 32)]
    colours = list(dict.fromkeys([*own, *greys, *product(_SHADES, repeat=3)]))[:_PALETTE_SIZE]
    palette = Image.new("P", (1, 1))
    palette.putpalette([channel for colour in colours for channel in colour])
    return palette
