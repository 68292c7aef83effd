"""This module connects Samurai to the `Rules` interface."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import ClassVar

from pbem.games import Bot, Chance, Outcome, Picture, Played, Rules, Tap, Wishes
from pbem.games.samurai import bots, checks, drawing, legality, notation, playing, setting_up, syntax, wishing
from pbem.games.samurai.drawing.pictures import whole_map
from pbem.games.samurai.drawing.taps import ways_to_tap
from pbem.games.samurai.scoring import merits
from pbem.games.samurai.state import Options, State, Table, View
from pbem.games.samurai.tiles import EXCHANGE, HAND_SIZE, SWAP, in_order


class Samurai(Rules[Options, State, View]):
    name = "samurai"
    title = "Samurai"
    seats = range(2, 5)
    drawing: ClassVar[object] = drawing
    setup_parts = ("figures", "hand")

    def start(self, options: Options, seats: int, chance: Chance) -> State:
        return setting_up.start(options, seats, chance)

    def setup_left(self, state: State) -> Sequence[str]:
        return setting_up.parts_left(state)

    def topics(self, view: View) -> Collection[str]:
        return {view.stage, *({SWAP, EXCHANGE} & set(view.hand) if view.stage == "tiles" else ())}

    def wishes(self, state: State, seat: int, texts: Sequence[str]) -> Wishes | None:
        return wishing.read_wishes(state, seat, texts)

    def to_move(self, state: State) -> tuple[int, ...]:
        if state.stage == "hands":
            return tuple(seat for seat, hand in enumerate(state.hands) if len(hand) < HAND_SIZE)
        return () if state.stage == "over" else (state.mover,)

    def legal(self, state: State, seat: int) -> list[str]:
        return list(legality.legal_steps(state, seat))

    def is_step(self, text: str) -> bool:
        return syntax.is_step(text)

    def hints(self, state: State, seat: int, text: str) -> Collection[str]:
        return notation.hints(state, seat, text)

    def expand(self, state: State, seat: int, text: str) -> Sequence[str] | None:
        return notation.expand(state, seat, text)

    def read(self, state: State, seat: int, text: str) -> str:
        return notation.read(state, seat, text)

    def play(self, state: State, seat: int, step: str, chance: Chance) -> Played[State]:
        checks.check_words(step.split())
        verb, *words = step.split()
        if verb == "keep":
            return setting_up.keep(state, seat, words[0], chance)
        if verb == "figure":
            return setting_up.place_figure(state, seat, words[0], words[1], chance)
        checks.check_stage(state, "tiles")
        if verb == "end":
            return playing.end_turn(state, seat)
        if verb == SWAP:
            return playing.swap(state, seat, *words)
        if verb == EXCHANGE:
            return playing.exchange(state, seat, *words)
        return playing.place_tile(state, seat, verb, *words)

    def closing(self, state: State, seat: int, last: str) -> str | None:
        if state.played and (state.normal_played or not legality.can_play(state, seat, normal_only=True)):
            return "end"
        return None

    def view(self, state: State, seat: int | None) -> View:
        is_open = state.seats == 2 or state.options.captures == "open" or state.stage == "over"
        return View(
            **{field: getattr(state, field) for field in Table.model_fields},
            seat=seat,
            hand=() if seat is None else state.hands[seat],
            pile=() if seat is None else in_order(state.piles[seat]),
            unplayed=tuple(
                in_order(hand + pile) for hand, pile in zip(state.hands, state.piles, strict=True)
            ),
            captured=tuple(c if is_open or s == seat else None for s, c in enumerate(state.captured)),
            fresh=state.fresh[state.mover if seat is None else seat],
        )

    def picture(self, view: View) -> Picture:
        return whole_map(view)

    def taps(self, view: View, legal: Sequence[str]) -> Iterable[tuple[str, Sequence[Tap]]]:
        return ways_to_tap(view, legal)

    def scores(self, state: State) -> tuple[int, ...]:
        return tuple(map(sum, state.captured))

    def outcome(self, state: State) -> Outcome | None:
        return Outcome.ranked(merits(state.captured)) if state.stage == "over" else None

    def bots(self) -> Mapping[str, Bot[View]]:
        return {"bot-easy": bots.greedy, "bot": bots.searching}
