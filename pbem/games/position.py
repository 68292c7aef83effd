"""A `Position` is a game between two steps. Stored games, records and simulations all advance through it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

from pbem.errors import PbemError
from pbem.games.chance import Chance
from pbem.games.rules import AnyRules, Frozen, Illegal, Outcome, Played
from pbem.i18n import N_

VOID = "void"
"""This is the `cancelled_by` of a game that the operator has voided. It may have had a result before."""


@dataclass(frozen=True)
class Position:
    rules: AnyRules
    seed: str
    seats: int
    state: Frozen
    steps: int = 0
    resigned: tuple[int, ...] = ()
    """These seats resigned, in this order. A bot plays for them as long as two other seats remain."""
    timed_out: tuple[int, ...] = ()
    """These are the resigned seats whose time ran out."""
    cancelled_by: str | None = None
    draw_agreed: bool = False

    @classmethod
    def start(cls, rules: AnyRules, options: Frozen, seats: int, seed: str) -> Self:
        if seats not in rules.seats:
            fewest, most = rules.seats[0], rules.seats[-1]
            message = (
                N_("%(game)s is for %(most)s players, not %(count)s.")
                if fewest == most
                else N_("%(game)s is for %(fewest)s to %(most)s players, not %(count)s.")
            )
            raise PbemError(message, game=rules.title, fewest=fewest, most=most, count=seats)
        return cls(rules, seed, seats, rules.start(options, seats, Chance(seed, "start")))

    @property
    def abandoned(self) -> bool:
        return len(self.resigned) >= max(self.seats - 1, 1)

    @property
    def to_move(self) -> tuple[int, ...]:
        is_cut_short = self.abandoned or self.cancelled_by or self.draw_agreed
        return () if is_cut_short else self.rules.to_move(self.state)

    @property
    def setup_part(self) -> str | None:
        return next(iter(self.rules.setup_left(self.state)), None)

    @property
    def scores(self) -> tuple[int, ...]:
        return self.rules.scores(self.state)

    @property
    def outcome(self) -> Outcome | None:
        """Return the outcome by the rules, with the seats that resigned moved to the last places."""
        if self.cancelled_by:
            return None
        played_out = self.rules.outcome(self.state)
        if not (self.draw_agreed or (self.resigned and (played_out or self.abandoned))):
            return played_out
        ranks = played_out.ranks if played_out else (1,) * self.seats
        outcome = Outcome.ranked(
            [
                (False, self.resigned.index(seat)) if seat in self.resigned else (True, -ranks[seat])
                for seat in range(self.seats)
            ]
        )
        return outcome.changed(winners=()) if self.draw_agreed else outcome

    def view(self, seat: int | None) -> Frozen:
        view: Frozen = self.rules.view(self.state, seat)
        return view

    def legal(self, seat: int | None) -> list[str]:
        return self.rules.legal(self.state, seat) if seat is not None and seat in self.to_move else []

    def expand(self, seat: int, text: str) -> Sequence[str] | None:
        self._check_turn(seat)
        return self.rules.expand(self.state, seat, text)

    def read(self, seat: int, text: str) -> str:
        self._check_turn(seat)
        return self.rules.read(self.state, seat, text)

    def pick(self, seat: int, text: str) -> Self | None:
        state = self.rules.pick(self.state, seat, text)
        return None if state is None else replace(self, state=state)

    def play(self, seat: int, step: str) -> tuple[Self, Played[Any]]:
        self._check_turn(seat)
        # Each step has its own random stream, so no state holds a generator that a view could leak.
        played = self.rules.play(self.state, seat, step, Chance(self.seed, f"step {self.steps}"))
        return replace(self, state=played.state, steps=self.steps + 1), played

    def cancel(self, by: str) -> Self:
        self._check_running()
        return replace(self, cancelled_by=by)

    def void(self) -> Self:
        if self.cancelled_by:
            raise Illegal("A cancelled game has no result to void.")
        return replace(self, cancelled_by=VOID)

    def reopen(self, seat: int | None) -> Self:
        """Take back a seat's resignation or timeout, and any cancellation for lateness."""
        if self.cancelled_by not in (None, "timeout") or not (seat in self.resigned or self.cancelled_by):
            raise Illegal("Only a timeout or a resignation can be taken back.")
        resigned = tuple(each for each in self.resigned if each != seat)
        timed_out = tuple(each for each in self.timed_out if each != seat)
        reopened = replace(self, resigned=resigned, timed_out=timed_out, cancelled_by=None)
        reopened._check_running()
        return reopened

    def agree_draw(self) -> Self:
        self._check_running()
        return replace(self, draw_agreed=True)

    def resign(self, seat: int, *, on_time: bool = False) -> Self:
        self._check_running()
        if seat in self.resigned or seat not in range(self.seats):
            raise Illegal(N_("Only a player who is still playing can resign."))
        return replace(self, resigned=(*self.resigned, seat), timed_out=self.timed_out + (seat,) * on_time)

    def _check_running(self) -> None:
        if not self.to_move:
            raise Illegal(N_("The game is over."))

    def _check_turn(self, seat: int) -> None:
        self._check_running()
        if seat not in self.to_move:
            raise Illegal(N_("It is not your turn."))
