"""Try the steps that a player has tapped but not confirmed, and find what they can tap next.

The choices travel in the page's address, so nothing is stored, and a trial never passes a reveal.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple
from urllib.parse import urlencode

from pbem.games import Event, Tap
from pbem.games.position import Position
from pbem.games.turns import Manner, attempt

MOST_STEPS = 60


class Choice(NamedTuple):
    tap: Tap
    url: str
    is_chosen: bool = False


@dataclass
class ChosenSteps:
    """The part of a turn that is chosen so far."""

    position: Position
    """This is the position after the steps, or before the last one if that would reveal something."""
    seat: int
    prompt: int
    steps: list[str] = field(default_factory=list)
    events: list[Event] = field(default_factory=list)
    ends_turn: bool = False
    is_at_reveal: bool = False
    taps: list[str] = field(default_factory=list)
    """These begin the next step."""
    rows: list[list[Choice]] = field(default_factory=list)
    """There is a row of choices for each of the taps, and one for the tap to come."""

    @property
    def to_confirm(self) -> list[str]:
        """Return the steps that can be confirmed now, with one that ends the turn if that loses nothing."""
        if self.ends_turn or self.is_at_reveal:
            return self.steps
        if not self.steps or self.taps:
            return []
        closing = self.position.rules.closing(self.position.state, self.seat, self.steps[-1])
        return [*self.steps, closing] if closing else []

    @property
    def back_url(self) -> str | None:
        if self.taps:
            return self.url(self.steps, self.taps[:-1])
        return self.url(self.steps[:-1]) if self.steps else None

    def url(self, steps: Sequence[str], taps: Sequence[str] = ()) -> str:
        return "?" + urlencode({"prompt": self.prompt, "step": steps, "tap": taps}, doseq=True)


def try_choices(
    position: Position, seat: int, prompt: int, steps: Sequence[str], taps: Sequence[str]
) -> ChosenSteps:
    """Try the steps and then the taps, as far as they are legal."""
    draft = ChosenSteps(position, seat, prompt)
    for step in steps[:MOST_STEPS]:
        if step not in draft.position.legal(seat):
            break
        trial = attempt(draft.position, seat, [step], Manner(is_trial=True))
        draft.steps.append(step)
        draft.events += trial.events_for(seat)
        draft.position = trial.taken[-1].position if trial.taken else draft.position
        draft.is_at_reveal = bool(trial.unplayed)
        draft.ends_turn = trial.ends_turn or seat not in draft.position.to_move
        if draft.is_at_reveal or draft.ends_turn:
            return draft
    _add_rows(draft, taps)
    return draft


def _add_rows(draft: ChosenSteps, taps: Sequence[str]) -> None:
    position = draft.position
    ways = list(position.rules.taps(position.view(draft.seat), position.legal(draft.seat)))
    for depth, wanted in enumerate([*taps, None]):
        row: dict[str, Choice] = {}
        for step, way in ways:
            if (tap := way[depth]).name not in row:
                is_last = len(way) == depth + 1
                url = (
                    draft.url([*draft.steps, step])
                    if is_last
                    else draft.url(draft.steps, [*draft.taps, tap.name])
                )
                row[tap.name] = Choice(tap, url, is_chosen=tap.name == wanted and not is_last)
        draft.rows.append(list(row.values()))
        ways = [(step, way) for step, way in ways if way[depth].name == wanted and len(way) > depth + 1]
        if wanted is None or not ways:
            return
        draft.taps.append(wanted)
