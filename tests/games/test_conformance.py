"""A game from another package enrols, and each kind of broken game is caught."""

from dataclasses import replace
from itertools import count

import pytest
from tricks import Tricks, View

from pbem.games import Event, Outcome
from pbem.games.conformance import Conformance


class TestTricks(Conformance):
    rules = Tricks()
    setups = ((2, {}), (3, {}), (4, {}))
    games = 3

    def disguise(self, state, seat, chance):
        others = [other for other in range(len(state.hands)) if other != seat]
        unseen = chance.shuffled([*state.deck, *(card for other in others for card in state.hands[other])])
        hands, calls = list(state.hands), list(state.calls)
        for other in others:
            hands[other] = tuple(unseen.pop() for _ in hands[other])
            calls[other] = None if calls[other] is None else (calls[other] + 1) % 10
        return state.model_copy(update={"deck": tuple(unseen), "hands": tuple(hands), "calls": tuple(calls)})


class ShowsTheDeck(Tricks):
    def view(self, state, seat):
        return View(hand=state.deck[:1], call=None, laid=state.laid)


class HidesItsReveals(Tricks):
    def play(self, *args):
        return replace(super().play(*args), reveal=False)


class TellsWhatWasDrawn(Tricks):
    def play(self, *args):
        played = super().play(*args)
        return replace(played, events=tuple(e.model_copy(update={"only_for": None}) for e in played.events))


class TellsTheCall(Tricks):
    def play(self, state, seat, step, chance):
        played = super().play(state, seat, step, chance)
        return replace(played, events=(Event(kind=step),)) if played.secret else played


class HasItsOwnChance(Tricks):
    deals = count()

    def start(self, *args):
        state = super().start(*args)
        return state.model_copy(update={"deck": (next(self.deals) + 100, *state.deck)})


class Misreads(Tricks):
    def read(self, state, seat, text):
        return super().read(state, seat, text).replace("call 9", "call 6")


class CannotBeStored(Tricks):
    def play(self, *args):
        played = super().play(*args)
        return replace(played, state=played.state.model_copy(update={"deck": list(played.state.deck)}))


class PlaysWhatItDoesNotList(Tricks):
    def play(self, state, seat, step, chance):
        return super().play(
            state, seat, step if step in self.legal(state, seat) else self.legal(state, seat)[0], chance
        )


class RanksTheWinnerLast(Tricks):
    def outcome(self, state):
        outcome = super().outcome(state)
        return outcome and Outcome(winners=(outcome.ranks.index(max(outcome.ranks)),), ranks=outcome.ranks)


class TakesAllForSteps(Tricks):
    def is_step(self, text):
        return True


class ClosesTooSoon(Tricks):
    def closing(self, state, seat, last):
        return "end"


class HasACheatingBot(Tricks):
    def bots(self):
        return {"bot-easy": lambda view, legal, chance: "lay 99"}


@pytest.mark.filterwarnings("ignore:Pydantic serializer")
@pytest.mark.parametrize(
    ("broken", "check"),
    [
        (ShowsTheDeck, "test_it_is_installed_under_its_name"),
        (ShowsTheDeck, "test_views_hold_no_secret"),
        (HidesItsReveals, "test_only_a_reveal_shows_the_mover_something_new"),
        (TellsWhatWasDrawn, "test_events_tell_others_no_more_than_their_views"),
        (TellsTheCall, "test_events_tell_others_no_more_than_their_views"),
        (HasItsOwnChance, "test_a_replay_from_the_seed_gives_the_same_game"),
        (Misreads, "test_legal_steps_read_back_as_themselves"),
        (CannotBeStored, "test_states_views_and_events_survive_storage"),
        (PlaysWhatItDoesNotList, "test_steps_that_are_not_listed_are_illegal"),
        (RanksTheWinnerLast, "test_random_games_end_with_an_outcome"),
        (TakesAllForSteps, "test_chatter_is_no_step"),
        (ClosesTooSoon, "test_what_is_played_for_a_player_is_legal"),
        (HasACheatingBot, "test_bots_choose_legal_steps"),
    ],
)
def test_a_broken_game_is_caught(broken, check):
    suite = type("Suite", (TestTricks,), {"rules": broken()})()
    with pytest.raises(AssertionError):
        getattr(suite, check)()


def test_a_game_with_secrets_must_say_how_to_disguise_them():
    suite = type("Suite", (Conformance,), {"rules": Tricks(), "setups": [(2, {})]})()
    with pytest.raises(AssertionError, match="define disguise"):
        suite.test_views_hold_no_secret()
