"""List the legal steps, and refuse each illegal one with the rule that it breaks."""

from collections.abc import Iterator

from pbem.games import Illegal, TooEarly
from pbem.games.takenoko.cells import POINTS, POND, edge, neighbours
from pbem.games.takenoko.components import ACTIONS, CARDS, DECKS, HAND_LIMIT, WEATHERS
from pbem.games.takenoko.descriptions import card_words, lack_words, plot_words
from pbem.games.takenoko.garden import Garden, Plot
from pbem.games.takenoko.objectives import is_met
from pbem.games.takenoko.state import State, Table
from pbem.spelling import listed

_WEATHER_STEPS = {
    "weather": 'pick a face, as "weather sun" does',
    "rain": 'name a plot, as "rain 1" does',
    "storm": 'name a tile for the panda, as "storm 1" does',
    "clouds": 'take a chip, as "clouds watershed" does',
}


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
    return tuple(each for each in ACTIONS if not _refusal(state, each) and (has_cards or each != "objective"))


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


def _refusal(state: State, action: str) -> str | None:
    if not state.actions_left:
        third = "" if state.weather == "sun" else ", and only the sun gives a third"
        return f"You have taken this turn's {'three' if len(state.actions) == 3 else 'two'} actions{third}."
    if action in state.actions and state.weather != "wind":
        name = "irrigation" if action == "irrigate" else action
        return f"You have taken the {name} action already, and only the wind lets an action be repeated."
    if action == "plot" and not (state.pile or state.drawn[1:]):
        return "No plots are left to draw."
    if action == "irrigate" and not state.channels_left:
        return "No channels are left to take."
    if action in ("gardener", "panda") and not (state.garden.plots or state.drawn):
        return f"The {action} cannot move until the garden has a plot."
    if action == "objective" and len(state.hand) >= HAND_LIMIT:
        return f"You hold {HAND_LIMIT} cards, which is the limit; a claim would make room."
    return None


def check_not_choosing(state: State) -> None:
    if state.due == "place":
        example = f"place {state.drawn[0]} {state.garden.free_places()[0]}"
        raise TooEarly(f'A plot that you drew must be placed before anything else, as "{example}" would do.')


def check_weather_settled(table: Table) -> None:
    if table.due:
        raise Illegal(
            f'The weather comes before the first action: {_WEATHER_STEPS[table.due]}, or send "skip" first.'
        )


def check_action(state: State, action: str) -> None:
    check_weather_settled(state)
    if reason := _refusal(state, action):
        raise Illegal(reason)


def check_weather(table: Table, due: str, choice: str) -> None:
    if table.due != due and not (due == "skip" and table.due):
        if table.due:
            now = "yours to pick" if table.due == "weather" else table.due
            raise Illegal(f'The weather is {now}: {_WEATHER_STEPS[table.due]}, or send "skip" instead.')
        why = f"this turn's is {table.weather}, and needs no more" if table.weather else "this turn has none"
        way_out = ' To take no more actions, send "end" instead.' if due == "skip" else ""
        raise Illegal(f"There is no weather to settle: {why}.{way_out}")
    if due != "skip" and choice not in weather_choices(table):
        rule = {
            "weather": "The clouds have no chip left to give" if choice == "clouds" else "That is no face",
            "rain": f"Rain grows only a watered plot, and {choice} is none",
            "storm": "A storm moves the panda to any other tile of the garden",
            "clouds": f"No {choice} chip is left",
        }[due]
        raise Illegal(f"{rule}; you can choose {listed([*weather_choices(table), 'to skip it'], 'or')}.")


def check_walk(garden: Garden, figure: str, cell: int) -> None:
    start = getattr(garden, figure)
    if cell in garden.reach(start):
        return
    if cell == start:
        fault = f"The {figure} is on {cell} already, and must move at least one tile"
    elif not garden.has_tile(cell):
        fault = f"There is no plot on {cell} for the {figure} to go to"
    else:
        dq, dr = (there - here for there, here in zip(POINTS[cell], POINTS[start], strict=True))
        fault = f"{cell} is not in a straight line from the {figure} on {start}"
        if 0 in (dq, dr, dq + dr):
            fault = f"The {figure} on {start} cannot cross the gap on the way to {cell}"
    raise Illegal(f"{fault}; it can reach {listed(garden.reach(start), 'or')}.")


def check_place(garden: Garden, cell: int) -> None:
    if cell not in garden.free_places():
        fault = f"{cell} is taken" if garden.has_tile(cell) else f"{cell} does not"
        free = listed(garden.free_places(), "or")
        raise Illegal(f"A new plot must touch the pond or two plots, and {fault}; it can go on {free}.")


def check_drawn(state: State, name: str, chip: str) -> None:
    if state.due != "place":
        raise Illegal(
            'Plots are drawn before one is placed: "plot" draws, and "plot 1 green pink" does both.'
        )
    if name not in state.drawn:
        raise Illegal(f"You can place only what you drew: {listed(map(plot_words, state.drawn), 'or')}.")
    if chip:
        check_stored(state, chip)
        if not Plot.named(name).takes_chip:
            raise Illegal("A plot has one improvement at most, and that one has its own printed on it.")


def check_stored(table: Table, chip: str) -> None:
    if chip not in table.store.chips:
        raise Illegal(f"You have no {chip} chip in store; chips come from the clouds.")


def check_chip(table: Table, chip: str, cell: int) -> None:
    check_stored(table, chip)
    if cell not in (places := chip_places(table.garden)):
        way_out = f"it fits on {listed(places, 'or')}" if places else "none is like that now"
        raise Illegal(
            f"A chip needs a plot with no bamboo and no improvement, which {cell} is not; {way_out}."
        )


def check_channel(table: Table, one: int, other: int) -> None:
    garden = table.garden
    if not table.store.channels:
        raise Illegal(
            f'You have no channel in store; "irrigate {one}-{other}" takes one as an action and lays it.'
        )
    if (one, other) in (edges := garden.free_edges()):
        return
    if one not in garden.plots or other not in garden.plots:
        fault = "A channel needs a plot on both its sides, and the pond is not a plot"
    elif other not in neighbours(one):
        fault = f"A channel runs between two plots that touch, and {one} and {other} do not"
    elif edge(one, other) in garden.channels:
        fault = f"There is a channel on {one}-{other} already"
    else:
        fault = f"A channel must start at the pond's corner or another channel, and {one}-{other} does not"
    fits = listed((f"{a}-{b}" for a, b in edges), "or")
    raise Illegal(f"{fault}; {f'one fits on {fits}' if edges else 'none fits anywhere yet'}.")


def check_claim(state: State, name: str) -> None:
    if name not in state.hand.values():
        raise Illegal("You hold no such card; name one by its number in your hand.")
    card, eaten = CARDS[name], state.store.eaten
    if not is_met(card, state.garden, eaten):
        raise Illegal(f"That card needs {card_words(card)}. {lack_words(card, state.garden, eaten)}")
