"""Goofspiel: for each prize everybody bids one card in secret, and the highest bid takes it."""

import re
from pathlib import Path

from pydantic import Field

from pbem.games import Event, Frozen, Illegal, Played, Rules


class Options(Frozen):
    cards: int = Field(7, ge=2, le=13)


class State(Frozen):
    prizes: tuple[int, ...]
    hands: tuple[tuple[int, ...], ...]
    bids: dict[int, int]
    scores: tuple[int, ...]


class View(Frozen):
    prize: int | None
    to_come: tuple[int, ...]
    hands: tuple[tuple[int, ...], ...]
    bid: int | None
    scores: tuple[int, ...]


class Goofspiel(Rules[Options, State, View]):
    name = "goofspiel"
    title = "Goofspiel"
    seats = range(2, 5)
    templates = Path(__file__).parent / "templates"

    def start(self, options, seats, chance):
        cards = tuple(range(1, options.cards + 1))
        return State(prizes=chance.shuffled(cards), hands=(cards,) * seats, bids={}, scores=(0,) * seats)

    def to_move(self, state):
        return tuple(seat for seat, hand in enumerate(state.hands) if hand and seat not in state.bids)

    def legal(self, state, seat):
        return [f"bid {card}" for card in state.hands[seat]]

    def is_step(self, text):
        return bool(re.fullmatch(r"bid \d+", text))

    def play(self, state, seat, step, chance):
        if step not in self.legal(state, seat):
            raise Illegal("Each card is bid only once, so choose one that is still in your hand.")
        state = state.changed(bids=state.bids | {seat: int(step.removeprefix("bid "))})
        if self.to_move(state):
            return Played(state, secret=True)
        prize, *later = state.prizes
        bids = [bid for _, bid in sorted(state.bids.items())]
        winner = bids.index(max(bids)) if bids.count(max(bids)) == 1 else None
        after = State(
            prizes=later,
            bids={},
            hands=[sorted(set(hand) - {bid}) for hand, bid in zip(state.hands, bids, strict=True)],
            scores=[score + prize * (each == winner) for each, score in enumerate(state.scores)],
        )
        shown = Event(kind="shown", seat=winner, facts={"prize": prize, "bids": bids})
        return Played(after, (shown,), reveal=True)

    def view(self, state, seat):
        return View(
            prize=state.prizes[0] if state.prizes else None,
            to_come=sorted(state.prizes[1:]),
            hands=state.hands,
            bid=state.bids.get(seat),
            scores=state.scores,
        )

    def scores(self, state):
        return state.scores
