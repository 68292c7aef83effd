"""Refuse each illegal step with the rule that it breaks, and with a way out."""

from pbem.games import Illegal, TooEarly
from pbem.games.takenoko.cells import POINTS, edge, neighbours
from pbem.games.takenoko.components import CARDS
from pbem.games.takenoko.descriptions import lack_words
from pbem.games.takenoko.garden import Garden, Plot
from pbem.games.takenoko.legality import chip_places, obstacle, weather_choices
from pbem.games.takenoko.names import card_words, name_of, plot_words
from pbem.games.takenoko.objectives import is_met
from pbem.games.takenoko.state import State, Table
from pbem.i18n import N_
from pbem.wording import Step, Wording, one_of, sentences, worded

NO_SUCH_CARD = N_("You hold no such card; name one by its number in your hand.")

_WEATHER_STEPS = {
    "weather": (N_('Pick one, as in "%(step)s", or send "%(skip)s" to do without.'), "weather sun"),
    "rain": (N_('Name a plot, as in "%(step)s", or send "%(skip)s" to do without.'), "rain 1"),
    "storm": (
        N_('Name a tile for the panda, as in "%(step)s", or send "%(skip)s" to do without.'),
        "storm 1",
    ),
    "clouds": (N_('Take a chip, as in "%(step)s", or send "%(skip)s" to do without.'), "clouds watershed"),
}
_WALKS = {
    "gardener": {
        "there": N_("The gardener is on %(cell)s already, and must move at least one tile."),
        "no plot": N_("There is no plot on %(cell)s for the gardener to go to."),
        "bent": N_("%(cell)s is not in a straight line from the gardener on %(start)s."),
        "gap": N_("The gardener on %(start)s cannot cross the gap on the way to %(cell)s."),
        "reach": N_("He can reach %(cells)s."),
    },
    "panda": {
        "there": N_("The panda is on %(cell)s already, and must move at least one tile."),
        "no plot": N_("There is no plot on %(cell)s for the panda to go to."),
        "bent": N_("%(cell)s is not in a straight line from the panda on %(start)s."),
        "gap": N_("The panda on %(start)s cannot cross the gap on the way to %(cell)s."),
        # Translators: "It" is the panda.
        "reach": N_("It can reach %(cells)s."),
    },
}


def check_not_choosing(state: State) -> None:
    if state.due == "place":
        raise TooEarly(
            N_('A plot that you drew must be placed before anything else, as "%(step)s" would do.'),
            step=Step(f"place {state.drawn[0]} {state.garden.free_places()[0]}"),
        )


def check_weather_settled(table: Table) -> None:
    if table.due:
        rule = worded(N_("The weather comes before the first action."))
        raise Illegal(sentences(rule, _how_to_settle(table.due)))


def _how_to_settle(due: str) -> Wording:
    message, step = _WEATHER_STEPS[due]
    return worded(message, step=Step(step), skip=Step("skip"))


def check_action(state: State, action: str) -> None:
    check_weather_settled(state)
    if reason := obstacle(state, action):
        raise Illegal(reason)


def check_weather(table: Table, due: str, choice: str) -> None:
    if table.due != due and not (due == "skip" and table.due):
        raise Illegal(_other_weather(table, due))
    if due != "skip" and choice not in (choices := weather_choices(table)):
        rule = {
            "weather": N_("The clouds have no chip left to give.")
            if choice == "clouds"
            else N_("The die has no such weather."),
            # Translators: The choice is the number of a cell.
            "rain": N_("Rain grows only a watered plot, and %(choice)s is none."),
            "storm": N_("A storm moves the panda to any other tile of the garden."),
            # Translators: The choice is an improvement, such as "watershed".
            "clouds": N_("No %(choice)s chip is left."),
        }[due]
        way_out = (
            N_('You can choose %(choices)s, or send "%(skip)s" to do without.')
            if choices
            else N_('Send "%(skip)s" to do without.')
        )
        raise Illegal(
            sentences(
                worded(rule, choice=name_of(choice)),
                worded(way_out, choices=one_of(map(name_of, choices)), skip=Step("skip")),
            )
        )


def _other_weather(table: Table, due: str) -> Wording:
    if table.due:
        now = (
            # Translators: The weather is a face of the die, such as "rain".
            N_("The weather is yours to pick.") if table.due == "weather" else N_("The weather is %(face)s.")
        )
        return sentences(worded(now, face=name_of(table.due)), _how_to_settle(table.due))
    why = (
        N_("This turn's weather is %(face)s, and needs no more from you.")
        if table.weather
        else N_("This turn has no weather.")
    )
    way_out = worded(N_('To take no more actions, send "%(end)s" instead.'), end=Step("end"))
    return sentences(worded(why, face=name_of(table.weather or "")), way_out if due == "skip" else None)


def check_walk(garden: Garden, figure: str, cell: int) -> None:
    start = getattr(garden, figure)
    if cell in (reach := garden.reach(start)):
        return
    if cell == start:
        fault = "there"
    elif not garden.has_tile(cell):
        fault = "no plot"
    else:
        dq, dr = (there - here for there, here in zip(POINTS[cell], POINTS[start], strict=True))
        fault = "gap" if 0 in (dq, dr, dq + dr) else "bent"
    says = _WALKS[figure]
    raise Illegal(
        sentences(worded(says[fault], cell=cell, start=start), worded(says["reach"], cells=one_of(reach)))
    )


def check_place(garden: Garden, cell: int) -> None:
    if cell not in (free := garden.free_places()):
        message = (
            N_("%(cell)s is taken. A new plot can go on %(cells)s.")
            if garden.has_tile(cell)
            else N_(
                "A new plot must touch the pond or two plots, and %(cell)s does not; it can go on %(cells)s."
            )
        )
        raise Illegal(message, cell=cell, cells=one_of(free))


def check_drawn(state: State, name: str, chip: str) -> None:
    if state.due != "place":
        raise Illegal(
            N_('Plots are drawn before one is placed: "%(draw)s" draws, and "%(both)s" does both.'),
            draw=Step("plot"),
            both=Step("plot 1 green pink"),
        )
    if name not in state.drawn:
        drawn = one_of(map(plot_words, state.drawn))
        raise Illegal(N_("You can place only what you drew: %(plots)s."), plots=drawn)
    if chip:
        check_stored(state, chip)
        if not Plot.named(name).takes_chip:
            raise Illegal(N_("A plot has one improvement at most, and that one has its own printed on it."))


def check_stored(table: Table, chip: str) -> None:
    if chip not in table.store.chips:
        # Translators: The improvement is a word like "watershed". A chip is the token that gives a plot one.
        message = N_("You have no %(improvement)s chip in store; chips come from the clouds.")
        raise Illegal(message, improvement=name_of(chip))


def check_chip(table: Table, chip: str, cell: int) -> None:
    check_stored(table, chip)
    if cell not in (places := chip_places(table.garden)):
        rule = N_("A chip needs a plot with no bamboo and no improvement, which %(cell)s is not.")
        way_out = N_("The chip fits on %(cells)s.") if places else N_("No plot is like that now.")
        raise Illegal(sentences(worded(rule, cell=cell), worded(way_out, cells=one_of(places))))


def check_channel(table: Table, one: int, other: int) -> None:
    garden = table.garden
    if not table.store.channels:
        raise Illegal(
            N_('You have no channel in store; "%(step)s" takes one as an action and lays it.'),
            step=Step(f"irrigate {one}-{other}"),
        )
    if (one, other) in (edges := garden.free_edges()):
        return
    if one not in garden.plots or other not in garden.plots:
        fault = N_("A channel needs a plot on both its sides, and the pond is not a plot.")
    elif other not in neighbours(one):
        fault = N_("A channel runs between two plots that touch, and %(one)s and %(other)s do not.")
    elif edge(one, other) in garden.channels:
        fault = N_("There is a channel on %(one)s-%(other)s already.")
    else:
        fault = N_(
            "A channel must start at the pond's corner or another channel, and %(one)s-%(other)s does not."
        )
    way_out = N_("A channel fits on %(edges)s.") if edges else N_("No channel fits anywhere yet.")
    fits = one_of(f"{a}-{b}" for a, b in edges)
    raise Illegal(sentences(worded(fault, one=one, other=other), worded(way_out, edges=fits)))


def check_claim(state: State, name: str) -> None:
    if name not in state.hand.values():
        raise Illegal(NO_SUCH_CARD)
    card, eaten = CARDS[name], state.store.eaten
    if not is_met(card, state.garden, eaten):
        needs = worded(N_("That card needs %(goal)s."), goal=card_words(name))
        raise Illegal(sentences(needs, lack_words(card, state.garden, eaten)))
