"""These are the rules of Niya: how tiles are taken, and how a garden and a match are won."""

from typing import ClassVar

from pydantic import JsonValue

from pbem.games import Bot, Chance, Event, Illegal, Outcome, Played, Rules
from pbem.games.niya import bots, notation, review
from pbem.games.niya.garden import BORDER, CELLS, PLANTS, SHAPES, SYMBOLS, TILES, matches, tile_name
from pbem.games.niya.state import MOST_GAMES, Cell, Options, State, View
from pbem.i18n import N_


class Niya(Rules[Options, State, View]):
    name = "niya"
    title = "Niya"
    seats = range(2, 3)
    allows_conditionals = True
    drawing: ClassVar[object] = review

    def start(self, options: Options, seats: int, chance: Chance) -> State:
        tiles = options.garden.split("-") if options.garden else chance.shuffled(TILES)
        return State(options=options, tiles=tuple(tiles))

    def fixes_chance(self, options: Options) -> bool:
        return options.garden is not None

    def to_move(self, state: State) -> tuple[int, ...]:
        return () if state.over else (state.mover,)

    def legal(self, state: State, seat: int) -> list[str]:
        return sorted(CELLS[place] for place in _open_places(state))

    def is_step(self, text: str) -> bool:
        return notation.is_step(text)

    def read(self, state: State, seat: int, text: str) -> str:
        return notation.read(state, text)

    def play(self, state: State, seat: int, step: str, chance: Chance) -> Played[State]:
        place = notation.place_of(step)
        _check(state, place)
        state = state.changed(taken=(*state.taken, place))
        tile = state.tiles[place]
        facts = {"cell": step, "plant": PLANTS[tile[0]], "symbol": SYMBOLS[tile[1]]}
        took = Event(kind="took", seat=seat, facts=facts)

        mine = set(state.taken[::-2])
        for how, places in SHAPES:
            if places <= mine:
                return _end_game(state, took, seat, how, chance, tuple(sorted(places)))
        if len(state.taken) == len(CELLS):
            return _end_game(state, took, seat if state.options.full == "block" else None, "full", chance)
        if not _open_places(state):
            return _end_game(state, took, seat, "block", chance)
        return Played(state, (took,))

    def view(self, state: State, seat: int | None) -> View:
        cells = [
            Cell(
                name=CELLS[place],
                plant=PLANTS[tile[0]],
                symbol=SYMBOLS[tile[1]],
                token=state.owner(place),
                winning=place in state.shape,
            )
            for place, tile in enumerate(state.tiles)
        ]
        return View(
            rows=tuple(tuple(cells[first : first + 4]) for first in range(0, 16, 4)),
            last=cells[state.taken[-1]] if state.taken else None,
            taken=tuple(CELLS[place] for place in state.taken),
            number=state.number,
            scores=state.scores,
            points=state.options.points,
            wins=state.options.wins,
            full=state.options.full,
        )

    def bots(self) -> dict[str, Bot[View]]:
        return {"bot-easy": bots.easy_step, "bot": bots.perfect_step}

    def scores(self, state: State) -> tuple[int, ...]:
        return state.scores

    def outcome(self, state: State) -> Outcome | None:
        return Outcome.ranked(state.scores, level_is_draw=True) if state.over else None


def _open_places(state: State) -> list[int]:
    if not state.taken:
        return list(BORDER)
    last = state.tiles[state.taken[-1]]
    return [
        place for place, tile in enumerate(state.tiles) if place not in state.taken and matches(tile, last)
    ]


def _check(state: State, place: int) -> None:
    if place in _open_places(state):
        return
    cell, tile = CELLS[place], tile_name(state.tiles[place])
    if place in state.taken:
        raise Illegal(N_("A tile can be taken only once, and %(cell)s holds a token already."), cell=cell)
    if not state.taken:
        raise Illegal(
            N_("The first tile must be on the border of the garden, and %(cell)s is in the middle."),
            cell=cell,
        )
    last = tile_name(state.tiles[state.taken[-1]])
    raise Illegal(
        # Translators: The tile and the last one are each like "the pine and bird".
        N_(
            "Your tile must share its plant or its symbol with the last one taken, and %(tile)s on %(cell)s "
            "shares neither with %(last)s."
        ),
        tile=tile,
        cell=cell,
        last=last,
    )


def _end_game(
    state: State, took: Event, winner: int | None, how: str, chance: Chance, shape: tuple[int, ...] = ()
) -> Played[State]:
    options = state.options
    gain = 0 if winner is None else len(CELLS) - len(state.taken) if options.points else 1
    scores = (state.scores[0] + gain * (winner == 0), state.scores[1] + gain * (winner == 1))
    cells: list[JsonValue] = [CELLS[place] for place in shape]
    ended = Event(
        kind="ended", seat=winner, facts={"how": how, "cells": cells, "gain": gain, "number": state.number}
    )
    if not options.is_match or max(scores) >= options.target or state.number == MOST_GAMES:
        return Played(state.changed(scores=scores, shape=shape, over=True), (took, ended))
    following = State(
        options=options,
        tiles=tuple(chance.shuffled(TILES)),
        starter=1 - (state.starter if winner is None else winner),
        number=state.number + 1,
        scores=scores,
    )
    dealt = Event(kind="dealt", seat=following.starter, facts={"number": following.number})
    return Played(following, (took, ended, dealt), reveal=True)
