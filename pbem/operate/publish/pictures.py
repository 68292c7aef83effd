"""Show a game's pictures as SVG, so that the steps of a replay share whatever stays the same."""

import zlib
from collections.abc import Iterable, Iterator

from markupsafe import Markup

from pbem.games.pictures import Label, Mark, Picture, Sprite
from pbem.i18n import cached_by_language
from pbem.operate.publish.folder import picture_name
from pbem.render.painter import fitted, image_of, paint, svg_of, width_of

_MARKS_IN_A_RUN = 8  # This is an average.
_PICTURE = Markup(
    '<svg class="picture" role="img" aria-label="{alt}" viewBox="0 0 {0.width} {0.height}" width="{0.width}">'
    '<rect width="100%" height="100%" fill="{0.background}"/>{content}</svg>'
)
_IMAGE = Markup('<image href="{}" x="{:g}" y="{:g}" width="{:g}" height="{:g}"/>')
_LABEL = Markup(
    '<text x="{0.x}" y="{0.y}" dy=".33em" font-size="{0.size}" fill="{0.colour}" textLength="{1}"'
    ' lengthAdjust="spacingAndGlyphs">{0.text}</text>'
)


class SharedPictures:
    """This draws the pictures of one page, and collects the definitions and files that they refer to."""

    def __init__(self, root: str) -> None:
        self.root = root
        self.files: dict[str, bytes] = {}
        self.groups: list[Markup] = []
        """The page must define these as groups with the ids g0, g1 and so on."""
        self._uses: dict[tuple[str, tuple[Mark, ...]], Markup] = {}

    def show(self, picture: Picture, alt: str, *, is_tall: bool = False) -> Markup:
        """Return the markup of a picture. A game's templates call this as `picture`."""
        parts = [self._use(picture.rules, run) for run in _runs(picture.marks)]
        if picture.backdrop:
            backdrop = self._file(paint(picture._replace(marks=())), ".png")
            parts.insert(0, _IMAGE.format(backdrop, 0, 0, picture.width, picture.height))
        return _PICTURE.format(picture, alt=Markup.escape(alt).striptags(), content=Markup().join(parts))

    def _mark(self, rules: str, mark: Mark) -> Markup:
        if isinstance(mark, Label):
            label = fitted(mark)
            # A browser has other fonts, and must fit the label into the room that it has in a mail.
            return _LABEL.format(label, round(width_of(label)))
        svg, width, height = _sprite(rules, mark._replace(x=0, y=0))
        return _IMAGE.format(self._file(svg, ".svg"), mark.x - width / 2, mark.y - height / 2, width, height)

    def _use(self, rules: str, run: tuple[Mark, ...]) -> Markup:
        if (rules, run) not in self._uses:
            self._uses[rules, run] = Markup('<use href="#g{}"/>').format(len(self.groups))
            self.groups.append(Markup().join(self._mark(rules, mark) for mark in run))
        return self._uses[rules, run]

    def _file(self, content: bytes, suffix: str) -> str:
        name = picture_name(content, suffix)
        self.files[name] = content
        return self.root + name


def _runs(marks: Iterable[Mark]) -> Iterator[tuple[Mark, ...]]:
    """Cut the marks into runs. A mark itself decides whether it ends one, so a change alters few runs."""
    run: list[Mark] = []
    for mark in marks:
        run.append(mark)
        if zlib.crc32(repr(mark).encode()) % _MARKS_IN_A_RUN == 0:
            yield tuple(run)
            run = []
    if run:
        yield tuple(run)


@cached_by_language(1024)
def _sprite(rules: str, sprite: Sprite) -> tuple[bytes, int, int]:
    """Return a sprite's SVG, and the width and height at which a mail shows it."""
    return svg_of(rules, sprite).encode(), *image_of(rules, sprite).size
