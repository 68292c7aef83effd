"""Deal a new game, pass the turn on, and decide when a mail can be taken to end a turn."""

from pbem.games import Chance, Event, Illegal, Played
from pbem.games.takenoko import checks, legality
from pbem.games.takenoko.components import CHANNELS, CHIPS, DECKS, FACES, IDLE_ROUNDS, PLOTS, deck_of
from pbem.games.takenoko.garden import Garden
from pbem.games.takenoko.objectives import claimable
from pbem.games.takenoko.playing import play_step
from pbem.games.takenoko.state import Options, State, Store, effect_of
from pbem.games.takenoko.watering import pieces_to_lay
from pbem.i18n import N_


def deal(options: Options, seats: int, chance: Chance) -> State:
    pile = chance.shuffled(PLOTS)
    decks = {deck: chance.shuffled(deck_of(deck)) for deck in DECKS}
    return State(
        options=options,
        garden=Garden(plots={}),
        stores=(Store(),) * seats,
        channels_left=CHANNELS,
        chips_left=CHIPS,
        idle_turns=1,
        hands=tuple(
            {number: decks[deck][seat] for number, deck in enumerate(DECKS, 1)} for seat in range(seats)
        ),
        pile=tuple(pile),
        decks={deck: tuple(cards[seats:]) for deck, cards in decks.items()},
        just_claimed={},
    )


def claims(state: State) -> list[str]:
    if state.due == "place":
        return []
    return [f"claim {name}" for name in claimable(state.hand.values(), state.garden, state.store.eaten)]


def last_claims(state: State) -> list[str]:
    """Return the claims to make in the last round, so that nobody is left holding a card that is met."""
    return claims(state) if state.emperor is not None else []


def end_turn(state: State, chance: Chance) -> Played[State]:
    checks.check_not_choosing(state)
    checks.check_weather_settled(state)
    if len(state.actions) < 2:
        raise Illegal(
            N_("A turn needs two actions, and you have taken only one.")
            if state.actions
            else N_("A turn needs two actions, and you have taken none.")
        )
    events: tuple[Event, ...] = ()
    for step in last_claims(state):  # Only an "end" that bypassed `expand` finds any claims here.
        played = play_step(state, step)
        state, events = played.state, events + played.events
    mover = (state.mover + 1) % state.seats
    state = state.changed(actions=(), has_begun=False, just_claimed={}, rolled=None, weather=None)
    if mover == state.emperor or (state.emperor is None and state.idle_turns >= IDLE_ROUNDS * state.seats):
        return Played(state.changed(over=True), events, reveal=True)
    state = state.changed(mover=mover, round=state.round + (mover == 0), idle_turns=state.idle_turns + 1)
    if state.round == 1 or not state.options.weather:
        return Played(state, events)
    return Played(with_weather(state, chance.choice(FACES)), events, reveal=True)


def with_weather(state: State, face: str) -> State:
    if face == "choice" or (face == "clouds" and not state.chips_left):
        return state.changed(rolled=face, weather=None, due="weather")
    return state.changed(rolled=face, weather=face, due=effect_of(face))


def may_close(state: State, last: str) -> bool:
    """Return whether the turn can be ended for the player without losing them anything they might want."""
    if state.due or len(state.actions) < 2 or any(legality.action_steps(state)) or claims(state):
        return False
    if last in ("objective plot", "objective gardener") and any(legality.piece_steps(state)):
        return False
    return not pieces_to_lay(state.hand, state.garden, state.store)
