"""This module connects Takenoko to the `Rules` interface."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import ClassVar

from pbem.games import Bot, Chance, Event, Outcome, Picture, Played, Rules, Tap
from pbem.games.takenoko import bots, drawing, flow, legality
from pbem.games.takenoko.components import CARDS, DECKS
from pbem.games.takenoko.drawing.pictures import whole_garden
from pbem.games.takenoko.drawing.taps import ways_to_tap
from pbem.games.takenoko.playing import play_step
from pbem.games.takenoko.reading import notation, shorthands, syntax
from pbem.games.takenoko.state import Options, State, Table, View


class Takenoko(Rules[Options, State, View]):
    name = "takenoko"
    title = "Takenoko"
    seats = range(2, 5)
    drawing: ClassVar[object] = drawing

    def start(self, options: Options, seats: int, chance: Chance) -> State:
        return flow.deal(options, seats, chance)

    def to_move(self, state: State) -> tuple[int, ...]:
        return () if state.over else (state.mover,)

    def legal(self, state: State, seat: int) -> list[str]:
        return list(legality.legal_steps(state))

    def is_step(self, text: str) -> bool:
        return syntax.is_step(text)

    def expand(self, state: State, seat: int, text: str) -> Sequence[str] | None:
        return shorthands.expand(state, text)

    def read(self, state: State, seat: int, text: str) -> str:
        return notation.read(state, text)

    def pick(self, state: State, seat: int, text: str) -> State | None:
        return notation.picked(state, text)

    def in_words(self, step: str) -> str:
        return notation.in_words(step)

    def play(self, state: State, seat: int, step: str, chance: Chance) -> Played[State]:
        if step == "end":
            return flow.end_turn(state, chance)
        played = play_step(state.changed(has_begun=True), step)
        if state.has_begun or not state.rolled:
            return played
        # The roll is reported with the turn that it applies to, although the previous turn made it.
        rolled = Event(kind="rolled", seat=seat, facts={"face": state.rolled})
        return replace(played, events=(rolled, *played.events))

    def closing(self, state: State, seat: int, last: str) -> str | None:
        return "end" if flow.may_close(state, last) else None

    def hints(self, state: State, seat: int, text: str) -> Collection[str]:
        return notation.hints(state, text)

    def claims(self, state: State, seat: int, coming: Sequence[str]) -> Sequence[str]:
        return shorthands.autoclaims(state, coming)

    def topics(self, view: View) -> Collection[str]:
        if view.due == "place":
            return ["place"]
        store = view.stores[view.mover]
        at_hand = {"channel": store.channels, "chip": store.chips, "claim": drawing.met_cards(view)}
        return [topic for topic in (view.due, *filter(at_hand.get, at_hand)) if topic]

    def view(self, state: State, seat: int | None) -> View:
        backs = ((CARDS[name].deck for name in hand.values()) for hand in state.hands)
        return View(
            **{field: getattr(state, field) for field in Table.model_fields},
            seat=seat,
            hand={} if seat is None else state.hands[seat],
            drawn=state.drawn if seat == state.mover else (),
            open_actions=legality.open_actions(state) if seat == state.mover else (),
            open_decks=tuple(
                deck for deck in DECKS if seat == state.mover and legality.drawable(state, deck)
            ),
            hand_decks=tuple(tuple(sorted(decks, key=DECKS.index)) for decks in backs),
            plots_left=len(state.pile) + len(state.drawn),
            cards_left={deck: len(state.decks[deck]) for deck in DECKS},
        )

    def picture(self, view: View) -> Picture:
        return whole_garden(view.garden, with_places=view.plots_left > 0)

    def taps(self, view: View, legal: Sequence[str]) -> Iterable[tuple[str, Sequence[Tap]]]:
        return ways_to_tap(view, legal)

    def scores(self, state: State) -> tuple[int, ...]:
        return state.scores

    def outcome(self, state: State) -> Outcome | None:
        merits = [(score, state.points(seat, "panda")) for seat, score in enumerate(state.scores)]
        return Outcome.ranked(merits) if state.over else None

    def bots(self) -> Mapping[str, Bot[View]]:
        return {"bot-easy": bots.greedy, "bot": bots.searching}
