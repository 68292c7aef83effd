"""A step hidden in a line of talk. Passing over it would play half a turn, and perhaps end it."""

from collections.abc import Iterator, Sequence

from pbem.games.position import Position
from pbem.games.turns import Attempt, Manner, attempt
from pbem.orders.words import plain, unpunctuated

_LONGEST_STEP = 8
_MOST_TRIED = 60


def stray_step(position: Position, seat: int, trial: Attempt, talk: Sequence[str]) -> str | None:
    """The first line of `talk` with a step that could be played in this turn, and is not among its steps."""
    if not (trial.taken or trial.unplayed) or (trial.ends_turn and len(trial.taken) == 1):
        return None
    positions = [position, *(taken.position for taken in trial.taken if not taken.played.ends_turn)]
    known = {*trial.steps, *trial.unplayed}
    phrases = ((line, phrase) for line in talk for phrase in _phrases(line) if position.rules.is_step(phrase))
    for _, (line, phrase) in zip(range(_MOST_TRIED), phrases, strict=False):
        for each in positions:
            tried = attempt(each, seat, [phrase], Manner(is_trial=True))
            if not tried.refusal and not known.issuperset([*tried.steps, *tried.unplayed]):
                return line
    return None


def _phrases(line: str) -> Iterator[str]:
    """Of two words or more, since a step of one word is also a word of everyday talk."""
    words = unpunctuated(plain(line).replace("?", " ")).split()
    for first in range(len(words)):
        for last in range(first + 2, min(first + _LONGEST_STEP, len(words)) + 1):
            yield " ".join(words[first:last])
