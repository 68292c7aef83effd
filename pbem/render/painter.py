"""Paint a game's `Picture` as a PNG: resvg draws each sprite once, and Pillow puts the picture together."""

import io
from collections.abc import Iterable
from functools import lru_cache
from importlib.resources import files

import resvg_py
from PIL import Image, ImageDraw, ImageFont

from pbem.games.pictures import Label, Mark, Picture, Sprite
from pbem.i18n import cached_by_language
from pbem.render.environment import environment

FONT = str(files("font_source_sans_pro") / "files" / "SourceSansPro-Bold.ttf")
_DIGIT_HEIGHT = 0.64  # This is a share of the font's size.


@cached_by_language(256)  # The mails of one turn show the same board.
def paint(picture: Picture, shrink_to: int | None = None) -> bytes:
    """Return the picture as a PNG of at most 64 colours, and no wider than `shrink_to` pixels."""
    canvas = _backdrop(picture._replace(marks=())).copy()
    _paste_marks(canvas, picture.rules, picture.marks)
    if shrink_to:
        canvas.thumbnail((shrink_to, canvas.height), Image.Resampling.BOX)
    png = io.BytesIO()
    # Pillow's default method takes about six times as long. With 32 colours, small figures lose theirs.
    canvas.quantize(64, Image.Quantize.FASTOCTREE).save(png, "PNG", compress_level=9 if shrink_to else 6)
    return png.getvalue()


def svg_of(rules: str, sprite: Sprite) -> str:
    """Return the SVG that the sprite's macro in the game's `sprites.j2` writes."""
    macros = environment("text").get_template(f"games/{rules}/sprites.j2").module
    return str(getattr(macros, sprite.name)(*sprite.args)).strip()


@cached_by_language(12)
def _backdrop(picture: Picture) -> Image.Image:
    canvas = Image.new("RGB", (picture.width, picture.height), picture.background)
    _paste_marks(canvas, picture.rules, picture.backdrop)
    return canvas


def _paste_marks(canvas: Image.Image, rules: str, marks: Iterable[Mark]) -> None:
    for mark in marks:
        image = image_of(rules, mark._replace(x=0, y=0))
        canvas.paste(image, (mark.x - image.width // 2, mark.y - image.height // 2), mask=image)


@cached_by_language(1024)
def image_of(rules: str, mark: Mark) -> Image.Image:
    """Draw one sprite or label on a transparent ground."""
    if isinstance(mark, Label):
        return _draw_label(mark)
    png = resvg_py.svg_to_bytes(svg_string=svg_of(rules, mark), skip_system_fonts=True)
    return Image.open(io.BytesIO(png), formats=["PNG"]).convert("RGBA")


def width_of(label: Label) -> float:
    return _font(label.size).getlength(label.text)


def fitted(label: Label) -> Label:
    """Return the label in a size at which it fits into its room."""
    length = width_of(label) if label.room else 0
    return (
        label._replace(size=int(label.size * label.room / length))
        if label.room and length > label.room
        else label
    )


def _draw_label(label: Label) -> Image.Image:
    """Draw the text centred on the height of a digit, so that labels in a row share a baseline."""
    font = _font(fitted(label).size)
    mask = Image.new("L", (round(font.getlength(label.text)) + 4, label.size * 3 // 2))
    baseline = mask.height // 2 + round(label.size * _DIGIT_HEIGHT / 2)
    ImageDraw.Draw(mask).text((mask.width / 2, baseline), label.text, fill=255, font=font, anchor="ms")
    image = Image.new("RGBA", mask.size, label.colour)
    image.putalpha(mask)
    return image


@lru_cache(maxsize=32)
def _font(size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(FONT, size, layout_engine=ImageFont.Layout.BASIC)
