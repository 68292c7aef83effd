"""Estimate how many games, mails and weeks a competition will take."""

import math
from datetime import timedelta
from typing import NamedTuple

from pbem.club.competitions import pairing
from pbem.club.competitions.organise import fewest_seats
from pbem.games.bots import bot_steps, gentle_bot
from pbem.games.options import read_options
from pbem.games.position import Position
from pbem.games.registry import load_rules
from pbem.games.rules import AnyRules, Frozen
from pbem.store.tables import Competition, Format

_SAMPLE_TURNS = 50
_MAILS_A_TURN = 2  # One asks for the move, and one is its receipt.
_DAY, _WEEK = timedelta(days=1), timedelta(weeks=1)


class Forecast(NamedTuple):
    games: int
    mails: int
    weeks: int
    """This holds if each turn takes `turn`."""
    turn: timedelta
    mails_a_day: int


def forecast(competition: Competition, players: int) -> Forecast:
    """Estimate a whole competition. Of a ladder, which has no end, estimate one game for each player."""
    rules = load_rules(competition.rules)
    options = read_options(rules, competition.options)
    if competition.format == Format.SWISS:
        one_after_another = competition.rounds or pairing.usual_rounds(players)
        games = one_after_another * len(pairing.table_sizes(players, competition.seats, fewest_seats(rules)))
    elif competition.format == Format.ROUND_ROBIN:
        games_each = (players - 1) * (competition.rounds or 1)
        games, one_after_another = games_each * players // 2, math.ceil(games_each / competition.at_once)
    else:
        games, one_after_another = players // 2, 1
    turns = _turns_in_a_game(rules, options.own, competition.seats)
    turn = min(options.pace or _DAY, _DAY)
    mails, length = (
        round(games * (turns * _MAILS_A_TURN + competition.seats)) + players,
        one_after_another * turns * turn,
    )
    return Forecast(games, mails, math.ceil(length / _WEEK), turn, math.ceil(mails / max(length / _DAY, 1)))


def _turns_in_a_game(rules: AnyRules, options: Frozen, seats: int) -> float:
    """Return the mean length of a bot's games against itself. A set-up counts as one turn a seat."""
    turns = games = 0
    while turns < _SAMPLE_TURNS:
        position = Position.start(rules, options, seats, f"forecast {games}")
        games, turns = games + 1, turns + seats * bool(position.setup_part)
        while position.to_move:
            turns += not position.setup_part
            *_, last = bot_steps(position, position.to_move[0], gentle_bot(rules))
            position = last.position
    return turns / games
