"""Say which taps choose each step on the board page. A tap is named by the words of its step so far."""

from collections.abc import Iterator, Sequence

from pbem.games import Picture, Sprite, Tap
from pbem.games.takenoko.drawing.pictures import whole_layout
from pbem.games.takenoko.garden import Plot
from pbem.games.takenoko.state import View

_ICON = 110


def ways_to_tap(view: View, legal: Sequence[str]) -> Iterator[tuple[str, Sequence[Tap]]]:
    size, _, _, centres = whole_layout(view.garden, with_places=view.plots_left > 0)
    takes_chip = {step.partition(" with ")[0] for step in legal if " with " in step}

    def cell(name: str, number: str) -> Tap:
        return Tap(name, (*centres[int(number)], size // 2 - 4))

    for step in legal:
        match step.split():
            case ["place", plot, number, *chip]:
                placed = f"place {plot} {number}"
                last = [Tap(step if chip else f"{step} bare")] if placed in takes_chip else []
                yield step, [Tap(f"place {plot}", picture=_plot(plot)), cell(placed, number), *last]
            case ["rain" | "storm", number]:
                yield step, [cell(step, number)]
            case ["gardener" | "panda" as figure, number]:
                yield step, [Tap(figure), cell(step, number)]
            case ["chip", chip, number]:
                yield step, [Tap(f"chip {chip}"), cell(step, number)]
            case ["channel", sides]:
                (x1, y1), (x2, y2) = (centres[int(side)] for side in sides.split("-"))
                yield step, [Tap("channel"), Tap(step, ((x1 + x2) // 2, (y1 + y2) // 2, size // 4))]
            case ["objective", _]:
                yield step, [Tap("objective"), Tap(step)]
            case _:
                yield step, [Tap(step)]


def _plot(name: str) -> Picture:
    plot, middle = Plot.named(name), _ICON // 2
    marks = [Sprite("plot", middle, middle, (plot.colour, True, 0.8))]
    if plot.improvement:
        marks.append(Sprite("badge", middle, middle, (plot.improvement, 1.4)))
    return Picture("takenoko", _ICON, _ICON, "transparent", tuple(marks))
