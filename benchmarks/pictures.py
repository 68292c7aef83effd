"""The pictures of a four-player Samurai mail, against the same board rendered as one SVG.

Every figure is CPU time in one run. A position is taken every fifth turn of a game between bots.
"""

import multiprocessing
import re
import statistics
import time
from collections.abc import Callable

import resvg_py

from pbem.games import Label, Picture
from pbem.games.bots import bot_steps
from pbem.games.position import Position
from pbem.games.samurai import Samurai, drawing
from pbem.games.samurai.drawing.pictures import whole_map
from pbem.games.samurai.state import Options, View
from pbem.render.environment import environment
from pbem.render.painter import FONT, paint, svg_of


def views() -> list[View]:
    position = Position.start(Samurai(), Options(figures="random", hands="random"), 4, "benchmark")
    found = []
    while position.to_move:
        found.append(Samurai().view(position.state, position.to_move[0]))
        position = list(bot_steps(position, position.to_move[0], "bot-easy"))[-1].position
    return found[::5]


def mail_pictures(view: View) -> list[bytes]:
    hand = drawing.hand_picture(view.mover, view.hand)
    return [paint.__wrapped__(each) for each in (*(piece.picture for piece in drawing.map_parts(view)), hand)]


def as_one_svg(picture: Picture) -> str:
    """Write the same sprites and labels at the same scale, each sprite defined once."""
    shapes: dict[tuple[object, ...], str] = {}
    body = []
    for mark in picture.backdrop + picture.marks:
        if isinstance(mark, Label):
            look = f'font-size="{mark.size}" fill="{mark.colour}" text-anchor="middle"'
            body.append(f'<text x="{mark.x}" y="{mark.y + mark.size // 3}" {look}>{mark.text}</text>')
            continue
        key = (mark.name, mark.args)
        if key not in shapes:
            svg = svg_of(picture.rules, mark)
            scale = float(re.findall(r'width="(\d+)"', svg)[0]) / float(
                re.findall(r'viewBox="\S+ \S+ (\S+)', svg)[0]
            )
            inner = svg.partition(">")[2].removesuffix("</svg>")
            shapes[key] = f'<g id="s{len(shapes)}" transform="scale({scale})">{inner}</g>'
        body.append(f'<use href="#s{list(shapes).index(key)}" x="{mark.x}" y="{mark.y}"/>')
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{picture.width}" height="{picture.height}" '
        f'font-family="Source Sans Pro" font-weight="bold" stroke-linejoin="round">'
        f"<defs>{''.join(shapes.values())}</defs>{''.join(body)}</svg>"
    )


def rasterised(svg: str, background: str) -> bytes:
    return resvg_py.svg_to_bytes(
        svg_string=svg, background=background, skip_system_fonts=True, font_files=[FONT]
    )


def milliseconds(work: Callable[..., object], *args: object) -> float:
    began = time.process_time()
    work(*args)
    return (time.process_time() - began) * 1000


def in_a_new_process(view: View) -> float:
    with multiprocessing.get_context("fork").Pool(1) as pool:
        return pool.apply(milliseconds, (mail_pictures, view))


def main() -> None:
    samples = views()
    environment("text").get_template("games/samurai/sprites.j2")  # A home keeps its templates compiled.
    first = statistics.median(in_a_new_process(samples[len(samples) // 2]) for _ in range(5))
    weight = max(sum(map(len, mail_pictures(view))) for view in samples)
    ours, theirs = [], []
    for view in samples * 3:
        whole = whole_map(view)
        theirs.append(milliseconds(rasterised, as_one_svg(whole), whole.background))
        ours.append(milliseconds(mail_pictures, view))
    painted, rendered = statistics.median(ours), statistics.median(theirs)
    print(f"The board as one SVG: {rendered:.0f} ms (median of {len(theirs)})")
    print(f"A mail's pictures: {painted:.1f} ms, {painted / rendered:.3f} of that")
    print(f"Their weight: at most {weight / 1000:.0f} KB")
    print(f"The first mail of a process: {first:.0f} ms, {first / rendered:.2f}")


if __name__ == "__main__":
    main()
