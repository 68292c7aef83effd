from goofspiel import Goofspiel

from pbem.games.conformance import Conformance


class TestGoofspiel(Conformance):
    rules = Goofspiel()
    setups = ((2, {}), (4, {"cards": "3"}))

    def disguise(self, state, seat, chance):
        prizes = (*state.prizes[:1], *chance.shuffled(state.prizes[1:]))
        bids = {s: bid if s == seat else chance.choice(state.hands[s]) for s, bid in state.bids.items()}
        return state.changed(prizes=prizes, bids=bids)
