"""Say which taps choose each step on the board page: first a piece, and then its places."""

from collections.abc import Iterator, Sequence

from pbem.games import Tap
from pbem.games.samurai.drawing.pictures import piece_picture, spots_on_whole_map
from pbem.games.samurai.state import View
from pbem.games.samurai.tiles import EXCHANGE


def ways_to_tap(view: View, legal: Sequence[str]) -> Iterator[tuple[str, Sequence[Tap]]]:
    hexes = {name: Tap(name, spot) for name, spot in spots_on_whole_map(view.seats).items()}

    def piece(name: str) -> Tap:
        return Tap(name, picture=piece_picture(view.seat or 0, name))

    def figure(place: str, kind: str) -> list[Tap]:
        return [hexes[place], piece(kind)] if len(view.figures[place]) > 1 else [hexes[place]]

    for step in legal:
        match step.split():
            case ["end"]:
                yield step, [Tap(step)]
            case ["keep" | "figure", name, *places]:
                yield step, [piece(name), *(hexes[place] for place in places)]
            case [_, one, kind, other, its_kind]:
                first, second = figure(one, kind), figure(other, its_kind)
                yield step, [piece(EXCHANGE), *first, *second]
                yield step, [piece(EXCHANGE), *second, *first]
            case [tile, *places]:
                yield step, [piece(tile), *(hexes[place] for place in places)]
