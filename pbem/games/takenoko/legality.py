"""List the legal steps."""

from collections.abc import Iterator

from pbem.games.takenoko.cells import POND
from pbem.games.takenoko.components import ACTIONS, CARDS, DECKS, HAND_LIMIT, WEATHERS
from pbem.games.takenoko.garden import Garden, Plot
from pbem.games.takenoko.objectives import is_met
from pbem.games.takenoko.state import State, Table
from pbem.i18n import N_
from pbem.wording import Wording, worded

# These are made once, since bots list the open actions very often.
_TWO_TAKEN = worded(N_("You have taken this turn's two actions, and only the sun gives a third."))
_THREE_TAKEN = worded(N_("You have taken this turn's three actions."))
_REPEATED = worded(N_("You have taken that action already, and only the wind lets you repeat one."))
_NO_PLOTS = worded(N_("No plots are left to draw."))
_NO_CHANNELS = worded(N_("No channels are left to take."))
_NOWHERE_TO_GO = {
    "gardener": worded(N_("The gardener cannot move until the garden has a plot.")),
    "panda": worded(N_("The panda cannot move until the garden has a plot.")),
}
_HAND_IS_FULL = worded(N_("You hold 5 cards, which is the limit; a claim would make room."))


def legal_steps(state: State) -> Iterator[str]:
    if state.due == "place":
        for name in dict.fromkeys(state.drawn):
            chips = dict.fromkeys(state.store.chips) if Plot.named(name).takes_chip else {}
            for cell in state.garden.free_places():
                yield f"place {name} {cell}"
                yield from (f"place {name} {cell} with {chip}" for chip in chips)
        return
    if state.due:
        yield from (f"{state.due} {choice}" for choice in weather_choices(state))
        yield "skip"
    else:
        yield from action_steps(state)
    yield from piece_steps(state)
    held = dict.fromkeys(state.hand.values())
    yield from (f"claim {name}" for name in held if is_met(CARDS[name], state.garden, state.store.eaten))
    if not state.due and len(state.actions) >= 2:
        yield "end"


def weather_choices(table: Table) -> list[str]:
    plots = table.garden.plots
    if table.due == "weather":
        return [face for face in WEATHERS if face != "clouds" or table.chips_left]
    if table.due == "rain":
        return [str(cell) for cell in sorted(plots) if plots[cell].is_watered]
    if table.due == "storm":
        return [str(cell) for cell in sorted((POND, *plots)) if cell != table.garden.panda]
    return list(dict.fromkeys(table.chips_left))


def open_actions(state: State) -> tuple[str, ...]:
    has_cards = any(drawable(state, deck) for deck in DECKS)
    return tuple(each for each in ACTIONS if not obstacle(state, each) and (has_cards or each != "objective"))


def action_steps(state: State) -> Iterator[str]:
    for action in open_actions(state):
        if action in ("gardener", "panda"):
            yield from (f"{action} {cell}" for cell in state.garden.reach(getattr(state.garden, action)))
        elif action == "objective":
            yield from (f"objective {deck}" for deck in DECKS if drawable(state, deck))
        else:
            yield action


def piece_steps(table: Table) -> Iterator[str]:
    if table.store.channels:
        yield from (f"channel {one}-{other}" for one, other in table.garden.free_edges())
    for chip in dict.fromkeys(table.store.chips):
        yield from (f"chip {chip} {cell}" for cell in chip_places(table.garden))


def chip_places(garden: Garden) -> list[int]:
    return [cell for cell in sorted(garden.plots) if garden.plots[cell].takes_chip]


def drawable(state: State, deck: str) -> list[str]:
    """List the cards that can be drawn. The advanced rule skips plot and gardener cards that are met."""
    if not state.options.advanced or deck == "panda":
        return list(state.decks[deck])
    return [name for name in state.decks[deck] if not is_met(CARDS[name], state.garden, ())]


def obstacle(state: State, action: str) -> Wording | None:
    """Say why the action cannot be taken now, or return None if it can."""
    if not state.actions_left:
        return _THREE_TAKEN if len(state.actions) == 3 else _TWO_TAKEN
    if action in state.actions and state.weather != "wind":
        return _REPEATED
    if action == "plot" and not (state.pile or state.drawn[1:]):
        return _NO_PLOTS
    if action == "irrigate" and not state.channels_left:
        return _NO_CHANNELS
    if action in _NOWHERE_TO_GO and not (state.garden.plots or state.drawn):
        return _NOWHERE_TO_GO[action]
    if action == "objective" and len(state.hand) >= HAND_LIMIT:
        return _HAND_IS_FULL
    return None
