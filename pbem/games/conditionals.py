"""Conditional moves. A line is the steps to come: the opponent's, the answer to it, and so on."""

from collections.abc import Sequence

from pbem.games.position import Position
from pbem.games.rules import Refusal

Line = Sequence[str]


class BrokenLine(Exception):
    """Without a refusal, the game is over or has drawn something by the time of `text`."""

    def __init__(self, text: str, refusal: Refusal | None = None) -> None:
        self.text, self.refusal = text, refusal


def checked(position: Position, seat: int, texts: Sequence[str]) -> list[str]:
    """In canonical form. Nothing is tried past a reveal, which would be a look at what is to come."""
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
    """Whether they answer the same step differently."""
    parting = next((at for at, pair in enumerate(zip(one, other, strict=False)) if pair[0] != pair[1]), 0)
    return parting % 2 == 1


def merged(old: Sequence[Line], new: Sequence[Line]) -> list[list[str]]:
    """A new line takes the place of those it clashes with. One that is only the start of another goes."""
    kept = [line for line in old if not any(clash(line, each) for each in new)]
    lines = list(dict.fromkeys(map(tuple, (*kept, *new))))
    return [list(line) for line in lines if not any(e != line and e[: len(line)] == line for e in lines)]


def after(lines: Sequence[Line], step: str) -> list[list[str]]:
    return [list(line[1:]) for line in lines if line[0] == step and len(line) > 1]
