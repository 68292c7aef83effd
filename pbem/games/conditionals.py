"""Check and merge conditional moves. A line is a list of steps: the opponent's, the answer, and so on."""

from collections.abc import Sequence

from pbem.games.position import Position
from pbem.games.rules import Refusal

Line = Sequence[str]


class BrokenLine(Exception):
    """A line fails at `text`. If `refusal` is None, the game ends or reveals something before that step."""

    def __init__(self, text: str, refusal: Refusal | None = None) -> None:
        self.text, self.refusal = text, refusal


def checked(position: Position, seat: int, texts: Sequence[str]) -> list[str]:
    """Return the line in canonical form. Nothing is tried past a reveal, since that would leak the future."""
    line: list[str] = []
    is_unknown = False
    for at, text in enumerate(texts):
        mover = seat if at % 2 else 1 - seat
        if is_unknown or mover not in position.to_move:
            raise BrokenLine(text)
        try:
            line.append(position.read(mover, text))
            position, played = position.play(mover, line[-1])
        except Refusal as refusal:
            raise BrokenLine(text, refusal) from None
        is_unknown = played.reveal
    return line


def clash(one: Line, other: Line) -> bool:
    """Return whether two lines give different answers to the same step of the opponent."""
    parting = next((at for at, pair in enumerate(zip(one, other, strict=False)) if pair[0] != pair[1]), 0)
    return parting % 2 == 1


def merged(old: Sequence[Line], new: Sequence[Line]) -> list[list[str]]:
    """Add new lines to old ones. Drop old lines that clash, and any line that is a prefix of another."""
    kept = [line for line in old if not any(clash(line, each) for each in new)]
    lines = list(dict.fromkeys(map(tuple, (*kept, *new))))
    return [list(line) for line in lines if not any(e != line and e[: len(line)] == line for e in lines)]


def after(lines: Sequence[Line], step: str) -> list[list[str]]:
    return [list(line[1:]) for line in lines if line[0] == step and len(line) > 1]
