"""Test what every game must satisfy. To run the tests, put this in a file that pytest collects:

class TestMyGame(Conformance):
    rules = MyGame()
    setups = [(2, {}), (4, {"advanced": "yes"})]
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, ClassVar, NamedTuple

from pydantic import JsonValue

from pbem.games.bots import bot_step
from pbem.games.chance import Chance, seed_from
from pbem.games.options import read_options
from pbem.games.position import Position
from pbem.games.records import Record, RecordedStep, read_record, verify
from pbem.games.registry import load_rules, rules_names
from pbem.games.rules import AnyRules, Event, Illegal, Played, Refusal

__all__ = ["Conformance"]

_MOST_TRIED = 20
_CHATTER = ("", "hello", "thanks", "ann", "good game", "sent from my phone", "12", "-", "x" * 200)


class _Moment(NamedTuple):
    before: Position
    seat: int
    step: str
    played: Played[Any]
    after: Position


class _Game(NamedTuple):
    options: Mapping[str, JsonValue]
    moments: list[_Moment]


_PLAYED: dict[type, list[_Game]] = {}


def _require(condition: object, problem: str, moment: _Moment) -> None:
    if not condition:
        raise AssertionError(
            f"{problem} (seed {moment.before.seed}, step {moment.after.steps}: {moment.step})"
        )


def _sample(steps: Sequence[str], moment: _Moment) -> Sequence[str]:
    chance = Chance(moment.before.seed, f"sample {moment.before.steps}")
    return steps if len(steps) <= _MOST_TRIED else [chance.choice(steps) for _ in range(_MOST_TRIED)]


class Conformance:
    rules: ClassVar[AnyRules]
    setups: ClassVar[Sequence[tuple[int, Mapping[str, JsonValue]]]]
    """Each setup is a number of seats and the options to play with."""
    games: ClassVar[int] = 10
    """This many random games are played for each setup."""
    most_steps: ClassVar[int] = 5000

    def disguise(self, state: Any, seat: int | None, chance: Chance) -> Any:
        """Return `state` with everything changed that `seat` may not know.

        A game without secrets does not override this, and all its views must then be the same.
        """
        return state

    def test_it_is_installed_under_its_name(self) -> None:
        name = self.rules.name
        if not re.fullmatch("[a-z][a-z0-9]*", name):
            raise AssertionError(f"the name {name!r} is not one word in lower case")
        if name not in rules_names() or type(load_rules(name)) is not type(self.rules):
            raise AssertionError(
                f"the entry point {name} of pbem.games is not this class; install its package"
            )

    def test_random_games_end_with_an_outcome(self) -> None:
        for game in self._games():
            for moment in game.moments:
                _require(moment.before.outcome is None, "a running game has an outcome", moment)
                goes_on = moment.played.ends_turn or moment.seat in moment.after.to_move
                _require(goes_on, "a turn is left open for a seat that is not to move", moment)
            last = game.moments[-1]
            outcome, seats = last.after.outcome, last.after.seats
            _require(outcome, "nobody is to move, but there is no outcome", last)
            if outcome:
                first = tuple(seat for seat, rank in enumerate(outcome.ranks) if rank == 1)
                _require(len(outcome.ranks) == len(last.after.scores) == seats, "a seat is unranked", last)
                _require(first and outcome.winners in ((), first), "the winners are not ranked first", last)

    def test_legal_steps_read_back_as_themselves(self) -> None:
        for moment in self._moments():
            legal = moment.before.legal(moment.seat)
            _require(len(set(legal)) == len(legal), "a legal step is listed twice", moment)
            for step in _sample(legal, moment):
                _require(step == step.lower(), f"{step!r} is not in lower case", moment)
                _require(self.rules.is_step(step), f"{step!r} is not taken for a step", moment)
                read = moment.before.read(moment.seat, step)
                _require(read == step, f"{step!r} reads back as {read!r}", moment)

    def test_steps_that_are_not_listed_are_illegal(self) -> None:
        for game in self._games():
            steps = sorted({moment.step for moment in game.moments})
            for moment in game.moments:
                others = set(steps) - set(moment.before.legal(moment.seat))
                for step in _sample(sorted(others), moment):
                    try:
                        moment.before.play(moment.seat, step)
                    except Illegal as refusal:
                        _require(str(refusal), f"the refusal of {step!r} says nothing", moment)
                    else:
                        _require(False, f"{step!r} can be played but is not listed", moment)

    def test_chatter_is_no_step(self) -> None:
        for moment in self._games()[0].moments:
            for text in _CHATTER:
                _require(not self.rules.is_step(text), f"{text!r} is taken for a step", moment)
                answer = _answer(moment.before, moment.seat, text)
                _require(isinstance(answer, str), f"{text!r} can be played", moment)

    def test_states_views_and_events_survive_storage(self) -> None:
        for moment in self._moments():
            state, view = moment.after.state, moment.after.view(moment.seat)
            stored = self.rules.state_type.model_validate_json(state.model_dump_json())
            _require(stored == state, "the state changes in storage", moment)
            shown = self.rules.view_type.model_validate_json(view.model_dump_json())
            _require(shown == view, "the view changes in storage", moment)
            for event in moment.played.events:
                kept = Event.model_validate_json(event.model_dump_json())
                _require(kept == event, "an event changes in storage", moment)

    def test_a_replay_from_the_seed_gives_the_same_game(self) -> None:
        for game, again in zip(self._games(), self._play_games(), strict=True):
            for moment, twin in zip(game.moments, again.moments, strict=False):
                _require(moment == twin, "the same seed gives another game", moment)
            end = game.moments[-1].after
            steps = [RecordedStep(seat=moment.seat, step=moment.step) for moment in game.moments]
            verify(read_record(Record.of(end, game.options, ["bot"] * end.seats, steps).model_dump_json()))

    def test_views_hold_no_secret(self) -> None:
        has_secrets = type(self).disguise is not Conformance.disguise
        disguised = False
        for moment in self._moments():
            position = moment.before
            if not has_secrets:
                hidden = moment.played.secret or any(e.only_for is not None for e in moment.played.events)
                alike = all(position.view(seat) == position.view(None) for seat in range(position.seats))
                _require(alike and not hidden, "seats know different things, so define disguise", moment)
            for seat in (None, *range(position.seats)):
                other = self._disguised(position, seat)
                disguised |= other != position
                _require(other.view(seat) == position.view(seat), f"seat {seat}'s view has a secret", moment)
                _require(other.legal(seat) == position.legal(seat), "legal steps tell a secret", moment)
        if has_secrets and not disguised:
            raise AssertionError("disguise never changes a state")

    def test_events_tell_others_no_more_than_their_views(self) -> None:
        for moment in self._moments():
            for seat in {None, *range(moment.before.seats)} - {moment.seat}:
                other = self._disguised(moment.before, seat)
                # A secret step must look the same as any other that could have been chosen.
                legal = other.legal(moment.seat)
                for step in legal[:5] if moment.played.secret else {moment.step} & {*legal}:
                    after, played = other.play(moment.seat, step)
                    if after.view(seat) == moment.after.view(seat):
                        told = [
                            [e for e in each.events if e.shown_to(seat)] for each in (played, moment.played)
                        ]
                        _require(told[0] == told[1], f"an event tells seat {seat} a secret", moment)

    def test_only_a_reveal_shows_the_mover_something_new(self) -> None:
        for game in self._games():
            for moment, later in zip(game.moments, [*game.moments[1:], game.moments[0]], strict=True):
                other = replace(self._disguised(moment.before, moment.seat), seed=seed_from("another"))
                for step in (moment.step, later.step):
                    same = _answer(other, moment.seat, step) == _answer(moment.before, moment.seat, step)
                    _require(same, f"{step!r} shows a secret or chance but is not a reveal", moment)

    def test_what_is_played_for_a_player_is_legal(self) -> None:
        for moment in self._moments():
            position, seat = moment.after, moment.seat
            _require(position.setup_part in (None, *self.rules.setup_parts), "a part is not declared", moment)
            if moment.played.ends_turn:
                continue
            legal = position.legal(seat)
            claims = self.rules.claims(position.state, seat, ())
            _require(set(claims) <= set(legal), "a claim is illegal", moment)
            if closing := self.rules.closing(position.state, seat, moment.step):
                closes = closing in legal and position.play(seat, closing)[1].ends_turn
                _require(closes, f"{closing!r} does not close the turn", moment)

    def test_bots_choose_legal_steps(self) -> None:
        for moment in self._games()[0].moments:
            for name in self.rules.bots():
                step = bot_step(moment.before, moment.seat, name)
                _require(step in moment.before.legal(moment.seat), f"{name} chose {step!r}", moment)

    def _disguised(self, position: Position, seat: int | None) -> Position:
        chance = Chance(position.seed, f"disguise {position.steps}")
        return replace(position, state=self.disguise(position.state, seat, chance))

    def _moments(self) -> Iterator[_Moment]:
        for game in self._games():
            yield from game.moments

    def _games(self) -> list[_Game]:
        if type(self) not in _PLAYED:
            _PLAYED[type(self)] = list(self._play_games())
        return _PLAYED[type(self)]

    def _play_games(self) -> Iterator[_Game]:
        for seats, given in self.setups:
            options = read_options(self.rules, given)
            for number in range(self.games):
                start = Position.start(self.rules, options.own, seats, seed_from(f"{seats} {given} {number}"))
                yield _Game(options.given, list(self._random_play(start)))

    def _random_play(self, position: Position) -> Iterator[_Moment]:
        chance = Chance(position.seed, "conformance")
        while position.to_move:
            seat = chance.choice(position.to_move)
            if not (legal := position.legal(seat)):
                raise AssertionError(f"seat {seat} is to move but has no step (seed {position.seed})")
            # Choose the verb first. Otherwise a step with few forms, such as "end", would seldom come up.
            verb = chance.choice(sorted({step.split()[0] for step in legal}))
            claims = self.rules.claims(position.state, seat, ())
            step = chance.choice(claims or [step for step in legal if step.split()[0] == verb])
            stored = position.state.model_dump_json()
            after, played = position.play(seat, step)
            moment = _Moment(position, seat, step, played, after)
            is_unchanged = position.state.model_dump_json() == stored
            _require(is_unchanged, "play changed the state it was given", moment)
            _require(after.steps <= self.most_steps, "the game does not end", moment)
            yield moment
            position = after


def _answer(position: Position, seat: int, text: str) -> object:
    """Return all that a seat learns from trying `text`: the words of a refusal, or what it then sees."""
    try:
        after, played = position.play(seat, position.read(seat, text))
    except Refusal as refusal:
        return str(refusal)
    if played.reveal or not after.to_move:
        return None
    return after.view(seat), [event for event in played.events if event.shown_to(seat)]
