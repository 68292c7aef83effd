"""What a reader sees in a picture."""

import io

import pytest
from PIL import Image, ImageColor

from pbem.games import Label, Picture, Sprite
from pbem.render.painter import paint

PAPER, RED, SEA, BLACK = "#f4efe6", "#c62f24", "#a9d3e8", "#000000"
RED_TILE = Sprite("tile", 40, 40, (0, "ronin", 1))
SEA_HEX = Sprite("ground", 40, 40, ("sea",))


def painted(*marks, backdrop=()):
    png = paint(Picture("samurai", 81, 80, PAPER, marks, backdrop=backdrop))
    return Image.open(io.BytesIO(png), formats=["PNG"]).convert("RGB")


def about(colour):
    """Match a colour, or its neighbour in a palette of 256."""
    return pytest.approx(ImageColor.getrgb(colour), abs=4)


def test_a_sprite_is_centred_on_its_place_and_shows_the_background_around_it():
    image = painted(RED_TILE)
    assert image.size == (81, 80)
    assert [image.getpixel(at) for at in ((55, 40), (78, 40), (2, 40))] == [about(RED), *[about(PAPER)] * 2]


def test_marks_lie_above_the_backdrop_and_above_earlier_marks():
    assert painted(RED_TILE, backdrop=(SEA_HEX,)).getpixel((55, 40)) == about(RED)
    assert painted(RED_TILE, SEA_HEX).getpixel((55, 40)) == about(SEA)


def test_no_mark_shows_in_a_later_picture_with_the_same_backdrop():
    painted(RED_TILE, backdrop=(SEA_HEX,))
    assert painted(backdrop=(SEA_HEX,)).getpixel((55, 40)) == about(SEA)


def test_a_label_is_centred_on_its_place():
    ink = painted(Label("88", 40, 40, 30, BLACK)).convert("L").point(lambda level: 255 * (level < 128))
    left, top, right, bottom = ink.getbbox()
    assert ((left + right) / 2, (top + bottom) / 2) == pytest.approx((40, 40), abs=1)


def test_marks_may_be_blank_or_lie_over_the_edge():
    image = painted(RED_TILE._replace(x=0, y=0), RED_TILE._replace(x=500), Label(" ", 60, 60, 20, BLACK))
    assert (image.size, image.getpixel((15, 0)), image.getpixel((60, 60))) == (
        (81, 80),
        about(RED),
        about(PAPER),
    )
