"""Play the steps of a turn: placing tiles, swapping, exchanging, capturing and drawing."""

from pydantic import JsonValue

from pbem.games import Event, Illegal, Played
from pbem.games.samurai import checks, legality
from pbem.games.samurai.influence import influence, sole_highest
from pbem.games.samurai.scoring import reason_to_end
from pbem.games.samurai.state import Counts, Laid, State
from pbem.games.samurai.tiles import EXCHANGE, HAND_SIZE, KINDS, SWAP, in_order
from pbem.games.tuples import put, without
from pbem.i18n import N_


def place_tile(state: State, seat: int, tile: str, name: str) -> Played[State]:
    state = _from_hand(state, seat, tile, name)
    checks.check_target(state, tile, name)
    state = state.changed(laid=state.laid | {name: Laid(seat, tile)})
    return _resolve_captures(state, name, Event(kind="tile", seat=seat, facts={"tile": tile, "hex": name}))


def swap(state: State, seat: int, source: str, target: str) -> Played[State]:
    state = _from_hand(state, seat, SWAP, source, target)
    checks.check_lift(state, seat, source)
    lifted = state.laid[source]
    checks.check_target(state, lifted.tile, target)
    state = state.changed(laid=state.laid | {source: Laid(seat, SWAP), target: lifted})
    facts = {"tile": lifted.tile, "from": source, "hex": target}
    return _resolve_captures(state, target, Event(kind="swap", seat=seat, facts=facts))


def exchange(state: State, seat: int, one: str, kind: str, other: str, its_kind: str) -> Played[State]:
    state = _from_hand(state, seat, EXCHANGE, one, other)
    checks.check_trade(state, one, kind, other, its_kind)
    traded = {
        name: tuple(sorted((*without(state.figures[name], given), taken), key=KINDS.index))
        for name, given, taken in ((one, kind, its_kind), (other, its_kind, kind))
    }
    event = Event(kind="exchange", seat=seat, facts={"hexes": [one, other], "figures": [kind, its_kind]})
    return Played(state.changed(figures=state.figures | traded), (event,), ends_turn=False)


def end_turn(state: State, seat: int) -> Played[State]:
    if not state.played:
        raise Illegal(N_("There is no passing: a turn needs at least one tile, and a fast one is enough."))
    wanted = HAND_SIZE - len(state.hands[seat])
    drawn, pile = state.piles[seat][:wanted], state.piles[seat][wanted:]
    state = state.changed(
        hands=put(state.hands, seat, in_order((*state.hands[seat], *drawn))),
        piles=put(state.piles, seat, pile),
        fresh=put(state.fresh, seat, ()),
        played=(),
    )
    events = [Event(kind="drew", seat=seat, facts={"tiles": list(drawn)}, only_for=(seat,))] if drawn else []
    order = [(seat + step) % state.seats for step in range(1, state.seats + 1)]
    able = [other for other in order if legality.can_play(state, other)]
    if reason := reason_to_end(state) or (None if able else "stuck"):
        return Played(state.changed(stage="over"), (Event(kind="ended", facts={"why": reason}),), reveal=True)
    events += [Event(kind="skipped", seat=other) for other in order[: order.index(able[0])]]
    state = state.changed(mover=able[0], round=state.round + (able[0] <= seat))
    return Played(state, tuple(events), reveal=bool(drawn))


def _from_hand(state: State, seat: int, tile: str, *touched: str) -> State:
    checks.check_hand(state, seat, tile)
    return state.changed(
        hands=put(state.hands, seat, without(state.hands[seat], tile)),
        played=(*state.played, tile),
        fresh=tuple(tuple(dict.fromkeys((*seen, *touched))) for seen in state.fresh),
    )


def _resolve_captures(state: State, name: str, cause: Event) -> Played[State]:
    events = [cause]
    for settlement in state.islands.settlements_beside[name]:
        if settlement not in state.figures or state.free_around(settlement):
            continue
        fates: list[JsonValue] = []
        for kind in state.figures[settlement]:
            totals = influence(state, settlement, kind)
            taker = sole_highest(totals)
            if taker is None:
                state = state.changed(aside=_one_more(state.aside, kind))
            else:
                counts = _one_more(state.captured[taker], kind)
                state = state.changed(captured=put(state.captured, taker, counts))
            fates.append({"figure": kind, "taker": taker, "totals": list(totals)})
        state = state.changed(figures={at: held for at, held in state.figures.items() if at != settlement})
        events.append(Event(kind="closed", seat=cause.seat, facts={"hex": settlement, "fates": fates}))
    return Played(state, tuple(events), ends_turn=False)


def _one_more(counts: Counts, kind: str) -> Counts:
    return tuple(count + (each == kind) for count, each in zip(counts, KINDS, strict=True))
