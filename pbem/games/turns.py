"""Play the steps of one mail. Either all or none are kept, except that a reveal is never rolled back."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from pbem.games.position import Position
from pbem.games.rules import Ambiguous, Event, Illegal, Played, Refusal, TooEarly
from pbem.i18n import N_

PICK = "pick"
"""An event of this kind keeps the words that chose between equal pieces, so that an undo can choose alike."""


class TooManySteps(Ambiguous):
    def __init__(self) -> None:
        super().__init__(N_("That is more than one turn has room for, and we never choose for you."))


@dataclass(frozen=True)
class Manner:
    """These flags say how `attempt` treats its steps. By default it plays exactly the steps given."""

    by_mail: bool = False
    """End the turn if the player loses nothing by that, and count a move written twice as one."""
    holds: bool = False
    claims: bool = False
    is_trial: bool = False
    """Stop before a step that would reveal something, or that would end the game and show its secrets."""


EXACTLY = Manner()


@dataclass(frozen=True)
class Taken:
    step: str
    played: Played[Any]
    position: Position


@dataclass(frozen=True)
class Attempt:
    taken: Sequence[Taken]
    """These steps are kept, even if a later one was refused."""
    refusal: Refusal | None = None
    refused: Sequence[str] = ()
    """This is the refused step, in canonical form if it has one, or else the texts that conflict."""
    unplayed: Sequence[str] = ()
    """These other steps were not kept. Without a refusal, they wait for a choice or lie beyond a trial."""

    @property
    def steps(self) -> list[str]:
        return [taken.step for taken in self.taken]

    @property
    def ends_turn(self) -> bool:
        return bool(self.taken) and self.taken[-1].played.ends_turn

    def events_for(self, seat: int) -> tuple[Event, ...]:
        return tuple(event for taken in self.taken for event in taken.played.events if event.shown_to(seat))


def attempt(position: Position, seat: int, texts: Sequence[str], manner: Manner = EXACTLY) -> Attempt:
    """Try to play `texts` as one turn, or as part of one."""
    return _Turn(position, seat, texts, manner).run()


class _Turn:
    def __init__(self, position: Position, seat: int, texts: Sequence[str], manner: Manner) -> None:
        self._position = position
        self._seat, self._manner = seat, manner
        self._waiting = deque(texts)
        self._taken: list[Taken] = []
        self._picks: tuple[Event, ...] = ()
        self._current = self._last_written = ""

    def run(self) -> Attempt:
        written = list(self._waiting)
        try:
            while step := self._next_step():
                if ended := self._take(step):
                    return ended
        except Refusal as refusal:
            if isinstance(refusal, TooEarly) and self._taken and self._taken[-1].played.reveal:
                return Attempt(self._taken, unplayed=[self._current, *self._waiting])
            return self._refuse(refusal, [self._current], list(self._waiting))
        if written and not self._taken:
            return Attempt(
                [], Illegal(N_("There is nothing for that to do at this point of the game.")), written
            )
        return Attempt(self._taken)

    def _next_step(self) -> str | None:
        while True:
            if claim := self._claim():
                self._current = claim
                return claim
            text = self._waiting.popleft() if self._waiting else self._closing()
            if text is None:
                return None
            self._current = text
            parts = self._position.expand(self._seat, text)
            if parts is None:
                self._current = self._last_written = self._read(text)
                return self._current
            self._waiting.extendleft(reversed(parts))

    def _read(self, text: str) -> str:
        """Read a step. If it is ambiguous, try it with the next text: a comma may have cut it in two."""
        try:
            step = self._position.read(self._seat, text)
        except Ambiguous as half:
            if not (self._manner.by_mail and self._waiting) or self._is_playable(self._waiting[0]):
                raise
            text = f"{text} {self._waiting[0]}"
            try:
                step = self._position.read(self._seat, text)
            except Refusal:
                raise half from None
            self._waiting.popleft()
        if picked := self._position.pick(self._seat, text):
            self._position = picked
            self._picks = (Event(kind=PICK, seat=self._seat, facts={"text": text}, only_for=(self._seat,)),)
        return step

    def _is_playable(self, text: str) -> bool:
        return not attempt(self._position, self._seat, [text], Manner(is_trial=True)).refusal

    def _claim(self) -> str | None:
        position = self._position
        if not self._manner.claims or self._seat not in position.to_move:
            return None
        return next(iter(position.rules.claims(position.state, self._seat, self._waiting)), None)

    def _closing(self) -> str | None:
        if not (self._manner.by_mail and self._taken) or self._manner.holds:
            return None
        return self._position.rules.closing(self._position.state, self._seat, self._last_written)

    def _take(self, step: str) -> Attempt | None:
        """Play one step. Return the result if that finishes the attempt, and None if it goes on."""
        position, played = self._position.play(self._seat, step)
        played, self._picks = replace(played, events=(*played.events, *self._picks)), ()
        is_last = played.ends_turn or self._seat not in position.to_move
        if is_last and self._manner.holds:
            raise Illegal(N_("That ends your turn, so there is no turn left to hold open."))
        if is_last and (extra := self._extra_texts(step)):
            return self._refuse(TooManySteps(), [step, *extra], [])
        if self._manner.is_trial and (played.reveal or not position.to_move):
            return Attempt(self._taken, unplayed=[step, *(() if is_last else self._waiting)])
        self._position = position
        self._taken.append(Taken(step, played, position))
        return Attempt(self._taken) if is_last else None

    def _extra_texts(self, step: str) -> list[str]:
        if not self._manner.by_mail:
            return list(self._waiting)
        # A move written twice, such as by cell and by name, is one move. The same goes for "end".
        harmless = ("",) if self._taken and " " in step else ("", step)
        return [text for text in self._waiting if _step_of(self._position, self._seat, text) not in harmless]

    def _refuse(self, refusal: Refusal, refused: list[str], later: list[str]) -> Attempt:
        """Roll back only as far as the last reveal, or a wrong step would buy a free look at a draw."""
        keep = max((at + 1 for at, each in enumerate(self._taken) if each.played.reveal), default=0)
        undone = [taken.step for taken in self._taken[keep:]]
        return Attempt(self._taken[:keep], refusal, refused, [*undone, *later])


def _step_of(position: Position, seat: int, text: str) -> str:
    """Return the canonical step, the text itself if it is refused, or "" for an empty shorthand."""
    try:
        parts = position.expand(seat, text)
        return "" if parts is not None and not parts else position.read(seat, text)
    except Refusal:
        return text
