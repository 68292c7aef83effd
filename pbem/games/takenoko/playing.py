"""Apply each step of a turn to the state."""

import re
from collections.abc import Callable
from itertools import count

from pydantic import JsonValue

from pbem.games import Event, Illegal, Played
from pbem.games.takenoko import checks, legality
from pbem.games.takenoko.cells import edge
from pbem.games.takenoko.components import CARDS, COLOURS, DECKS, IMPROVEMENTS
from pbem.games.takenoko.garden import Garden, Plot
from pbem.games.takenoko.objectives import after_paying
from pbem.games.takenoko.state import State, effect_of
from pbem.games.tuples import put, without
from pbem.i18n import N_

_CELL, _CHIP = "(0|[1-9][0-9]{0,2})", f"({'|'.join(IMPROVEMENTS)})"


def play_step(state: State, step: str) -> Played[State]:
    """Play any step other than `end`."""
    if not step.startswith("place "):
        checks.check_not_choosing(state)
    for pattern, effect in _EFFECTS.items():
        if match := re.fullmatch(pattern, step):
            return effect(state, *(int(word) if word.isdigit() else word for word in match.groups("")))
    raise Illegal(N_("That is not a step of this game."))


def _played(state: State, kind: str, **facts: JsonValue) -> Played[State]:
    return Played(state, (Event(kind=kind, seat=state.mover, facts=facts),), ends_turn=False)


def _with_store(state: State, **changes: object) -> State:
    return state.changed(stores=put(state.stores, state.mover, state.store.changed(**changes)))


def _take_action(state: State, action: str) -> State:
    checks.check_action(state, action)
    return state.changed(actions=(*state.actions, action))


def _settle_weather(state: State, due: str, choice: object = "") -> State:
    checks.check_weather(state, due, str(choice))
    return state.changed(due=None)


def _change_garden(state: State, garden: Garden, kind: str, **facts: JsonValue) -> Played[State]:
    before = state.garden.plots
    grown: list[JsonValue] = [
        [cell, plot.height]
        for cell, plot in sorted(garden.plots.items())
        if plot.height > (before[cell].height if cell in before else 0)
    ]
    return _played(state.changed(garden=garden), kind, grown=grown, **facts)


def _move_panda(state: State, kind: str, cell: int) -> Played[State]:
    if colour := state.garden.bite_at(cell):
        state = _with_store(state, eaten=tuple(sorted((*state.store.eaten, colour), key=COLOURS.index)))
    return _played(state.changed(garden=state.garden.with_panda(cell)), kind, cell=cell, ate=colour)


def _pick_weather(state: State, face: str) -> Played[State]:
    state = _settle_weather(state, "weather", face).changed(weather=face, due=effect_of(face))
    return _played(state, "picked", face=face)


def _skip(state: State) -> Played[State]:
    return _played(_settle_weather(state, "skip"), "skipped")


def _rain(state: State, cell: int) -> Played[State]:
    state = _settle_weather(state, "rain", cell)
    return _change_garden(state, state.garden.with_growth(cell), "rain", cell=cell)


def _storm(state: State, cell: int) -> Played[State]:
    return _move_panda(_settle_weather(state, "storm", cell), "storm", cell)


def _clouds(state: State, chip: str) -> Played[State]:
    state = _settle_weather(state, "clouds", chip).changed(chips_left=without(state.chips_left, chip))
    return _played(_with_store(state, chips=tuple(sorted((*state.store.chips, chip)))), "clouds", chip=chip)


def _draw_plots(state: State) -> Played[State]:
    state = _take_action(state, "plot").changed(drawn=state.pile[:3], pile=state.pile[3:], due="place")
    looked = Event(
        kind="looked", seat=state.mover, facts={"plots": list(state.drawn)}, only_for=(state.mover,)
    )
    return Played(state, (looked,), ends_turn=False, reveal=True)


def _place(state: State, name: str, cell: int, chip: str) -> Played[State]:
    checks.check_drawn(state, name, chip)
    checks.check_place(state.garden, cell)
    plot = Plot.named(f"{name}-{chip}" if chip else name)
    if chip:
        state = _with_store(state, chips=without(state.store.chips, chip))
    state = state.changed(pile=state.pile + without(state.drawn, name), drawn=(), due=None)
    garden = state.garden.with_plot(cell, plot)
    return _change_garden(state, garden, "placed", plot=name, cell=cell, chip=chip)


def _irrigate(state: State) -> Played[State]:
    state = _take_action(state, "irrigate").changed(channels_left=state.channels_left - 1)
    return _played(_with_store(state, channels=state.store.channels + 1), "irrigate")


def _walk(state: State, figure: str, cell: int) -> Played[State]:
    state = _take_action(state, figure)
    checks.check_walk(state.garden, figure, cell)
    if figure == "panda":
        return _move_panda(state, "panda", cell)
    return _change_garden(state, state.garden.with_gardener(cell), "gardener", cell=cell)


def _draw_card(state: State, deck: str) -> Played[State]:
    state, seat = _take_action(state, "objective"), state.mover
    if not (fresh := legality.drawable(state, deck)):
        if state.decks[deck]:
            raise Illegal(N_("That deck has no card left that is not met already."))
        raise Illegal(N_("That deck has no card left."))
    cards = state.decks[deck]
    passed = cards.index(fresh[0])
    number = next(free for free in count(1) if free not in state.hand | state.just_claimed)
    state = state.changed(
        decks=state.decks | {deck: cards[passed + 1 :] + cards[:passed]},
        hands=put(state.hands, seat, dict(sorted((state.hand | {number: fresh[0]}).items()))),
    )
    secret = Event(kind="card", seat=seat, facts={"card": fresh[0], "number": number}, only_for=(seat,))
    drew = Event(kind="drew", seat=seat, facts={"deck": deck})
    return Played(state, (drew, secret), ends_turn=False, reveal=True)


def _channel(state: State, one: int, other: int) -> Played[State]:
    checks.check_channel(state, one, other)
    state = _with_store(state, channels=state.store.channels - 1)
    garden = state.garden.with_channel(one, other)
    return _change_garden(state, garden, "channel", cells=list(edge(one, other)))


def _chip(state: State, chip: str, cell: int) -> Played[State]:
    checks.check_chip(state, chip, cell)
    state = _with_store(state, chips=without(state.store.chips, chip))
    return _change_garden(state, state.garden.with_chip(cell, chip), "chip", chip=chip, cell=cell)


def _claim(state: State, name: str) -> Played[State]:
    checks.check_claim(state, name)
    number = next(number for number, held in state.hand.items() if held == name)
    eaten = after_paying(CARDS[name], state.store.eaten)
    state = _with_store(state, eaten=eaten, claimed=(*state.store.claimed, name)).changed(
        hands=put(state.hands, state.mover, {at: held for at, held in state.hand.items() if at != number}),
        just_claimed=state.just_claimed | {number: name},
        idle_turns=0,
    )
    events = [Event(kind="claimed", seat=state.mover, facts={"card": name})]
    if state.emperor is None and len(state.store.claimed) >= state.cards_to_end:
        state = state.changed(emperor=state.mover)
        events.append(Event(kind="emperor", seat=state.mover))
    return Played(state, tuple(events), ends_turn=False)


_EFFECTS: dict[str, Callable[..., Played[State]]] = {
    "weather ([a-z]+)": _pick_weather,
    "skip": _skip,
    f"rain {_CELL}": _rain,
    f"storm {_CELL}": _storm,
    f"clouds {_CHIP}": _clouds,
    "plot": _draw_plots,
    f"place ([a-z-]+) {_CELL}(?: with {_CHIP})?": _place,
    "irrigate": _irrigate,
    f"(gardener|panda) {_CELL}": _walk,
    f"objective ({'|'.join(DECKS)})": _draw_card,
    f"channel {_CELL}-{_CELL}": _channel,
    f"chip {_CHIP} {_CELL}": _chip,
    "claim ([a-z-]+)": _claim,
}
