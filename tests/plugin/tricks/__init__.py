"""The cheapest game with hidden hands and turns of several steps, for tests of the club and its clocks.

Two to four seats each call a secret lucky number, all at once. A turn is then `draw` (a reveal, and
optional), `lay CARD` and `end`. After three rounds the highest total wins; a lucky card counts double.
"""

import re
from pathlib import Path

from pbem.games import Event, Frozen, Illegal, Played, Rules
from pbem.games.tuples import put

ROUNDS = 3


class State(Frozen):
    deck: tuple[int, ...]
    hands: tuple[tuple[int, ...], ...]
    calls: tuple[int | None, ...]
    laid: tuple[tuple[int, ...], ...]
    turn: int = 0
    done: tuple[str, ...] = ()


class View(Frozen):
    hand: tuple[int, ...]
    call: int | None
    laid: tuple[tuple[int, ...], ...]


class Tricks(Rules[Frozen, State, View]):
    name, title, seats = "tricks", "Tricks", range(2, 5)
    templates = Path(__file__).parent / "templates"

    def start(self, options, seats, chance):
        deck = chance.shuffled(range(10, 50))
        hands = tuple(tuple(deck.pop() for _ in range(ROUNDS)) for _ in range(seats))
        return State(deck=tuple(deck), hands=hands, calls=(None,) * seats, laid=((),) * seats)

    def to_move(self, state):
        if None in state.calls:
            return tuple(seat for seat, call in enumerate(state.calls) if call is None)
        return (state.turn % len(state.hands),) if state.turn < ROUNDS * len(state.hands) else ()

    def legal(self, state, seat):
        if state.calls[seat] is None:
            return [f"call {digit}" for digit in range(10)]
        draw = [] if "draw" in state.done else ["draw"]
        return draw + (["end"] if "lay" in state.done else [f"lay {card}" for card in state.hands[seat]])

    def is_step(self, text):
        return bool(re.fullmatch(r"draw|end|(call|lay) \d+", text))

    def play(self, state, seat, step, chance):
        if step not in self.legal(state, seat):
            raise Illegal("You lay one card a turn, from your own hand, and may draw once.")
        verb, _, number = step.partition(" ")
        hand, done = state.hands[seat], (*state.done, verb)
        if verb == "call":
            called = state.model_copy(update={"calls": put(state.calls, seat, int(number))})
            return Played(called, (Event(kind="called", seat=seat),), secret=True)
        if verb == "end":
            return Played(state.model_copy(update={"turn": state.turn + 1, "done": ()}))
        if verb == "draw":
            card, *deck = state.deck
            changes = {"deck": tuple(deck), "hands": put(state.hands, seat, (*hand, card)), "done": done}
            drew = Event(kind="drew", seat=seat, facts={"card": card}, only_for=(seat,))
            return Played(state.model_copy(update=changes), (drew,), ends_turn=False, reveal=True)
        card = int(number)
        hands = put(state.hands, seat, tuple(each for each in hand if each != card))
        changes = {"hands": hands, "laid": put(state.laid, seat, (*state.laid[seat], card)), "done": done}
        laid = Event(kind="laid", seat=seat, facts={"card": card})
        return Played(state.model_copy(update=changes), (laid,), ends_turn=False)

    def view(self, state, seat):
        if seat is None:
            return View(hand=(), call=None, laid=state.laid)
        return View(hand=state.hands[seat], call=state.calls[seat], laid=state.laid)

    def scores(self, state):
        return tuple(
            sum(card * (2 if card % 10 == call else 1) for card in cards)
            for cards, call in zip(state.laid, state.calls, strict=True)
        )
