"""A game's sprites and labels as pixels, and the palette that they are painted in."""

import hashlib
import io
import re
import struct
from collections.abc import Callable
from functools import cache, lru_cache
from importlib.resources import files
from itertools import product
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from pbem.games.pictures import Label, Mark, Sprite
from pbem.render import cache as disk
from pbem.render.environment import environment

FONT = str(files("font_source_sans_pro") / "files" / "SourceSansPro-Bold.ttf")
_PALETTE_SIZE = 256
_SHADES = (0, 64, 128, 192, 255)
_SIZE = struct.Struct(">HH")


@lru_cache(maxsize=512)
def image_of(rules: str, mark: Mark) -> Image.Image:
    """In RGBA, of a mark at the origin."""
    if isinstance(mark, Label):
        return _lettering(mark)
    svg = svg_of(rules, mark)
    return kept(repr((rules, mark)), svg, "RGBA", lambda: _rasterised(svg))


def svg_of(rules: str, sprite: Sprite) -> str:
    macros = environment("text").get_template(f"games/{rules}/sprites.j2").module
    return str(getattr(macros, sprite.name)(*sprite.args)).strip()


@cache
def palette(rules: str) -> bytes:
    """Fixed, since choosing one costs more than painting. The even shades are for the sprites' edges."""
    templates = environment("text")
    assert templates.loader
    source, *_ = templates.loader.get_source(templates, f"games/{rules}/sprites.j2")
    own = [tuple(bytes.fromhex(colour)) for colour in re.findall(r"#([0-9a-fA-F]{6})\b", source)]
    greys = [(level,) * 3 for level in range(32, 256, 32)]
    colours = list(dict.fromkeys([*own, *greys, *product(_SHADES, repeat=3)]))[:_PALETTE_SIZE]
    return b"".join(map(bytes, colours))


def in_palette(rules: str, image: Image.Image) -> Image.Image:
    """As bare numbers of colours, since Pillow copies a palette along with each image that has one."""
    indexed = image.quantize(palette=_palette_image(rules), dither=Image.Dither.NONE)
    return Image.frombytes("L", image.size, indexed.tobytes())


def kept(name: str, source: str, mode: str, draw: Callable[[], Image.Image]) -> Image.Image:
    """The image that an earlier tick drew from the same source, or else a new one."""
    name, source = f"picture-{hashlib.sha256(name.encode()).hexdigest()[:16]}", f"{_installed()} {source}"
    if found := disk.read(name, source):
        return Image.frombytes(mode, _SIZE.unpack_from(found), found[_SIZE.size :])
    image = draw()
    disk.write(name, source, _SIZE.pack(*image.size) + image.tobytes())
    return image


@cache
def _installed() -> int:
    """An upgrade may draw the same source differently."""
    return Path(__file__).stat().st_mtime_ns


@cache
def _palette_image(rules: str) -> Image.Image:
    image = Image.new("P", (1, 1))
    image.putpalette(palette(rules))
    return image


def _rasterised(svg: str) -> Image.Image:
    import resvg_py  # most ticks find every sprite kept

    png = resvg_py.svg_to_bytes(svg_string=svg, skip_system_fonts=True)
    return Image.open(io.BytesIO(png), formats=["PNG"]).convert("RGBA")


def _lettering(label: Label) -> Image.Image:
    """Centred on the height of a digit, whatever its letters, so that labels in a row share a baseline."""
    font = _font(label.size)
    mask = Image.new("L", (round(font.getlength(label.text)) + 4, label.size * 3 // 2))
    baseline = mask.height // 2 + round(label.size * 0.32)
    ImageDraw.Draw(mask).text((mask.width / 2, baseline), label.text, 255, font, "ms")
    image = Image.new("RGBA", mask.size, label.colour)
    image.putalpha(mask)
    return image


@lru_cache(maxsize=32)
def _font(size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(FONT, size, layout_engine=ImageFont.Layout.BASIC)
