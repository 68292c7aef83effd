"""Pictures: what the painter's shortcuts may cost in looks, and what it keeps in the home."""

import io
import zlib

import pytest
from PIL import Image, ImageChops, ImageStat

from pbem.games import Label, Picture, Sprite
from pbem.games.samurai import Samurai
from pbem.games.takenoko import drawing
from pbem.render import artwork, cache, painter, png
from tests.games.samurai.positions import after, position

TILE = Sprite("tile", 40, 40, (0, "ronin", 1))
SMALL = Picture("samurai", 81, 80, "#f4efe6", (TILE,), (Sprite("ground", 40, 40, ("sea",)),))


def painted(picture):
    return Image.open(io.BytesIO(painter.paint(picture))).convert("RGB")


def in_a_new_tick(picture):
    for remembered in (painter.paint, painter._backdrop, painter._stamp, artwork.image_of):
        remembered.cache_clear()
    return painter.paint(picture)


def japan():
    now = position("j20 helmet rice", red="helmet4 m8, ship1 n6", green="rice3 k19, swap o16")
    return Samurai().picture(after(now, "rice2 k20; end").view(1))


@pytest.mark.parametrize("draw", [japan, lambda: drawing.garden_pictures(drawing.LESSON)[0]])
def test_copied_marks_look_like_blended_ones(draw):
    picture = draw()
    blended = picture._replace(marks=(), backdrop=picture.backdrop + picture.marks)
    difference = ImageChops.difference(painted(picture), painted(blended)).convert("L")
    assert ImageStat.Stat(difference.point(lambda level: level > 64)).mean[0] < 0.001


def test_marks_may_be_blank_or_lie_over_the_edge():
    marks = (TILE._replace(x=0, y=0), TILE._replace(x=500), Label(" ", 60, 60, 20, "#000000"))
    image = painted(SMALL._replace(marks=marks, backdrop=()))
    assert (image.size, image.getpixel((15, 0)), image.getpixel((60, 60))) == (
        (81, 80),
        (0xC6, 0x2F, 0x24),
        (0xF4, 0xEF, 0xE6),
    )


def test_a_later_tick_rasterises_only_what_is_damaged(tmp_path, monkeypatch):
    drawn, rasterised = [], artwork._rasterised
    monkeypatch.setattr(artwork, "_rasterised", lambda svg: drawn.append(svg) or rasterised(svg))
    monkeypatch.setattr(cache, "_folder", tmp_path)
    first = in_a_new_tick(SMALL)
    assert (in_a_new_tick(SMALL), len(drawn)) == (first, 2)
    for file in tmp_path.glob("picture-*"):
        file.write_bytes(file.read_bytes()[:-1])
    assert (in_a_new_tick(SMALL), len(drawn)) == (first, 4)


def test_without_isal_the_picture_is_the_same(monkeypatch):
    with_isal = painted(SMALL)
    monkeypatch.setattr(png, "compress", zlib.compress)
    monkeypatch.setattr(png, "crc32", zlib.crc32)
    Image.open(io.BytesIO(in_a_new_tick(SMALL))).verify()
    assert painted(SMALL) == with_isal
