"""Set a game up: the opening hands and the figures are chosen by the players or at random."""

from pbem.games import Chance, Event, Played
from pbem.games.samurai import checks
from pbem.games.samurai.islands import EDO
from pbem.games.samurai.state import Options, Stage, State
from pbem.games.samurai.tiles import HAND_SIZE, KINDS, SET, in_order
from pbem.games.tuples import put, without


def start(options: Options, seats: int, chance: Chance) -> State:
    state = State(
        options=options,
        seats=seats,
        stage="figures",
        figures={EDO: KINDS},
        laid={},
        hands=((),) * seats,
        piles=(SET,) * seats,
        captured=((0, 0, 0),) * seats,
        fresh=((),) * seats,
    )
    return _advance_stage(state, chance)


def parts_left(state: State) -> list[str]:
    figures = ["figures"] * (state.options.figures == "choose" and any(state.stock))
    hand = ["hand"] * (state.options.hands == "choose" and min(map(len, state.hands)) < HAND_SIZE)
    return {"figures": figures + hand, "hands": hand + figures}.get(state.stage, [])


def keep(state: State, seat: int, tile: str, chance: Chance) -> Played[State]:
    checks.check_stage(state, "hands")
    checks.check_keep(state, seat, tile)
    hand, pile = in_order((*state.hands[seat], tile)), without(state.piles[seat], tile)
    is_full = len(hand) == HAND_SIZE
    if is_full:
        pile = tuple(chance.shuffled(pile))
    state = state.changed(hands=put(state.hands, seat, hand), piles=put(state.piles, seat, pile))
    if not is_full:
        return Played(state, ends_turn=False, secret=True)
    kept = Event(kind="kept", seat=seat, facts={"tiles": list(hand)}, only_for=(seat,))
    return _finish_turn(state, (kept, Event(kind="ready", seat=seat)), chance, secret=True)


def place_figure(state: State, seat: int, kind: str, name: str, chance: Chance) -> Played[State]:
    checks.check_stage(state, "figures")
    checks.check_figure(state, kind, name)
    state = _with_figure(state, kind, name).changed(mover=(seat + 1) % state.seats)
    placed = Event(kind="figure", seat=seat, facts={"figure": kind, "hex": name})
    return _finish_turn(state, (placed,), chance)


def _finish_turn(
    state: State, events: tuple[Event, ...], chance: Chance, *, secret: bool = False
) -> Played[State]:
    after = _advance_stage(state, chance)
    by_lot = (after.figures, after.hands) != (state.figures, state.hands)
    return Played(after, events, reveal=by_lot, secret=secret)


def _advance_stage(state: State, chance: Chance) -> State:
    """Go to the first stage that needs a player, and settle the stages before it at random."""
    stages: tuple[Stage, ...] = (
        ("hands", "figures") if state.options.rules == "published" else ("figures", "hands")
    )
    for stage in stages:
        if stage == "figures" and state.options.figures == "random":
            state = _place_at_random(state, chance)
        if stage == "hands" and state.options.hands == "random" and not any(state.hands):
            piles = [chance.shuffled(SET) for _ in range(state.seats)]
            hands = tuple(in_order(pile[:HAND_SIZE]) for pile in piles)
            state = state.changed(hands=hands, piles=tuple(tuple(pile[HAND_SIZE:]) for pile in piles))
        if state.to_fill() if stage == "figures" else min(map(len, state.hands)) < HAND_SIZE:
            return state.changed(stage=stage)
    return state.changed(stage="tiles")


def _place_at_random(state: State, chance: Chance) -> State:
    """Draw each figure blind from the stock, so that a kind is as likely as it is plentiful."""
    while open_ones := state.to_fill():
        stock = dict(zip(KINDS, state.stock, strict=True))
        bag = [kind for kind in state.kinds_for(open_ones[0]) for _ in range(stock[kind])]
        state = _with_figure(state, chance.choice(bag), open_ones[0])
    return state


def _with_figure(state: State, kind: str, name: str) -> State:
    held = tuple(sorted((*state.figures.get(name, ()), kind), key=KINDS.index))
    return state.changed(figures=state.figures | {name: held})
